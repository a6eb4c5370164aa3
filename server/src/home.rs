//! The home page, which comes with the answers that it shows, so that it needs no other request.

use crate::{Site, accounts, error::Error, index, local::IsLocal, pages};
use axum::{extract::State, http::HeaderMap, response::Response};
use chimera_rules::protocol::Address;
use futures::future::join_all;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;
use tokio::time::timeout;

/// Each must be written just as site/src/home/ asks for it, or the page asks again.
const FROM_INDEX: [&str; 4] =
    ["/v1/deployment", "/v1/stats", "/v1/cards?sort=-id&limit=6", ACTIVITY];
const ACTIVITY: &str = "/v1/activity?story=true&limit=12";

#[derive(Serialize)]
struct Enclosure {
    /// The index had come at least this far.
    block: u32,
    answers: BTreeMap<&'static str, Value>,
    /// Each account in the activity, and its name or null.
    names: BTreeMap<String, Value>,
}

/// An answer that is slow or fails is left out, and the page asks for it.
pub async fn page(
    State(site): State<Site>,
    caller: IsLocal,
    headers: HeaderMap,
) -> Result<Response, Error> {
    let block = site.index.as_ref().map_or(0, |index| index.store.position().last_event_block());
    let config = async {
        let config = timeout(index::PATIENCE, accounts::config(State(site.clone()), caller)).await;
        Some(("/play/config", serde_json::to_value(config.ok()?.ok()?.0).ok()?))
    };
    let from_index = FROM_INDEX.map(async |path| Some((path, ask(&site, path).await?)));
    let (config, from_index) = tokio::join!(config, join_all(from_index));
    let answers: BTreeMap<_, _> = from_index.into_iter().chain([config]).flatten().collect();
    let names = names_in(&site, answers.get(ACTIVITY)).await.unwrap_or_default();
    pages::index_enclosing(&Enclosure { block, answers, names }, &headers)
}

async fn ask(site: &Site, path: &str) -> Option<Value> {
    serde_json::from_slice(&index::ask(&site.index.as_ref()?.api, path).await.ok()??).ok()
}

async fn names_in(site: &Site, answer: Option<&Value>) -> Option<BTreeMap<String, Value>> {
    let text = answer?.to_string();
    let addresses =
        text.split('"').filter(|it| it.starts_with("0x") && it.parse::<Address>().is_ok());
    let mut names: BTreeMap<_, _> = addresses.map(|it| (it.to_owned(), Value::Null)).collect();
    let accounts = Vec::from_iter(names.keys().cloned()).join(",");
    for named in ask(site, &format!("/v1/names?accounts={accounts}")).await?["items"].as_array()? {
        names.insert(named["address"].as_str()?.into(), named["name"].clone());
    }
    Some(names)
}
