//! Totals, and how often each trait has turned up.

use super::{BySet, Money, Result, Snapshot, select::Select};
use chimera_play::names;
use chimera_rules::{Card, Frequency, Set, TraitValue, protocol::DuelStatus};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};
use utoipa::{PartialSchema, ToSchema, openapi::ObjectBuilder};

#[derive(Debug, Serialize, ToSchema)]
pub struct Stats {
    block: u32,
    /// The chain's time at that block.
    time: u64,
    cards: BySet<Supply>,
    duels: u64,
    #[schema(schema_with = counts_by_status)]
    duels_by_status: BTreeMap<DuelStatus, u64>,
    matches: u64,
    challenges: u64,
    requests: u64,
    pending_requests: u64,
    tournaments: u64,
    sales: u64,
    /// The sum of all sales.
    volume: Money,
    /// The prize money of the next tournament.
    pot: Money,
    /// The earliest time for its draw.
    next_draw_at: u64,
    traits: Vec<Tally>,
}

fn counts_by_status() -> ObjectBuilder {
    let add = |counts: ObjectBuilder, status: DuelStatus| {
        counts.property(status.name(), u64::schema()).required(status.name())
    };
    DuelStatus::ALL.into_iter().fold(ObjectBuilder::new(), add)
}

#[derive(Debug, Serialize, ToSchema)]
struct Supply {
    minted: u64,
    burned: u64,
    for_sale: u64,
    /// The most that can exist at once.
    supply: u16,
}

/// One value of a trait.
#[derive(Debug, Serialize, ToSchema)]
struct Odds {
    r#trait: &'static str,
    /// A name or a number.
    value: TraitValue,
    /// A species' name, as its value is a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    label: Option<&'static str>,
    /// Its share of the whole set, from 0 to 1.
    expected: f64,
}

#[derive(Debug, Serialize, ToSchema)]
struct Tally {
    set: Set,
    #[serde(flatten)]
    odds: Odds,
    /// How many cards have been made with it.
    count: u64,
    /// Their share of the set's cards so far.
    minted: f64,
}

/// Where a card's rarity score comes from.
#[derive(Debug, Serialize, ToSchema)]
pub struct Rarity {
    score: u32,
    traits: Vec<Odds>,
}

impl From<Frequency> for Odds {
    fn from(Frequency { name, value, count, out_of }: Frequency) -> Self {
        let label = match (name, value) {
            ("species", TraitValue::Number(number)) => number.try_into().ok().map(names::species),
            _ => None,
        };
        Self { r#trait: name, value, label, expected: f64::from(count) / f64::from(out_of) }
    }
}

impl Rarity {
    pub fn of(card: &Card) -> Self {
        let traits = card.frequencies().into_iter().map(Odds::from).collect();
        Self { score: card.rarity_score(), traits }
    }
}

/// Totals by name. One that is missing is 0.
struct Totals(HashMap<String, u64>);

impl Totals {
    fn get(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    fn minted(&self, set: Set) -> u64 {
        self.get(&format!("minted.{set}"))
    }
}

impl Snapshot {
    pub async fn stats(&mut self) -> Result<Stats> {
        let counters = self.totals(Select::new("name, total", "counters")).await?;
        let for_sale = Select::new("card_set AS name, COUNT(*) AS total", "cards");
        let for_sale =
            self.totals(for_sale.and("price IS NOT NULL").then("GROUP BY card_set")).await?;
        let traits = "card_set || '.' || name || '.' || value AS name, minted AS total";
        let traits = self.totals(Select::new(traits, "trait_counts")).await?;
        let (volume, pot, next_draw_at) = match self.row(Select::new("*", "game")).await? {
            Some(row) => (row.get("volume")?, row.get("pot")?, row.get("next_draw_at")?),
            None => Default::default(),
        };

        let duels =
            DuelStatus::ALL.map(|status| (status, counters.get(&format!("duels.{status}"))));
        let tally = |set: Set, frequency: Frequency| {
            let count = traits.get(&format!("{set}.{}.{}", frequency.name, frequency.value));
            let minted = count as f64 / counters.minted(set).max(1) as f64;
            Tally { set, odds: frequency.into(), count, minted }
        };
        let tallies = Set::ALL
            .into_iter()
            .flat_map(|set| set.frequencies().into_iter().map(move |odds| tally(set, odds)));
        Ok(Stats {
            block: self.position.block,
            time: self.position.time,
            cards: BySet::new(|set| Supply {
                minted: counters.minted(set),
                burned: counters.get(&format!("burned.{set}")),
                for_sale: for_sale.get(set.name()),
                supply: set.cap(),
            }),
            duels: duels.iter().map(|(_, count)| count).sum(),
            duels_by_status: duels.into(),
            matches: counters.get("matches"),
            challenges: counters.get("challenges"),
            requests: counters.get("requests"),
            pending_requests: counters.get("requests").saturating_sub(counters.get("settled")),
            tournaments: counters.get("tournaments"),
            sales: counters.get("sales"),
            volume,
            pot,
            next_draw_at,
            traits: tallies.collect(),
        })
    }

    async fn totals(&mut self, select: Select) -> Result<Totals> {
        let totals = self.all(select, |row| Ok((row.get("name")?, row.get("total")?))).await?;
        Ok(Totals(totals.into_iter().collect()))
    }
}
