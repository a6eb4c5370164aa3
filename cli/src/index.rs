//! The deployment's API, as a guide to what is worth reading from the contract.
//!
//! Nothing that it says is shown or paid for. So if it is down, stale or wrong, a command is only slower.

use crate::online::Online;
use anyhow::Result;
use chimera_client::{ContractEvent, Listed};
use futures::{StreamExt, TryStreamExt, stream};
use std::{fmt::Display, sync::atomic::Ordering};

/// An index that is further behind than this many blocks is of no help. A healthy one is 15 behind.
const GREATEST_LAG: u32 = 128;
const BLOCKS_AT_ONCE: usize = 16;
/// More than there can be cards.
pub const ALL: usize = 50_000;

pub type Parameters = [(String, String)];

/// The first `most` ids of one of the API's lists, or `None` if there is no API to ask.
pub async fn list(
    online: &Online<'_>,
    name: &str,
    parameters: &Parameters,
    most: usize,
) -> Option<Listed> {
    let api = online.deployment.api().filter(|_| !online.api_has_failed.load(Ordering::Relaxed))?;
    api.list(name, parameters, most.min(ALL)).await.map_err(|error| give_up(online, error)).ok()
}

/// What the contract has emitted since a list was made, up to its latest block with events.
/// It is `None` if the list is too old for that.
pub async fn events_since(
    online: &Online<'_>,
    listed: &Listed,
    latest: u32,
) -> Result<Option<Vec<ContractEvent>>> {
    let lag = latest.saturating_sub(listed.block);
    if lag > GREATEST_LAG {
        give_up(online, format!("The game's API is {lag} blocks behind."));
        return Ok(None);
    }
    if lag == 0 {
        return Ok(Some(Vec::new()));
    }
    let stretch = online.game.chain().stretch(listed.block, latest).await?;
    let blocks: Vec<_> = stream::iter(listed.block + 1..=latest)
        .map(|number| stretch.block_events(online.game.address(), number))
        .buffered(BLOCKS_AT_ONCE)
        .try_collect()
        .await?;
    let records = blocks.into_iter().flat_map(|block| block.events);
    Ok(Some(records.map(|record| record.event).collect()))
}

/// Ids that include the first `most` of a list as it would be now: the API's, and every one that
/// `changed` names in a later event.
pub async fn candidates(
    online: &Online<'_>,
    name: &str,
    parameters: &Parameters,
    most: usize,
    latest: u32,
    changed: impl Fn(&ContractEvent) -> Option<u32>,
) -> Result<Option<Vec<u32>>> {
    let Some(mut listed) = list(online, name, parameters, most).await else { return Ok(None) };
    let Some(events) = events_since(online, &listed, latest).await? else { return Ok(None) };
    let changed: Vec<_> = events.iter().filter_map(changed).collect();
    // Those that have changed may have left the list, and others then take their places.
    let leavers = listed.ids.iter().filter(|id| changed.contains(id)).count();
    if listed.ids.len() == most && leavers > 0 {
        let Some(longer) = list(online, name, parameters, most + changed.len()).await else {
            return Ok(None);
        };
        listed.ids.extend(longer.ids);
    }
    Ok(Some([listed.ids, changed].concat()))
}

fn give_up(online: &Online<'_>, reason: impl Display) {
    if !online.api_has_failed.swap(true, Ordering::Relaxed) {
        online.app.out.warn(format!("{reason} Reading the contract alone, which is slower."));
    }
}
