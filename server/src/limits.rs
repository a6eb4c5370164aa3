//! How large a `/play` request may be, how many run at once, and for how long.

use crate::error::Error;
use axum::{
    body::to_bytes,
    extract::{Request, State},
    http::StatusCode,
    middleware::Next,
    response::Response,
};
use std::{sync::Arc, time::Duration};
use tokio::{sync::Semaphore, time::timeout};

/// The largest body has the longest match in hex twice: in a payload, and as a wallet signed it.
const MAX_BODY_BYTES: usize = 32 * 1024;
const BODY_TIME: Duration = Duration::from_secs(10);
/// Nearly every request is a load on the node.
const MAX_REQUESTS_AT_ONCE: usize = 256;

pub fn places() -> Arc<Semaphore> {
    Arc::new(Semaphore::new(MAX_REQUESTS_AT_ONCE))
}

/// Each limit is a little less than a page waits, so that the page hears why its request failed.
fn time_for(path: &str) -> Option<Duration> {
    match path {
        // These routes wait for finality, and end by themselves with the transaction's hash.
        "/play/submit" | "/play/dev/send" => None,
        // These routes may wait for a block, to check the chain's clock.
        "/play/prepare" | "/play/dev/sign" => Some(Duration::from_secs(40)),
        _ => Some(Duration::from_secs(12)),
    }
}

/// A request gets a place only once all of its body is here, so a slow sender holds none.
pub async fn admit(
    State(places): State<Arc<Semaphore>>,
    request: Request,
    next: Next,
) -> Result<Response, Error> {
    let (head, body) = request.into_parts();
    let body = timeout(BODY_TIME, to_bytes(body, MAX_BODY_BYTES)).await.map_err(|_| {
        let message = format!("The request's body took over {} s to come.", BODY_TIME.as_secs());
        Error::new(StatusCode::REQUEST_TIMEOUT, "timeout", message)
    })?;
    let body = body.map_err(|_| {
        let message = format!("The request's body is cut short, or over {MAX_BODY_BYTES} bytes.");
        Error::new(StatusCode::PAYLOAD_TOO_LARGE, "bad_request", message)
    })?;
    let _place = places.try_acquire().map_err(|_| Error::busy())?;
    let time = time_for(head.uri.path());
    let answer = next.run(Request::from_parts(head, body.into()));
    match time {
        Some(time) => timeout(time, answer).await.map_err(|_| {
            tracing::warn!(?time, "a request ran out of time; the node may be slow or frozen");
            Error::no_node()
        }),
        None => Ok(answer.await),
    }
}
