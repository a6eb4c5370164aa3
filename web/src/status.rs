//! How the chain and the queue are doing, so that pages can say what is wrong.

use crate::{Site, error::Error};
use axum::{Json, extract::State};
use chimera_client::{Pending, Tips, messages};
use serde_json::{Value, json};
use std::time::Duration;
use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};

/// Every open page asks, so they share an answer for this long.
const FRESH_FOR: Duration = Duration::from_secs(1);
/// A node that takes longer is as good as down.
const NODE_TIMEOUT: Duration = Duration::from_secs(5);
const RELAY_TIMEOUT: Duration = Duration::from_secs(2);

/// The latest answer, and when it was read.
#[derive(Default)]
pub struct Latest(Mutex<Option<(Instant, Value)>>);

pub async fn get(State(site): State<Site>) -> Result<Json<Value>, Error> {
    let shared = async {
        let mut latest = site.status.0.lock().await;
        if let Some((_, status)) = latest.as_ref().filter(|(at, _)| at.elapsed() < FRESH_FOR) {
            return Ok(Json(status.clone()));
        }
        let status = read(&site).await?;
        *latest = Some((Instant::now(), status.clone()));
        Ok(Json(status))
    };
    timeout(NODE_TIMEOUT, shared).await.unwrap_or_else(|_| Err(Error::no_node()))
}

async fn read(site: &Site) -> Result<Value, Error> {
    let (game, chain) = (&site.game, site.game.chain());
    let (Tips { finalized, best }, pace) = tokio::try_join!(chain.tips(), chain.pace())?;
    let (time, status) =
        tokio::try_join!(chain.time_at(best.hash), game.read_at(best.hash, messages::status()))?;
    let head = match status.settled < status.requests {
        true => game.pending(best.hash, status.settled + 1).await?,
        false => None,
    };
    let stalled = match head.as_ref().filter(|head| head.is_stalled()) {
        Some(head) if head.request.round == status.verified_round => Some("keeper"),
        Some(head) => Some(if is_published(site, head).await? { "keeper" } else { "beacon" }),
        None => None,
    };
    Ok(json!({
        "best": best.number,
        "finalized": finalized.number,
        "time": time,
        "pace": {"inclusion": pace.inclusion.as_secs_f64(), "finality": pace.finality.as_secs_f64()},
        "queue": {
            "waiting": status.requests - status.settled,
            "due": head.as_ref().map(|head| head.due),
            "overdue": head.and_then(|head| head.overdue).unwrap_or(0),
            "stalled": stalled,
        },
    }))
}

async fn is_published(site: &Site, head: &Pending) -> Result<bool, Error> {
    let beacon = site.game.read_best(messages::beacon()).await?;
    let signature = timeout(RELAY_TIMEOUT, site.relays.fetch(&beacon, head.request.round)).await;
    Ok(matches!(signature, Ok(Ok(_))))
}
