//! Balances, credits, fame and ratings.

use super::{Batch, column};
use crate::{Error, elo};
use chimera_rules::{
    Set, Side,
    protocol::{Address, Amount},
};
use sqlx::Row;

impl Batch<'_> {
    /// Adds to an account's count of cards and to its fame.
    pub(super) async fn add_to_account(
        &mut self,
        address: Address,
        cards: i64,
        fame: u64,
    ) -> Result<(), Error> {
        self.accounts.insert(address);
        self.run(sql!(
            "INSERT INTO accounts VALUES ($1, $2, $3, $4) ON CONFLICT (address)
             DO UPDATE SET cards = accounts.cards + $2, fame = accounts.fame + $4",
            address,
            cards,
            Amount::MIN,
            fame,
        ))
        .await
    }

    pub(super) async fn change_credit(
        &mut self,
        address: Address,
        change: impl FnOnce(Amount) -> Option<Amount>,
    ) -> Result<(), Error> {
        self.accounts.insert(address);
        let query = sql!("SELECT credit FROM accounts WHERE address = $1", address);
        let credit = match query.fetch_optional(&mut *self.db).await? {
            Some(row) => column::parse_amount(row.try_get(0)?)?,
            None => 0,
        };
        let credit = change(credit).ok_or_else(|| self.unexpected("an impossible credit"))?;
        self.run(sql!(
            "INSERT INTO accounts VALUES ($1, 0, $2, 0)
             ON CONFLICT (address) DO UPDATE SET credit = $2",
            address,
            credit,
        ))
        .await
    }

    pub(super) async fn rate(
        &mut self,
        set: Set,
        players: [Address; 2],
        winner: Option<Side>,
    ) -> Result<(), Error> {
        let before = [self.elo(players[0], set).await?, self.elo(players[1], set).await?];
        let after = elo::after(before, winner);
        for side in Side::BOTH {
            let [won, lost, drew] = record(side, winner);
            self.run(sql!(
                "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (account, card_set)
                 DO UPDATE SET elo = $3, wins = ratings.wins + $4, losses = ratings.losses + $5,
                               draws = ratings.draws + $6",
                players[side.index()],
                set,
                after[side.index()],
                won,
                lost,
                drew,
            ))
            .await?;
        }
        Ok(())
    }

    async fn elo(&mut self, account: Address, set: Set) -> Result<i64, Error> {
        let query =
            sql!("SELECT elo FROM ratings WHERE account = $1 AND card_set = $2", account, set);
        let row = query.fetch_optional(&mut *self.db).await?;
        Ok(row.map_or(Ok(elo::START), |row| row.try_get(0))?)
    }
}

/// Whether `side` won, lost or drew.
pub(super) fn record(side: Side, winner: Option<Side>) -> [bool; 3] {
    [winner == Some(side), winner == Some(side.other()), winner.is_none()]
}
