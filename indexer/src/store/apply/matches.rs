//! The steps of a match. A match's row holds the same record as the contract, kept by `Match::apply`.

use super::{Batch, Scale, column, duels::card_ids};
use crate::{Error, elo};
use chimera_rules::{
    Side,
    protocol::{Address, Lineup, Match, MatchEvent, MatchId},
    transcript::Proof,
};
use sqlx::Row;

impl Batch<'_> {
    pub(super) async fn apply_match(
        &mut self,
        id: MatchId,
        event: &MatchEvent,
    ) -> Result<(), Error> {
        let record = match Match::opened_by(event) {
            Some(record) => self.open_match(id, record).await?,
            None => self.move_match(id, event).await?,
        };
        let rival = record.player(Side::Second).or(record.terms.opponent);
        for account in [record.opener].into_iter().chain(rival) {
            self.accounts.insert(account);
            let sql = "INSERT INTO match_players VALUES ($1, $2, $3)
                       ON CONFLICT (account, match_id) DO UPDATE SET status = $3";
            self.run(sql!(sql, account, id, record.status())).await?;
        }
        match event {
            MatchEvent::Accepted { accepter, .. } => {
                self.pair_players(id, &record).await?;
                self.add_match_cards(id, &accepter.lineup).await
            }
            MatchEvent::Revealed { lineup } => self.add_match_cards(id, lineup).await,
            MatchEvent::Advanced { proof } => {
                self.run(sql!("UPDATE matches SET proof = $2 WHERE id = $1", id, Scale(proof)))
                    .await
            }
            MatchEvent::Settled { .. } | MatchEvent::Closed { .. } => {
                self.pair_players(id, &record).await?;
                self.end_match(id, &record).await
            }
            _ => Ok(()),
        }
    }

    async fn open_match(&mut self, id: MatchId, record: Match) -> Result<Match, Error> {
        self.count("matches", 1);
        self.run(sql!(
            "INSERT INTO matches (id, status, record, proof, opened_block, opened_at)
             VALUES ($1, $2, $3, $4, $5, $6)",
            id,
            record.status(),
            Scale(&record),
            Scale(Proof::default()),
            self.block,
            self.time,
        ))
        .await?;
        Ok(record)
    }

    async fn move_match(&mut self, id: MatchId, event: &MatchEvent) -> Result<Match, Error> {
        let row = self.row("match", sql!("SELECT record FROM matches WHERE id = $1", id)).await?;
        let mut record: Match = column::decode(row.try_get(0)?)?;
        record.apply(event, self.block);
        let sql = "UPDATE matches SET status = $2, record = $3 WHERE id = $1";
        self.run(sql!(sql, id, record.status(), Scale(&record))).await?;
        Ok(record)
    }

    async fn pair_players(&mut self, id: MatchId, record: &Match) -> Result<(), Error> {
        let Some(accepter) = record.player(Side::Second) else { return Ok(()) };
        let sql = "INSERT INTO match_pairs VALUES ($1, $2, $3, $4)
                   ON CONFLICT (match_id) DO UPDATE SET winner = $4";
        self.run(sql!(sql, id, record.opener, accepter, record.winner())).await
    }

    /// A card that was sold in between can be on both sides.
    async fn add_match_cards(&mut self, id: MatchId, lineup: &Lineup) -> Result<(), Error> {
        for card in card_ids(lineup) {
            self.cards.insert(card);
            self.run(sql!(
                "INSERT INTO match_cards VALUES ($1, $2) ON CONFLICT DO NOTHING",
                card,
                id
            ))
            .await?;
        }
        Ok(())
    }

    /// A forfeit counts in the players' ratings, and not in the cards' records.
    async fn end_match(&mut self, id: MatchId, record: &Match) -> Result<(), Error> {
        let Some(accepter) = record.player(Side::Second) else { return Ok(()) };
        let (players, winner) = ([record.opener, accepter], record.winner());
        if let Some((outcome, lineups)) = record.outcome().zip(record.lineups()) {
            Side::BOTH
                .into_iter()
                .for_each(|side| self.record_result(lineups[side.index()], side, winner));
            if let Some(winner) = winner {
                self.add_to_account(players[winner.index()], 0, outcome.fame.into());
            }
        }

        let before = [self.match_elo(players[0]).await?, self.match_elo(players[1]).await?];
        let after = elo::after(before, winner);
        for side in Side::BOTH {
            let (elo, results) =
                self.totals.match_ratings.entry(players[side.index()]).or_default();
            *elo = after[side.index()];
            results.add(side, winner);
        }
        self.run(sql!(
            "UPDATE matches SET rating_gain = $2 WHERE id = $1",
            id,
            after[0] - before[0]
        ))
        .await
    }

    async fn match_elo(&mut self, account: Address) -> Result<i64, Error> {
        if let Some(&(elo, _)) = self.totals.match_ratings.get(&account) {
            return Ok(elo);
        }
        let query = sql!("SELECT elo FROM match_ratings WHERE account = $1", account);
        let row = query.fetch_optional(&mut *self.db).await?;
        Ok(row.map_or(Ok(elo::START), |row| row.try_get(0))?)
    }
}
