//! Requests, and the challenges and tournaments that they stand for.

use super::{
    Batch, Scale,
    held::{CardRow, ChallengeRow, RequestRow},
};
use crate::Error;
use chimera_play::view::RequestKind;
use chimera_rules::{
    Outcome, Seed,
    protocol::{Address, CardId, Lineup, Request, RequestId, Work},
    tournament::Prize,
};

impl Batch<'_> {
    pub(super) async fn request(&mut self, id: RequestId, request: &Request) -> Result<(), Error> {
        self.accounts.insert(request.by);
        self.count("requests", 1);
        match &request.work {
            Work::Mint { .. } | Work::Duel { .. } => {}
            Work::Craft { burned, .. } => {
                for &card in burned {
                    self.cards.insert(card);
                    self.hold::<CardRow>(card).await?.burned_by = Some(id);
                }
            }
            Work::Challenge { lineup } => self.add_challenge(id, request.by, lineup)?,
            Work::Ladder { lineup, .. } => self.cards.extend(card_ids(lineup)),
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
        self.hold_new(RequestRow {
            id,
            account: request.by,
            kind: RequestKind::of(&request.work).name().into(),
            work: Scale(request.work.clone()),
            round: request.round,
            fee: request.fee,
            requested_block: self.block,
            requested_at: self.time,
            seed: None,
            settler: None,
            ended_block: None,
            ended_at: None,
        })
    }

    pub(super) async fn settle(
        &mut self,
        id: RequestId,
        seed: Seed,
        settler: Address,
    ) -> Result<(), Error> {
        self.accounts.insert(settler);
        self.totals.proposal = Some(None);
        let row = self.end_request(id).await?;
        (row.seed, row.settler) = (Some(Scale(seed)), Some(settler));
        Ok(())
    }

    /// Takes a request off the queue. One that ends with no seed was refunded.
    pub(super) async fn end_request(&mut self, id: RequestId) -> Result<&mut RequestRow, Error> {
        let (block, time) = (self.block, self.time);
        let account = self.hold::<RequestRow>(id).await?.account;
        self.accounts.insert(account);
        self.count("ended_requests", 1);
        let row = self.hold::<RequestRow>(id).await?;
        (row.ended_block, row.ended_at) = (Some(block), Some(time));
        Ok(row)
    }

    pub(super) async fn seed_of(&mut self, id: RequestId) -> Result<Option<Scale<Seed>>, Error> {
        Ok(self.hold::<RequestRow>(id).await?.seed)
    }

    fn add_challenge(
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
        let lineup = Scale(lineup.clone());
        self.hold_new(ChallengeRow {
            request,
            account,
            lineup,
            seed: None,
            outcome: None,
            winner: None,
        })
    }

    pub(super) async fn fight_challenge(
        &mut self,
        request: RequestId,
        outcome: &Outcome,
    ) -> Result<(), Error> {
        let seed = self.seed_of(request).await?;
        let row = self.hold::<ChallengeRow>(request).await?;
        (row.seed, row.outcome, row.winner) = (seed, Some(Scale(*outcome)), outcome.winner);
        let (account, cards) = (row.account, card_ids(&row.lineup.0));
        self.accounts.insert(account);
        self.cards.extend(cards);
        Ok(())
    }

    pub(super) async fn draw_tournament(
        &mut self,
        tournament: u32,
        request: RequestId,
        champion: Option<u16>,
        prizes: &[Prize],
    ) -> Result<(), Error> {
        self.write_held().await?;
        for prize in prizes {
            let card = self.award(prize.number, prize.amount).await?;
            self.run(sql!(
                "INSERT INTO prizes (tournament, card, amount) VALUES ($1, $2, $3)",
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
        .await?;
        self.record_bouts(tournament).await
    }
}

pub(super) fn card_ids(lineup: &Lineup) -> Vec<CardId> {
    lineup.cards().map(|entrant| entrant.id).collect()
}
