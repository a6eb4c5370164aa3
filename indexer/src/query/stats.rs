//! Totals, and how often each trait has turned up.

use super::{BySet, Money, Result, Snapshot, select::Select, traits::Trait};
use chimera_rules::{
    Card, Frequency, Set,
    protocol::{ContestStatus, Kind},
};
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
    duels_by_status: BTreeMap<ContestStatus, u64>,
    matches: u64,
    challenges: u64,
    ladder_fights: u64,
    requests: u64,
    pending_requests: u64,
    /// The last request that was voided, or 0. Any up to it that is pending can only be refunded.
    voided_through: u32,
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
    let add = |counts: ObjectBuilder, status: &ContestStatus| {
        counts.property(status.name(), u64::schema()).required(status.name())
    };
    ContestStatus::all_of(Kind::Duel).iter().fold(ObjectBuilder::new(), add)
}

#[derive(Debug, Serialize, ToSchema)]
struct Supply {
    /// Includes the copies of a predecessor's cards.
    minted: u64,
    burned: u64,
    for_sale: u64,
    /// The most that can exist at once.
    supply: u16,
}

/// One value of a trait.
#[derive(Debug, Serialize, ToSchema)]
struct Odds {
    #[serde(flatten)]
    of: Trait,
    /// Its share of the set's cards that have the trait, from 0 to 1.
    expected: f64,
}

#[derive(Debug, Serialize, ToSchema)]
struct Tally {
    set: Set,
    #[serde(flatten)]
    odds: Odds,
    /// How many cards have been made with it.
    count: u64,
    /// Their share of the cards so far that have the trait.
    minted: f64,
}

/// Where a card's rarity score comes from.
#[derive(Debug, Serialize, ToSchema)]
pub struct Rarity {
    score: u32,
    /// The chance that a mint has all these traits at once. Each halving adds 100 to the score.
    odds: f64,
    /// How many of the set's cards have them all. It is null for an Elemental, as those are rolled.
    #[schema(required)]
    copies: Option<u32>,
    traits: Vec<Odds>,
}

impl From<Frequency> for Odds {
    fn from(Frequency { name, value, count, out_of }: Frequency) -> Self {
        Self { of: Trait::new(name, value), expected: f64::from(count) / f64::from(out_of) }
    }
}

impl Rarity {
    pub fn of(card: &Card) -> Self {
        let traits = card.frequencies().into_iter().map(Odds::from).collect();
        let (count, out_of) = card.joint_odds();
        let copies = (card.set() != Set::Elemental).then_some(count);
        Self {
            score: card.rarity_score(),
            odds: f64::from(count) / f64::from(out_of),
            copies,
            traits,
        }
    }
}

/// Totals by name. One that is missing is 0.
struct Totals(HashMap<String, u64>);

impl Totals {
    fn get(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    fn by_status(&self, kind: Kind) -> BTreeMap<ContestStatus, u64> {
        let count = |&status| (status, self.get(&format!("{kind}.{status}")));
        ContestStatus::all_of(kind).iter().map(count).collect()
    }

    fn minted(&self, set: Set) -> u64 {
        self.get(&format!("minted.{set}"))
    }
}

fn tallies(set: Set, minted: &Totals) -> Vec<Tally> {
    let count = |odds: &Frequency| minted.get(&format!("{set}.{}.{}", odds.name, odds.value));
    let (frequencies, mut with_trait) = (set.frequencies(), HashMap::<_, u64>::new());
    frequencies.iter().for_each(|odds| *with_trait.entry(odds.name).or_default() += count(odds));
    let tally = |odds: Frequency| {
        let (count, out_of) = (count(&odds), with_trait[odds.name].max(1));
        Tally { set, odds: odds.into(), count, minted: count as f64 / out_of as f64 }
    };
    frequencies.into_iter().map(tally).collect()
}

impl Snapshot {
    pub async fn stats(&mut self) -> Result<Stats> {
        let counters = self.totals(Select::new("name, total", "counters")).await?;
        let for_sale = Select::new("card_set AS name, COUNT(*) AS total", "cards");
        let for_sale =
            self.totals(for_sale.and("price IS NOT NULL").then("GROUP BY card_set")).await?;
        let traits = "card_set || '.' || name || '.' || value AS name, minted AS total";
        let traits = self.totals(Select::new(traits, "trait_counts")).await?;
        let (volume, pot, next_draw_at, voided_through) =
            match self.row(Select::new("*", "game")).await? {
                Some(row) => (
                    row.get("volume")?,
                    row.get("pot")?,
                    row.get("next_draw_at")?,
                    row.get("voided_through")?,
                ),
                None => Default::default(),
            };

        let duels = counters.by_status(Kind::Duel);
        let tallies = Set::ALL.into_iter().flat_map(|set| tallies(set, &traits));
        Ok(Stats {
            block: self.position.block,
            time: self.position.time,
            cards: BySet::new(|set| Supply {
                minted: counters.minted(set),
                burned: counters.get(&format!("burned.{set}")),
                for_sale: for_sale.get(set.name()),
                supply: set.cap(),
            }),
            duels: duels.values().sum(),
            duels_by_status: duels,
            matches: counters.by_status(Kind::Match).values().sum(),
            challenges: counters.get("challenges"),
            ladder_fights: counters.get("ladder_fights"),
            requests: counters.get("requests"),
            pending_requests: counters
                .get("requests")
                .saturating_sub(counters.get("ended_requests")),
            voided_through,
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
