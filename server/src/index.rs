//! The indexer beside the site, which pages and the feed read without a request over the network.

use crate::error::Error;
use axum::{
    Router,
    body::{Body, Bytes, to_bytes},
    http::{Request, StatusCode},
};
use chimera_indexer::Store;
use std::time::Duration;
use tokio::time::timeout;
use tower::ServiceExt;

/// A player's page must not wait long for what it can do without.
pub const PATIENCE: Duration = Duration::from_secs(1);
const LONGEST_ANSWER: usize = 4 << 20;

#[derive(Clone)]
pub struct Index {
    /// The `/v1` routes of `store`.
    pub api: Router,
    pub store: Store,
}

/// `None` if the index truly lacks what `path` names. It fails if the index can't say.
pub async fn ask(api: &Router, path: &str) -> Result<Option<Bytes>, Error> {
    let Ok(request) = Request::get(path).body(Body::empty()) else { return Ok(None) };
    let Ok(response) =
        timeout(PATIENCE, api.clone().oneshot(request)).await.map_err(|_| Error::busy())?;
    match response.status() {
        StatusCode::OK => to_bytes(response.into_body(), LONGEST_ANSWER)
            .await
            .map(Some)
            .map_err(|_| Error::busy()),
        status if status.is_client_error() => Ok(None),
        _ => Err(Error::busy()),
    }
}
