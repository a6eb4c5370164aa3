//! The steps of a duel.

use super::{Batch, Scale, column};
use crate::Error;
use chimera_rules::{
    Outcome, Set, Side,
    protocol::{Address, CardId, DuelId, DuelStatus, Lineup, RequestId, Terms, Time},
};
use sqlx::Row;

/// What a duel's later steps need to know of its earlier ones.
struct Known {
    set: Set,
    opener: Address,
    accepter: Option<Address>,
    lineups: [Option<Lineup>; 2],
}

impl Batch<'_> {
    pub(super) async fn open_duel(
        &mut self,
        duel: DuelId,
        opener: Address,
        terms: &Terms,
        deadline: Time,
    ) -> Result<(), Error> {
        self.count(format!("duels.{}", DuelStatus::Open), 1);
        self.run(sql!(
            "INSERT INTO duels (id, card_set, status, opener, terms, stake, deadline, opened_block,
                                opened_at)
             VALUES ($1, $2, $9, $3, $4, $5, $6, $7, $8)",
            duel,
            terms.set,
            opener,
            Scale(terms),
            terms.stake,
            deadline,
            self.block,
            self.time,
            DuelStatus::Open,
        ))
        .await?;
        self.add_player(duel, Side::First, opener).await?;
        match terms.opponent {
            Some(opponent) => self.add_player(duel, Side::Second, opponent).await,
            None => Ok(()),
        }
    }

    pub(super) async fn cancel_duel(&mut self, duel: DuelId, deadline: Time) -> Result<(), Error> {
        self.move_duel(duel, DuelStatus::Open).await?;
        self.run(sql!("UPDATE duels SET deadline = $2 WHERE id = $1", duel, deadline)).await
    }

    pub(super) async fn accept_duel(
        &mut self,
        duel: DuelId,
        accepter: Address,
        lineup: &Lineup,
        deadline: Time,
    ) -> Result<(), Error> {
        self.move_duel(duel, DuelStatus::Accepted).await?;
        self.run(sql!(
            "UPDATE duels SET status = $5, accepter = $2, accepter_lineup = $3, deadline = $4
             WHERE id = $1",
            duel,
            accepter,
            Scale(lineup),
            deadline,
            DuelStatus::Accepted,
        ))
        .await?;
        self.add_lineup(duel, Side::Second, lineup);
        self.add_player(duel, Side::Second, accepter).await
    }

    pub(super) async fn reveal_duel(
        &mut self,
        duel: DuelId,
        lineup: &Lineup,
        request: RequestId,
    ) -> Result<(), Error> {
        self.move_duel(duel, DuelStatus::Revealed).await?;
        self.add_lineup(duel, Side::First, lineup);
        self.run(sql!(
            "UPDATE duels SET status = $4, opener_lineup = $2, request = $3 WHERE id = $1",
            duel,
            Scale(lineup),
            request,
            DuelStatus::Revealed,
        ))
        .await
    }

    pub(super) async fn fight_duel(
        &mut self,
        duel: DuelId,
        request: RequestId,
        outcome: &Outcome,
    ) -> Result<(), Error> {
        let known = self.move_duel(duel, DuelStatus::Fought).await?;
        self.run(sql!(
            "UPDATE duels SET status = $7, winner = $2, ended_block = $3, ended_at = $4,
                              outcome = $5, seed = (SELECT seed FROM requests WHERE id = $6)
             WHERE id = $1",
            duel,
            outcome.winner,
            self.block,
            self.time,
            Scale(outcome),
            request,
            DuelStatus::Fought,
        ))
        .await?;

        let players = self.players(&known)?;
        self.rate(known.set, players, outcome.winner).await?;
        if let Some(winner) = outcome.winner {
            self.add_to_account(players[winner.index()], 0, outcome.fame.into());
        }
        for (side, lineup) in Side::BOTH.into_iter().zip(&known.lineups) {
            if let Some(lineup) = lineup {
                self.record_result(lineup, side, outcome.winner);
            }
        }
        Ok(())
    }

    /// Counts a fight in the record of each card of a side.
    pub(super) fn record_result(&mut self, lineup: &Lineup, side: Side, winner: Option<Side>) {
        for card in card_ids(lineup) {
            self.cards.insert(card);
            self.totals.card_results.entry(card).or_default().add(side, winner);
        }
    }

    pub(super) async fn close_duel(&mut self, duel: DuelId, forfeited: bool) -> Result<(), Error> {
        let status = if forfeited { DuelStatus::Forfeited } else { DuelStatus::Expired };
        let known = self.move_duel(duel, status).await?;
        let winner = forfeited.then_some(Side::Second);
        if forfeited {
            self.rate(known.set, self.players(&known)?, winner).await?;
        }
        self.run(sql!(
            "UPDATE duels SET status = $2, winner = $3, ended_block = $4, ended_at = $5 WHERE id = $1",
            duel,
            status,
            winner,
            self.block,
            self.time,
        ))
        .await
    }

    /// Sets the status everywhere but in the duel's own row, which the caller then updates, and
    /// notes that the event concerns the duel's players.
    async fn move_duel(&mut self, duel: DuelId, status: DuelStatus) -> Result<Known, Error> {
        let query = sql!(
            "SELECT status, terms, opener, accepter, opener_lineup, accepter_lineup
             FROM duels WHERE id = $1",
            duel,
        );
        let row = self.row("duel", query).await?;
        let terms: Terms = column::decode(row.try_get(1)?)?;
        let lineup =
            |index| row.try_get::<Option<&[u8]>, _>(index)?.map(column::decode).transpose();
        let known = Known {
            set: terms.set,
            opener: column::parse_address(row.try_get(2)?)?,
            accepter: row.try_get::<Option<&str>, _>(3)?.map(column::parse_address).transpose()?,
            lineups: [lineup(4)?, lineup(5)?],
        };
        self.count(format!("duels.{}", row.try_get::<&str, _>(0)?), -1);
        self.count(format!("duels.{status}"), 1);

        let rival = known.accepter.or(terms.opponent).unwrap_or(known.opener);
        self.accounts.extend([known.opener, rival]);
        self.run(sql!(
            "UPDATE duel_players SET status = $4 WHERE account IN ($1, $2) AND duel = $3",
            known.opener,
            rival,
            duel,
            status,
        ))
        .await?;
        Ok(known)
    }

    /// A named opponent is a player already when they accept.
    async fn add_player(
        &mut self,
        duel: DuelId,
        side: Side,
        account: Address,
    ) -> Result<(), Error> {
        self.accounts.insert(account);
        self.run(sql!(
            "INSERT INTO duel_players SELECT $1, id, $3, card_set, status FROM duels WHERE id = $2
             ON CONFLICT DO NOTHING",
            account,
            duel,
            side,
        ))
        .await
    }

    fn add_lineup(&mut self, duel: DuelId, side: Side, lineup: &Lineup) {
        for card in card_ids(lineup) {
            self.cards.insert(card);
            self.entries.duel_cards.push((card, duel, side));
        }
    }

    fn players(&self, known: &Known) -> Result<[Address; 2], Error> {
        let accepter = known.accepter.ok_or_else(|| self.unexpected("a duel with one player"))?;
        Ok([known.opener, accepter])
    }
}

pub(super) fn card_ids(lineup: &Lineup) -> Vec<CardId> {
    lineup.cards().map(|entrant| entrant.id).collect()
}
