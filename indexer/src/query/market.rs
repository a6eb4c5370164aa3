//! Floors and volumes, by trait.

use super::{
    Money, Result, Row, Snapshot,
    traits::{Grouping, Trait},
};
use serde::Serialize;
use std::collections::HashMap;
use utoipa::ToSchema;

/// The offers and sales of the cards with one value of a trait.
#[derive(Debug, Serialize, ToSchema)]
pub struct TraitMarket {
    #[serde(flatten)]
    of: Trait,
    #[serde(flatten)]
    offers: Offers,
    #[serde(flatten)]
    trade: Trade,
}

#[derive(Debug, Default, Serialize, ToSchema)]
struct Offers {
    /// The lowest price that is asked now.
    #[schema(required)]
    floor: Option<Money>,
    for_sale: u32,
}

#[derive(Debug, Default, Serialize, ToSchema)]
struct Trade {
    #[schema(required)]
    last_price: Option<Money>,
    #[schema(required)]
    last_sold_at: Option<u64>,
    /// How many sales there have ever been.
    count: u64,
    /// The sum of their prices.
    volume: Money,
}

impl Snapshot {
    pub async fn market(&mut self, grouping: &Grouping) -> Result<Vec<TraitMarket>> {
        let offers =
            grouping.select("value, MIN(price) AS floor, COUNT(*) AS cards", "trait_offers t");
        let read = |row: &Row| {
            let offers = Offers { floor: row.get("floor")?, for_sale: row.get("cards")? };
            Ok((row.get::<String>("value")?, offers))
        };
        let mut offers =
            HashMap::<_, _>::from_iter(self.all(offers.then("GROUP BY value"), read).await?);

        let trade = grouping.select("t.*, s.price, s.sold_at", "trait_sales t CROSS JOIN sales s");
        let read = |row: &Row| {
            let trade = Trade {
                last_price: row.get("price")?,
                last_sold_at: row.get("sold_at")?,
                count: row.get("sales")?,
                volume: row.get("volume")?,
            };
            Ok((row.get::<String>("value")?, trade))
        };
        let mut trade =
            HashMap::<_, _>::from_iter(self.all(trade.and("s.id = t.last_sale"), read).await?);

        let quote = |of: Trait| {
            let value = of.value.to_string();
            let (offers, trade) = (offers.remove(&value), trade.remove(&value));
            TraitMarket { of, offers: offers.unwrap_or_default(), trade: trade.unwrap_or_default() }
        };
        Ok(grouping.values().into_iter().map(quote).collect())
    }
}
