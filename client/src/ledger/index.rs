//! The deployment's API, as a guide to what is worth reading from the contract.
//!
//! The API gives ids and names here, and every record is then read from the contract. If the API is
//! down or stale, reading is only slower. If it leaves an id out, a search can miss that record.

use crate::{Api, Client, IdList, Inbox};
use chimera_play::{Ability, Event};
use chimera_rules::protocol::{Address, ContestId};
use futures::{StreamExt, TryStreamExt, stream};
use std::{collections::BTreeMap, fmt::Display, sync::atomic::Ordering};

/// An index that is further behind than this many blocks is of no help. A healthy one is 15 behind.
const GREATEST_LAG: u32 = 128;
const BLOCKS_AT_ONCE: usize = 16;
/// A limit that no list of cards can reach.
pub const ALL: usize = 50_000;

pub type Parameters = [(String, String)];

/// Whether a card query filters or sorts by prize.
pub fn is_about_prizes(parameters: &Parameters) -> bool {
    parameters.iter().any(|(name, value)| name.ends_with("prize") || value.ends_with("prize"))
}

/// The first `most` ids of one of the API's lists, or `None` if there is no API to ask.
pub async fn list(
    client: &Client,
    name: &str,
    parameters: &Parameters,
    most: usize,
) -> Option<IdList> {
    let listed = api(client)?.list(name, parameters, most.min(ALL)).await;
    listed.map_err(|error| give_up(client, error)).ok()
}

/// What these accounts call themselves. The contract emits names and does not store them, so only an
/// index has them.
pub async fn names(client: &Client, accounts: &[Address]) -> BTreeMap<Address, String> {
    let (Some(api), Ok(true)) = (api(client), client.game.can(Ability::Names).await) else {
        return BTreeMap::new();
    };
    api.names(accounts).await.map_err(|error| give_up(client, error)).unwrap_or_default()
}

/// An account's inbox with its `most` latest items, or `None` if there is no API to ask.
pub async fn inbox(client: &Client, account: Address, most: usize) -> Option<Inbox> {
    api(client)?.inbox(account, most).await.map_err(|error| give_up(client, error)).ok()?
}

/// The contests that may wait for an inbox's account at block `latest`: those in the inbox, and any
/// that has changed since.
pub async fn contests_in(client: &Client, inbox: &Inbox, latest: u32) -> Option<Vec<ContestId>> {
    let events = events_since(client, inbox.block, latest).await?;
    Some(events.iter().filter_map(Event::contest).chain(inbox.contests.clone()).collect())
}

fn api(client: &Client) -> Option<Api> {
    client.deployment.api().filter(|_| !client.has_api_failed.load(Ordering::Relaxed))
}

/// What the contract has emitted since the `indexed` block, up to its latest block with events.
/// Gives `None` if the index is too old for that, or for the node.
pub(super) async fn events_since(client: &Client, indexed: u32, latest: u32) -> Option<Vec<Event>> {
    let lag = latest.saturating_sub(indexed);
    if lag > GREATEST_LAG {
        give_up(client, format!("The game's API is {lag} blocks behind."));
        return None;
    }
    if lag == 0 {
        return Some(Vec::new());
    }
    let read = async {
        let range = client.game.chain().block_range(indexed, latest).await?;
        stream::iter(indexed + 1..=latest)
            .map(|number| range.block_log(client.game.address(), number))
            .buffered(BLOCKS_AT_ONCE)
            .try_collect::<Vec<_>>()
            .await
    };
    let behind = |_| give_up(client, "The node can't tell what the game's API has missed.");
    let records = read.await.map_err(behind).ok()?.into_iter().flat_map(|block| block.events);
    Some(records.map(|(_, event)| event).collect())
}

/// Ids among which are the first `most` that the API would list if it had reached block `latest`:
/// those that it lists now, and each that `changed` finds in a later event.
pub async fn candidates(
    client: &Client,
    name: &str,
    parameters: &Parameters,
    most: usize,
    latest: u32,
    changed: impl FnMut(&Event) -> Option<u32>,
) -> Option<Vec<u32>> {
    let mut listed = list(client, name, parameters, most).await?;
    let events = events_since(client, listed.block, latest).await?;
    let changed: Vec<_> = events.iter().filter_map(changed).collect();
    // Records that have changed may have left the list, and others then take their places.
    let leavers = listed.ids.iter().filter(|id| changed.contains(id)).count();
    if listed.ids.len() == most && leavers > 0 {
        listed.ids.extend(list(client, name, parameters, most + changed.len()).await?.ids);
    }
    Some([listed.ids, changed].concat())
}

fn give_up(client: &Client, reason: impl Display) {
    if !client.has_api_failed.swap(true, Ordering::Relaxed) {
        client.observer.warn(&format!("{reason} Reading the contract alone, which is slower."));
    }
}
