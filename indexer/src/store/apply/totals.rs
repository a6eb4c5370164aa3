//! Values that event after event changes. A batch keeps them in memory, and writes each once.

use super::{Batch, Scale, accounts::Table, records::Results};
use crate::{Error, store::from_column::FromColumn};
use chimera_play::older::encodings::Proposal;
use chimera_rules::{
    Set, TraitValue,
    ladder::Ladder,
    protocol::{Address, Amount, Time},
};
use std::{collections::BTreeMap, mem};

/// Until the batch ends, these values are newer than the tables.
#[derive(Default)]
pub(super) struct Totals {
    pub accounts: BTreeMap<Address, AccountChange>,
    /// The current Elo, and the results to add.
    pub ratings: BTreeMap<(Address, Table), (i64, Results)>,
    pub ladders: BTreeMap<Set, Ladder>,
    /// Only read, and kept here so that a batch reads it once.
    pub deployed_at: Option<Time>,
    pub pot: Option<Amount>,
    /// What sales add to the game's volume.
    pub volume: Amount,
    /// `Some(None)` withdraws the proposal.
    pub proposal: Option<Option<Proposal>>,
    pub traits: BTreeMap<(Set, &'static str, TraitValue), i64>,
    counters: BTreeMap<String, i64>,
}

#[derive(Default)]
pub(super) struct AccountChange {
    pub cards: i64,
    pub fame: u64,
    /// The new credit, if there was a change.
    pub credit: Option<Amount>,
}

impl Batch<'_> {
    pub(super) fn count(&mut self, name: impl Into<String>, change: i64) {
        *self.totals.counters.entry(name.into()).or_default() += change;
    }

    /// A change of 0 is written too, so that the rows don't depend on where batches end.
    pub(super) async fn write_totals(&mut self) -> Result<(), Error> {
        let Totals { accounts, ratings, ladders, pot, volume, proposal, traits, counters, .. } =
            mem::take(&mut self.totals);
        for (address, change) in accounts {
            self.run(sql!(
                "INSERT INTO accounts VALUES ($1, $2, COALESCE($3, $5), $4) ON CONFLICT (address)
                 DO UPDATE SET cards = accounts.cards + $2, credit = COALESCE($3, accounts.credit),
                               fame = accounts.fame + $4",
                address,
                change.cards,
                change.credit,
                change.fame,
                Amount::MIN,
            ))
            .await?;
        }
        if let Some(pot) = pot {
            self.run(sql!("UPDATE game SET pot = $1", pot)).await?;
        }
        if volume > 0 {
            let game = self.row("deployment", sql!("SELECT volume FROM game")).await?;
            let volume = Amount::read(&game, "volume")?.saturating_add(volume);
            self.run(sql!("UPDATE game SET volume = $1", volume)).await?;
        }
        if let Some(proposal) = proposal {
            self.run(sql!("UPDATE game SET proposal = $1", proposal.map(Scale))).await?;
        }

        let add = "ON CONFLICT (account, kind, season, card_set) DO UPDATE SET elo = excluded.elo,
                   wins = ratings.wins + excluded.wins, losses = ratings.losses + excluded.losses,
                   draws = ratings.draws + excluded.draws";
        let ratings = Vec::from_iter(ratings);
        self.upsert("ratings", 8, add, &ratings, |query, &((account, table), (elo, sum))| {
            let Table { kind, set, season } = table;
            bind!(query, account, kind, set, season, elo, sum.wins, sum.losses, sum.draws)
        })
        .await?;
        let replace = "ON CONFLICT (card_set) DO UPDATE SET seats = excluded.seats";
        self.upsert("ladders", 2, replace, &Vec::from_iter(ladders), |query, (set, ladder)| {
            bind!(query, *set, Scale(ladder))
        })
        .await?;

        let add = "ON CONFLICT (card_set, name, value)
                   DO UPDATE SET minted = trait_counts.minted + excluded.minted";
        let traits = Vec::from_iter(traits);
        self.upsert("trait_counts", 4, add, &traits, |query, &((set, name, value), minted)| {
            bind!(query, set, name, value.to_string(), minted)
        })
        .await?;

        let add = "ON CONFLICT (name) DO UPDATE SET total = counters.total + excluded.total";
        let counters = Vec::from_iter(counters);
        self.upsert("counters", 2, add, &counters, |query, (name, change)| {
            bind!(query, &**name, *change)
        })
        .await
    }
}
