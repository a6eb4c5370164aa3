//! The home page, which comes with the answers that it shows, so that it needs no other request.

use crate::{
    Site, accounts,
    error::Error,
    index::{self, Index},
    local::IsLocal,
    pages,
};
use axum::{extract::State, http::HeaderMap, response::Response};
use futures::future::join_all;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use std::collections::BTreeMap;
use tokio::time::timeout;

/// Each must be written just as site/src/home/ asks for it, or the page asks again.
const FROM_INDEX: [&str; 4] = [
    "/v1/deployment",
    "/v1/stats",
    "/v1/cards?sort=-id&limit=6",
    "/v1/activity?story=true&limit=12",
];

#[derive(Serialize)]
struct Enclosure {
    /// The index had come at least this far.
    block: u32,
    answers: BTreeMap<&'static str, Box<RawValue>>,
}

/// An answer that is slow or fails is left out, and the page asks for it.
pub async fn page(
    State(site): State<Site>,
    caller: IsLocal,
    headers: HeaderMap,
) -> Result<Response, Error> {
    let block = site.index.as_ref().map_or(0, |index| index.store.position().last_event_block());
    let ask = async |path| {
        let Index { api, .. } = site.index.as_ref()?;
        Some((path, serde_json::from_slice(&index::ask(api, path).await.ok()??).ok()?))
    };
    let config = async {
        let config = timeout(index::PATIENCE, accounts::config(State(site.clone()), caller)).await;
        Some(("/play/config", to_raw_value(&config.ok()?.ok()?.0).ok()?))
    };
    let (config, from_index) = tokio::join!(config, join_all(FROM_INDEX.map(ask)));
    let answers = from_index.into_iter().chain([config]).flatten().collect();
    pages::index_enclosing(&Enclosure { block, answers }, &headers)
}
