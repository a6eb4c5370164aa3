//! Requests, and the challenges and tournaments that they stand for.

use super::{Batch, Scale, column, duels::card_ids};
use crate::Error;
use chimera_play::view::RequestKind;
use chimera_rules::{
    Outcome, Seed,
    protocol::{Address, Lineup, Request, RequestId, Work},
    tournament::Prize,
};
use sqlx::Row;

impl Batch<'_> {
    pub(super) async fn request(&mut self, id: RequestId, request: &Request) -> Result<(), Error> {
        self.accounts.insert(request.by);
        self.count("requests", 1);
        match &request.work {
            Work::Mint { .. } | Work::Duel { .. } => {}
            Work::Craft { burned, .. } => {
                for &card in burned {
                    self.cards.insert(card);
                    self.run(sql!("UPDATE cards SET burned_by = $2 WHERE id = $1", card, id))
                        .await?;
                }
            }
            Work::Challenge { lineup } => self.add_challenge(id, request.by, lineup).await?,
            &Work::Draw { tournament, entrants, pot } => {
                self.count("tournaments", 1);
                self.start_tournament_period().await?;
                self.run(sql!(
                    "INSERT INTO tournaments (id, request, entrants, pot) VALUES ($1, $2, $3, $4)",
                    tournament,
                    id,
                    entrants,
                    pot,
                ))
                .await?;
            }
        }
        let kind = RequestKind::of(&request.work).name();
        self.run(sql!(
            "INSERT INTO requests (id, account, kind, work, round, fee, requested_block, requested_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            id,
            request.by,
            kind,
            Scale(&request.work),
            request.round,
            request.fee,
            self.block,
            self.time,
        ))
        .await
    }

    pub(super) async fn settle(
        &mut self,
        id: RequestId,
        seed: Seed,
        settler: Address,
    ) -> Result<(), Error> {
        let query = sql!(
            "UPDATE requests SET seed = $2, settler = $3, settled_block = $4, settled_at = $5
             WHERE id = $1 RETURNING account",
            id,
            Scale(seed),
            settler,
            self.block,
            self.time,
        );
        let request = self.row("request", query).await?;
        self.accounts.extend([settler, column::parse_address(request.try_get(0)?)?]);
        self.count("settled", 1);
        self.totals.proposal = Some(None);
        Ok(())
    }

    async fn add_challenge(
        &mut self,
        request: RequestId,
        account: Address,
        lineup: &Lineup,
    ) -> Result<(), Error> {
        self.count("challenges", 1);
        for card in card_ids(lineup) {
            self.cards.insert(card);
            self.entries.challenge_cards.push((card, request));
        }
        self.run(sql!(
            "INSERT INTO challenges (request, account, lineup) VALUES ($1, $2, $3)",
            request,
            account,
            Scale(lineup),
        ))
        .await
    }

    pub(super) async fn fight_challenge(
        &mut self,
        request: RequestId,
        outcome: &Outcome,
    ) -> Result<(), Error> {
        let query = sql!(
            "UPDATE challenges
             SET outcome = $2, winner = $3, seed = (SELECT seed FROM requests WHERE id = $1)
             WHERE request = $1 RETURNING account, lineup",
            request,
            Scale(outcome),
            outcome.winner,
        );
        let challenge = self.row("challenge", query).await?;
        self.accounts.insert(column::parse_address(challenge.try_get(0)?)?);
        self.cards.extend(card_ids(&column::decode(challenge.try_get(1)?)?));
        Ok(())
    }

    pub(super) async fn draw_tournament(
        &mut self,
        tournament: u32,
        request: RequestId,
        champion: Option<u16>,
        prizes: &[Prize],
    ) -> Result<(), Error> {
        for prize in prizes {
            let card = self.award(prize.number, prize.amount).await?;
            self.run(sql!(
                "INSERT INTO prizes VALUES ($1, $2, $3)",
                tournament,
                card,
                prize.amount
            ))
            .await?;
        }
        self.run(sql!(
            "UPDATE tournaments
             SET seed = (SELECT seed FROM requests WHERE id = $2),
                 champion = (SELECT id FROM cards WHERE card_set = 'gabimon' AND number = $3)
             WHERE id = $1",
            tournament,
            request,
            champion,
        ))
        .await
    }
}
