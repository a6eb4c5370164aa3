//! The deployment's API, as a guide to what is worth reading from the contract.
//!
//! Nothing that it says is paid for, and only accounts' names are shown. So if it is down, stale or
//! wrong, a command is only slower.

use crate::online::Online;
use chimera_client::{Api, Listed};
use chimera_play::{Ability, Event};
use chimera_rules::protocol::Address;
use futures::{StreamExt, TryStreamExt, stream};
use std::{collections::BTreeMap, fmt::Display, sync::atomic::Ordering};

/// An index that is further behind than this many blocks is of no help. A healthy one is 15 behind.
const GREATEST_LAG: u32 = 128;
const BLOCKS_AT_ONCE: usize = 16;
/// More than there can be cards.
pub const ALL: usize = 50_000;

pub type Parameters = [(String, String)];

/// Whether a card query filters or sorts by prize.
pub fn is_about_prizes(parameters: &Parameters) -> bool {
    parameters.iter().any(|(name, value)| name.ends_with("prize") || value.ends_with("prize"))
}

/// The first `most` ids of one of the API's lists, or `None` if there is no API to ask.
pub async fn list(
    online: &Online<'_>,
    name: &str,
    parameters: &Parameters,
    most: usize,
) -> Option<Listed> {
    let listed = api(online)?.list(name, parameters, most.min(ALL)).await;
    listed.map_err(|error| give_up(online, error)).ok()
}

/// What these accounts call themselves. Only the index keeps that.
pub async fn names(online: &Online<'_>, accounts: &[Address]) -> BTreeMap<Address, String> {
    let (Some(api), Ok(true)) = (api(online), online.game.can(Ability::Names).await) else {
        return BTreeMap::new();
    };
    api.names(accounts).await.map_err(|error| give_up(online, error)).unwrap_or_default()
}

fn api(online: &Online<'_>) -> Option<Api> {
    online.deployment.api().filter(|_| !online.api_has_failed.load(Ordering::Relaxed))
}

/// What the contract has emitted since a list was made, up to its latest block with events.
/// It is `None` if the list is too old for that, or for the node.
pub async fn events_since(online: &Online<'_>, listed: &Listed, latest: u32) -> Option<Vec<Event>> {
    let lag = latest.saturating_sub(listed.block);
    if lag > GREATEST_LAG {
        give_up(online, format!("The game's API is {lag} blocks behind."));
        return None;
    }
    if lag == 0 {
        return Some(Vec::new());
    }
    let read = async {
        let range = online.game.chain().block_range(listed.block, latest).await?;
        stream::iter(listed.block + 1..=latest)
            .map(|number| range.block_log(online.game.address(), number))
            .buffered(BLOCKS_AT_ONCE)
            .try_collect::<Vec<_>>()
            .await
    };
    let behind = |_| give_up(online, "The node can't tell what the game's API has missed.");
    let records = read.await.map_err(behind).ok()?.into_iter().flat_map(|block| block.events);
    Some(records.map(|(_, event)| event).collect())
}

/// Ids that include the first `most` of a list as it would be now: the API's, and every one that
/// `changed` names in a later event.
pub async fn candidates(
    online: &Online<'_>,
    name: &str,
    parameters: &Parameters,
    most: usize,
    latest: u32,
    changed: impl FnMut(&Event) -> Option<u32>,
) -> Option<Vec<u32>> {
    let mut listed = list(online, name, parameters, most).await?;
    let events = events_since(online, &listed, latest).await?;
    let changed: Vec<_> = events.iter().filter_map(changed).collect();
    // Those that have changed may have left the list, and others then take their places.
    let leavers = listed.ids.iter().filter(|id| changed.contains(id)).count();
    if listed.ids.len() == most && leavers > 0 {
        listed.ids.extend(list(online, name, parameters, most + changed.len()).await?.ids);
    }
    Some([listed.ids, changed].concat())
}

fn give_up(online: &Online<'_>, reason: impl Display) {
    if !online.api_has_failed.swap(true, Ordering::Relaxed) {
        online.app.out.warn(format!("{reason} Reading the contract alone, which is slower."));
    }
}
