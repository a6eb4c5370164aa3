//! What catch-up is compared with: reading every block's events, and doing nothing with them.

use anyhow::{Context, Result};
use chimera_client::{Chain, Hash};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::json;
use std::ops::RangeInclusive;
use subxt::{OnlineClient, SubstrateConfig};

/// The storage key of `System.Events`.
const EVENTS: &str = "0x26aa394eea5630e07c48ae0c9558cef780d41e5e16056765bc8461851072c9d7";
const BLOCKS_AT_ONCE: usize = 32;

/// Asks for each block's hash and events, many at once, and decodes nothing. It gives how many
/// blocks' events name `contract`, which is hex.
pub async fn concurrently(
    chain: &Chain,
    blocks: RangeInclusive<u32>,
    contract: &str,
) -> Result<u32> {
    let names_contract = async |number| {
        let hash: Hash = chain.rpc("chain_getBlockHash", json!([number])).await?;
        let events: Option<String> = chain.rpc("state_getStorage", json!([EVENTS, hash])).await?;
        anyhow::Ok(events.context("a block has no events")?.contains(contract))
    };
    let answers = stream::iter(blocks).map(names_contract).buffer_unordered(BLOCKS_AT_ONCE);
    answers.try_fold(0, async |count, named| Ok(count + u32::from(named))).await
}

/// The loop that subxt's own examples suggest. It gives how many events contracts emitted.
pub async fn one_by_one(
    client: &OnlineClient<SubstrateConfig>,
    blocks: RangeInclusive<u32>,
) -> Result<u32> {
    let mut emitted = 0;
    for number in blocks {
        let events = client.at_block(number).await?.events().fetch().await?;
        for event in events.iter() {
            emitted += u32::from(event?.event_name() == "ContractEmitted");
        }
    }
    Ok(emitted)
}
