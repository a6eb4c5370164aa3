//! The steps of a duel.

use super::{Batch, Scale, held::DuelRow};
use crate::Error;
use chimera_rules::{
    Outcome, Side,
    protocol::{Address, CardId, DuelId, DuelStatus, Lineup, RequestId, Terms, Time},
};
use std::mem;

impl DuelRow {
    /// Whoever accepted, or else the named opponent.
    fn rival(&self) -> Option<Address> {
        self.accepter.or(self.terms.0.opponent).filter(|&rival| rival != self.opener)
    }
}

impl Batch<'_> {
    pub(super) fn open_duel(
        &mut self,
        duel: DuelId,
        opener: Address,
        terms: &Terms,
        deadline: Time,
    ) -> Result<(), Error> {
        self.count(format!("duels.{}", DuelStatus::Open), 1);
        self.accounts.extend(terms.opponent.into_iter().chain([opener]));
        self.hold_new(DuelRow {
            id: duel,
            card_set: terms.set,
            opener,
            terms: Scale(terms.clone()),
            stake: terms.stake,
            opened_block: self.block,
            opened_at: self.time,
            status: DuelStatus::Open,
            accepter: None,
            deadline,
            opener_lineup: None,
            accepter_lineup: None,
            request: None,
            seed: None,
            outcome: None,
            winner: None,
            ended_block: None,
            ended_at: None,
        })
    }

    pub(super) async fn cancel_duel(&mut self, duel: DuelId, deadline: Time) -> Result<(), Error> {
        self.move_duel(duel, DuelStatus::Open).await?.deadline = deadline;
        Ok(())
    }

    pub(super) async fn accept_duel(
        &mut self,
        duel: DuelId,
        accepter: Address,
        lineup: &Lineup,
        deadline: Time,
    ) -> Result<(), Error> {
        let row = self.move_duel(duel, DuelStatus::Accepted).await?;
        (row.accepter, row.deadline) = (Some(accepter), deadline);
        row.accepter_lineup = Some(Scale(lineup.clone()));
        self.accounts.insert(accepter);
        self.add_lineup(duel, Side::Second, lineup);
        Ok(())
    }

    pub(super) async fn reveal_duel(
        &mut self,
        duel: DuelId,
        lineup: &Lineup,
        request: RequestId,
    ) -> Result<(), Error> {
        let row = self.move_duel(duel, DuelStatus::Revealed).await?;
        (row.opener_lineup, row.request) = (Some(Scale(lineup.clone())), Some(request));
        self.add_lineup(duel, Side::First, lineup);
        Ok(())
    }

    pub(super) async fn fight_duel(
        &mut self,
        duel: DuelId,
        request: RequestId,
        outcome: &Outcome,
    ) -> Result<(), Error> {
        let seed = self.seed_of(request).await?;
        let row = self.end_duel(duel, DuelStatus::Fought, outcome.winner).await?;
        (row.seed, row.outcome) = (seed, Some(Scale(*outcome)));
        let lineups = [row.opener_lineup.clone(), row.accepter_lineup.clone()];

        let players = self.rate_duel(duel).await?;
        if let Some(winner) = outcome.winner {
            self.add_to_account(players[winner.index()], 0, outcome.fame.into());
        }
        for (side, lineup) in Side::BOTH.into_iter().zip(&lineups) {
            if let Some(Scale(lineup)) = lineup {
                self.record_result(lineup, side, outcome.winner);
            }
        }
        Ok(())
    }

    pub(super) async fn close_duel(&mut self, duel: DuelId, forfeited: bool) -> Result<(), Error> {
        if !forfeited {
            return self.end_duel(duel, DuelStatus::Expired, None).await.map(drop);
        }
        self.end_duel(duel, DuelStatus::Forfeited, Some(Side::Second)).await?;
        self.rate_duel(duel).await.map(drop)
    }

    pub(super) async fn write_duel_players(&mut self, duels: Vec<&DuelRow>) -> Result<(), Error> {
        let mut players = Vec::new();
        for duel in duels {
            players.push((duel.opener, Side::First, duel));
            players.extend(duel.rival().map(|rival| (rival, Side::Second, duel)));
        }
        let update = "ON CONFLICT (account, duel) DO UPDATE SET status = excluded.status";
        self.upsert("duel_players", 5, update, &players, |query, &(account, side, duel)| {
            bind!(query, account, duel.id, side, duel.card_set, duel.status)
        })
        .await
    }

    /// Sets a duel's status, and notes that the event concerns its players.
    async fn move_duel(&mut self, duel: DuelId, status: DuelStatus) -> Result<&mut DuelRow, Error> {
        let row = self.hold::<DuelRow>(duel).await?;
        let (before, opener, rival) =
            (mem::replace(&mut row.status, status), row.opener, row.rival());
        self.count(format!("duels.{before}"), -1);
        self.count(format!("duels.{status}"), 1);
        self.accounts.extend(rival.into_iter().chain([opener]));
        self.hold(duel).await
    }

    async fn end_duel(
        &mut self,
        duel: DuelId,
        status: DuelStatus,
        winner: Option<Side>,
    ) -> Result<&mut DuelRow, Error> {
        let (block, time) = (self.block, self.time);
        let row = self.move_duel(duel, status).await?;
        (row.winner, row.ended_block, row.ended_at) = (winner, Some(block), Some(time));
        Ok(row)
    }

    /// Counts a duel that has ended in its players' ratings, and gives the players.
    async fn rate_duel(&mut self, duel: DuelId) -> Result<[Address; 2], Error> {
        let DuelRow { card_set, opener, accepter, winner, .. } = *self.hold(duel).await?;
        let players = [opener, accepter.ok_or_else(|| self.unexpected("a duel with one player"))?];
        self.rate(card_set, players, winner).await?;
        Ok(players)
    }

    fn add_lineup(&mut self, duel: DuelId, side: Side, lineup: &Lineup) {
        for card in card_ids(lineup) {
            self.cards.insert(card);
            self.entries.duel_cards.push((card, duel, side));
        }
    }
}

pub(super) fn card_ids(lineup: &Lineup) -> Vec<CardId> {
    lineup.cards().map(|entrant| entrant.id).collect()
}
