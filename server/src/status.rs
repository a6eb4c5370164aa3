//! How the chain and the queue are doing, so that pages can say what is wrong.

use crate::{
    Site,
    error::{Answer, Error},
};
use axum::{
    Json,
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use chimera_client::{Pending, Tips, messages};
use serde::Serialize;
use std::time::Duration;
use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};
use utoipa::ToSchema;

/// Callers share an answer for this long.
const FRESH_FOR: Duration = Duration::from_secs(1);
/// A node that takes longer is as good as down.
pub const NODE_TIMEOUT: Duration = Duration::from_secs(5);
const RELAY_TIMEOUT: Duration = Duration::from_secs(2);

/// The latest answer, and when it was read.
#[derive(Default)]
pub struct Latest(Mutex<Option<(Instant, ChainStatus)>>);

#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct ChainStatus {
    best: u32,
    pub finalized: u32,
    /// The best block's.
    pub time: u64,
    pace: ChainPace,
    queue: QueueStatus,
}

/// Seconds, which are 0 on an instant chain.
#[derive(Clone, Copy, Serialize, ToSchema)]
struct ChainPace {
    /// From sent to included.
    inclusion: f64,
    /// From included to final.
    finality: f64,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
struct QueueStatus {
    waiting: u32,
    /// When the round of the queue's head is published.
    #[schema(required)]
    due: Option<u64>,
    /// In seconds.
    overdue: u64,
    #[schema(required)]
    stalled: Option<Stall>,
}

/// Who is holding the queue up: `keeper` if a relay has the round, and `beacon` if none has.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Stall {
    Keeper,
    Beacon,
}

/// How the chain and the queue are doing. An answer may be a second old.
#[utoipa::path(get, path = "/play/status", responses((status = OK, body = ChainStatus)))]
pub async fn chain_status(State(site): State<Site>) -> Answer<ChainStatus> {
    let shared = async {
        let mut latest = site.status.0.lock().await;
        if let Some((_, status)) = latest.as_ref().filter(|(at, _)| at.elapsed() < FRESH_FOR) {
            return Ok(Json(*status));
        }
        let status = read(&site, site.game.chain().tips().await?).await?;
        *latest = Some((Instant::now(), status));
        Ok(Json(status))
    };
    timeout(NODE_TIMEOUT, shared).await.unwrap_or_else(|_| Err(Error::no_node()))
}

/// Says how far the node had come when an answer was begun. Behind a balancer, a page can then tell
/// an answer that is older than its feed's news.
pub async fn stamp(State(site): State<Site>, request: Request, next: Next) -> Response {
    let tips = site.game.chain().known_tips();
    let mut response = next.run(request).await;
    if let Some(Tips { best, finalized }) = tips {
        response.headers_mut().insert("x-best-block", best.number.into());
        response.headers_mut().insert("x-finalized-block", finalized.number.into());
    }
    response
}

pub async fn read(site: &Site, Tips { finalized, best }: Tips) -> Result<ChainStatus, Error> {
    let (game, chain) = (&site.game, site.game.chain());
    let (pace, time, status) = tokio::try_join!(
        chain.pace(),
        chain.time_at(best.hash),
        game.read_at(best.hash, messages::status()),
    )?;
    let head = match status.settled < status.requests {
        true => game.pending(best.hash, status.settled + 1).await?,
        false => None,
    };
    let stalled = match head.as_ref().filter(|head| head.is_stalled()) {
        Some(head) if head.request.round == status.verified_round => Some(Stall::Keeper),
        Some(head) if is_published(site, head).await? => Some(Stall::Keeper),
        Some(_) => Some(Stall::Beacon),
        None => None,
    };
    Ok(ChainStatus {
        best: best.number,
        finalized: finalized.number,
        time,
        pace: ChainPace {
            inclusion: pace.inclusion.as_secs_f64(),
            finality: pace.finality.as_secs_f64(),
        },
        queue: QueueStatus {
            waiting: status.requests - status.settled,
            due: head.as_ref().map(|head| head.due),
            overdue: head.and_then(|head| head.overdue).unwrap_or(0),
            stalled,
        },
    })
}

async fn is_published(site: &Site, head: &Pending) -> Result<bool, Error> {
    let beacon = site.game.read_best(messages::beacon()).await?;
    let signature = timeout(RELAY_TIMEOUT, site.relays.fetch(&beacon, head.request.round)).await;
    Ok(matches!(signature, Ok(Ok(_))))
}
