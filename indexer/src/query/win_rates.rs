//! How the cards with each trait have fared.

use super::{
    Record, Result, Row, Snapshot,
    traits::{Grouping, Trait},
};
use serde::Serialize;
use std::collections::HashMap;
use utoipa::ToSchema;

/// The sum of the records of the cards with one value of a trait.
#[derive(Debug, Serialize, ToSchema)]
pub struct WinRate {
    #[serde(flatten)]
    of: Trait,
    #[serde(flatten)]
    record: Record,
    /// The share of their fights that they won, from 0 to 1. It is null until they have had one.
    #[schema(required)]
    win_rate: Option<f64>,
}

impl Snapshot {
    /// Best first.
    pub async fn win_rates(&mut self, grouping: &Grouping) -> Result<Vec<WinRate>> {
        let read = |row: &Row| Ok((row.get::<String>("value")?, Record::read(row)?));
        let records = self.all(grouping.select("*", "trait_results t"), read).await?;
        let records = HashMap::<_, _>::from_iter(records);
        let rate = |of: Trait| {
            let record = records.get(&of.value.to_string()).copied().unwrap_or_default();
            let fights: f64 =
                [record.wins, record.losses, record.draws].map(f64::from).iter().sum();
            WinRate {
                of,
                record,
                win_rate: (fights > 0.0).then(|| f64::from(record.wins) / fights),
            }
        };
        let mut rates: Vec<_> = grouping.values().into_iter().map(rate).collect();
        rates.sort_by(|a, b| b.win_rate.unwrap_or(-1.0).total_cmp(&a.win_rate.unwrap_or(-1.0)));
        Ok(rates)
    }
}
