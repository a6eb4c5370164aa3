//! Balances, credits, fame, ratings and names.

use super::{Batch, column};
use crate::{Error, elo};
use chimera_rules::{
    Set, Side,
    protocol::{Address, Amount, Kind},
};
use sqlx::Row;

/// One set of ratings, which is apart from all others.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Table {
    pub kind: &'static str,
    pub set: Set,
    pub season: u32,
}

impl Table {
    pub fn contests(kind: Kind, set: Set) -> Self {
        Self { kind: kind.name(), set, season: 0 }
    }

    pub fn ladder(set: Set, season: u32) -> Self {
        Self { kind: "ladder", set, season }
    }
}

impl Batch<'_> {
    /// Adds to an account's count of cards and to its fame.
    pub(super) fn add_to_account(&mut self, address: Address, cards: i64, fame: u64) {
        self.accounts.insert(address);
        let change = self.totals.accounts.entry(address).or_default();
        change.cards += cards;
        change.fame += fame;
    }

    pub(super) async fn change_credit(
        &mut self,
        address: Address,
        change: impl FnOnce(Amount) -> Option<Amount>,
    ) -> Result<(), Error> {
        self.accounts.insert(address);
        let credit = change(self.credit(address).await?);
        let credit = credit.ok_or_else(|| self.unexpected("an impossible credit"))?;
        self.totals.accounts.entry(address).or_default().credit = Some(credit);
        Ok(())
    }

    pub(super) async fn set_name(&mut self, account: Address, name: &str) -> Result<(), Error> {
        self.accounts.insert(account);
        self.run(match name {
            "" => sql!("DELETE FROM names WHERE account = $1", account),
            _ => sql!(
                "INSERT INTO names VALUES ($1, $2) ON CONFLICT (account) DO UPDATE SET name = $2",
                account,
                name,
            ),
        })
        .await
    }

    /// Counts a result in both players' ratings. Gives what the first player's gained, and both after it.
    pub(super) async fn rate(
        &mut self,
        table: Table,
        players: [Address; 2],
        edge: f64,
        winner: Option<Side>,
    ) -> Result<(i64, [i64; 2]), Error> {
        let keys = players.map(|player| (player, table));
        let before = [self.elo(keys[0]).await?, self.elo(keys[1]).await?];
        let after = elo::after(before, edge, winner);
        for side in Side::BOTH {
            let (elo, results) = self.totals.ratings.entry(keys[side.index()]).or_default();
            *elo = after[side.index()];
            results.add(side, winner);
        }
        Ok((after[0] - before[0], after))
    }

    async fn credit(&mut self, address: Address) -> Result<Amount, Error> {
        if let Some(credit) = self.totals.accounts.get(&address).and_then(|change| change.credit) {
            return Ok(credit);
        }
        let query = sql!("SELECT credit FROM accounts WHERE address = $1", address);
        match query.fetch_optional(&mut *self.db).await? {
            Some(row) => column::parse_amount(row.try_get(0)?),
            None => Ok(0),
        }
    }

    async fn elo(&mut self, (account, table): (Address, Table)) -> Result<i64, Error> {
        if let Some(&(elo, _)) = self.totals.ratings.get(&(account, table)) {
            return Ok(elo);
        }
        let sql = "SELECT elo FROM ratings
                   WHERE account = $1 AND kind = $2 AND card_set = $3 AND season = $4";
        let row = sql!(sql, account, table.kind, table.set, table.season)
            .fetch_optional(&mut *self.db)
            .await?;
        Ok(row.map_or(Ok(elo::START), |row| row.try_get(0))?)
    }
}
