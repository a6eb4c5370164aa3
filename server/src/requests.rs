//! A request as the best block has it, so that its result is shown before the index has it.

use crate::{
    Site,
    cards::NewCard,
    contests::fight_of,
    error::{Answer, Error},
};
use axum::{
    Json,
    extract::{Path, State},
};
use chimera_client::{Error as ClientError, Game, Pending, Settlement, messages};
use chimera_play::{
    Event,
    view::{ContestFight, DrawnPrize, LadderEntry, Replay, RequestKind, Slot, WorkSummary, slots},
};
use chimera_rules::{
    Condition, Seed, parse_id,
    protocol::{self, Address, Work},
};
use serde::Serialize;
use utoipa::ToSchema;

/// Finding a settlement takes longer the older it is, and the index has the old ones.
const RESULTS_KEPT: u32 = 256;

#[derive(Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum QueuedRequest {
    Pending(PendingRequest),
    Settled(Box<SettledRequest>),
    /// The request's dice never came, and its payments are credited back.
    Refunded {
        id: u32,
        /// Whether the refund is final.
        r#final: bool,
    },
}

/// Its details are null if a block has settled it before the request itself is final.
#[derive(Serialize, ToSchema)]
pub struct PendingRequest {
    id: u32,
    /// Whether the request is final.
    r#final: bool,
    #[schema(required)]
    kind: Option<RequestKind>,
    #[schema(required)]
    account: Option<Address>,
    #[serde(flatten)]
    work: WorkSummary,
    #[schema(required)]
    round: Option<u64>,
    /// When its round is published.
    #[schema(required)]
    due: Option<u64>,
    /// How many requests are before it.
    #[schema(required)]
    ahead: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct SettledRequest {
    id: u32,
    /// Whether the settlement is final. Its result is certain either way.
    r#final: bool,
    /// Null for an old request, which the index has.
    #[schema(required)]
    result: Option<RequestResult>,
}

#[derive(Serialize, ToSchema)]
struct RequestResult {
    block: u32,
    seed: Seed,
    #[schema(required)]
    duel: Option<DuelResult>,
    #[schema(required)]
    challenge: Option<ChallengeResult>,
    #[schema(required)]
    ladder: Option<LadderEntry>,
    #[schema(required)]
    tournament: Option<DrawResult>,
    cards: Vec<NewCard>,
}

#[derive(Serialize, ToSchema)]
struct DuelResult {
    id: u32,
    /// In the order in which they fought.
    #[schema(min_items = 2, max_items = 2)]
    lineups: [Vec<Slot>; 2],
    replay: Replay,
}

#[derive(Serialize, ToSchema)]
struct ChallengeResult {
    lineup: Vec<Slot>,
    replay: Replay,
}

#[derive(Serialize, ToSchema)]
struct DrawResult {
    id: u32,
    /// A Gabimon's number.
    #[schema(required)]
    champion: Option<u16>,
    prizes: Vec<DrawnPrize>,
}

/// A request at the best block, ahead of the index.
///
/// It is `settled` only once its result is certain.
#[utoipa::path(get, path = "/play/requests/{id}", params(("id" = u32, Path)),
    responses((status = OK, body = QueuedRequest)))]
pub async fn queued_request(
    State(site): State<Site>,
    Path(id): Path<String>,
) -> Answer<QueuedRequest> {
    let id = parse_id(&id).map_err(|_| Error::bad_request("A request's id is a number."))?;
    let game = &site.game;
    let finalized = game.read(messages::status()).await?;
    let r#final = id <= finalized.settled;
    let settled = |result| QueuedRequest::Settled(Box::new(SettledRequest { id, r#final, result }));
    if id > 0 && id.saturating_add(RESULTS_KEPT) <= finalized.settled {
        return Ok(Json(settled(None)));
    }
    Ok(Json(match game.certain_settlement(id).await {
        Ok(Some(settlement)) => settled(Some(result(game, &settlement).await?)),
        Ok(None) => {
            let waiting = game.pending(game.chain().best_hash().await?, id).await?;
            QueuedRequest::Pending(pending(id, id <= finalized.requests, waiting.as_ref()))
        }
        Err(ClientError::Refunded(_)) => QueuedRequest::Refunded { id, r#final },
        Err(ClientError::Pruned) => settled(None),
        Err(error) => return Err(error.into()),
    }))
}

fn pending(id: u32, is_final: bool, pending: Option<&Pending>) -> PendingRequest {
    let request = pending.map(|pending| &pending.request);
    PendingRequest {
        id,
        r#final: is_final,
        kind: request.map(|request| RequestKind::of(&request.work)),
        account: request.map(|request| request.by),
        work: request.map(|request| WorkSummary::of(&request.work)).unwrap_or_default(),
        round: request.map(|request| request.round),
        due: pending.map(|pending| pending.due),
        ahead: pending.map(|pending| pending.ahead),
    }
}

async fn result(game: &Game, settlement: &Settlement) -> Result<RequestResult, Error> {
    let Settlement { block, seed, .. } = *settlement;
    let (duel, challenge, ladder, tournament, cards) = Default::default();
    let mut result = RequestResult { block, seed, duel, challenge, ladder, tournament, cards };
    for event in &settlement.events {
        match *event {
            Event::Minted { id, owner, card, .. } => {
                let entrant = protocol::Entrant { id, card, condition: Condition::default() };
                result.cards.push(NewCard::new(entrant, owner));
            }
            Event::Contest { id, .. } | Event::Sealed { id, .. } => {
                let ContestFight { lineups, replay, .. } = fight_of(game, &game.contest(id).await?);
                // There is no replay if the settling block has just been dropped.
                let replay = replay.ok_or_else(Error::busy)?;
                result.duel = Some(DuelResult { id: id.number, lineups, replay });
            }
            Event::ChallengeFought { .. } => {
                if let Work::Challenge { lineup } = game.request_of(settlement).await?.work {
                    let replay = Replay::of_challenge(&lineup, seed);
                    result.challenge = Some(ChallengeResult { lineup: slots(&lineup), replay });
                }
            }
            Event::LadderEntered { .. } => result.ladder = LadderEntry::of(event, seed),
            Event::TournamentDrawn { tournament: id, champion, ref prizes, .. } => {
                let prizes = prizes.iter().copied().map(DrawnPrize::from).collect();
                result.tournament = Some(DrawResult { id, champion, prizes });
            }
            _ => {}
        }
    }
    Ok(result)
}
