//! How long news takes, from a block's finality to its event on `/v1/events`.

use crate::{
    fixtures::database::Database,
    program::{Service, http_client},
    samples::{Samples, milliseconds_since},
    table::Table,
};
use anyhow::{Context, Result, bail};
use chimera_client::{Hash, messages};
use chimera_rules::protocol::TOKEN;
use chimera_tests::World;
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use subxt::rpcs::{RpcClient, client::RpcParams};
use tokio::time::timeout;

const BLOCKS: u32 = 200;
const PATIENCE: Duration = Duration::from_secs(30);

pub async fn run(scale: u32) -> Result<Table> {
    let world = World::start().await?;
    world.node.pause_sealing(true).await?;
    let blocks = BLOCKS.div_ceil(scale);
    let (database, deployment) = (Database::absent()?, world.deployment());
    let indexer = Service::index(&deployment, &database.path).await?;
    let [node, together] = measure(&world, &indexer.url, blocks).await?;
    let server = Service::serve(&deployment, &database.path, "warn").await?;
    let [_, apart] = measure(&world, &server.url, blocks).await?;

    let mut table = Table::default();
    for (work, samples) in [
        ("The node's own notification", node),
        ("`/v1/events` of `chimera index`", together),
        ("`/v1/events` of a separate `chimera serve`", apart),
    ] {
        let (p50, p99) = (samples.median(), samples.percentile(99));
        table.report(work, format!("p50 {p50:.1} ms, p99 {p99:.1} ms"));
    }
    Ok(table)
}

/// Milliseconds from asking the node to finalize a block until it says so, and until the API does.
async fn measure(world: &World, url: &str, blocks: u32) -> Result<[Samples; 2]> {
    let events = http_client()?.get(format!("{url}/v1/events?type=sponsored")).send().await?;
    let mut events = events.error_for_status()?;

    let node = RpcClient::from_insecure_url(world.node.url()).await?;
    let (method, cancel) = ("chain_subscribeFinalizedHeads", "chain_unsubscribeFinalizedHeads");
    let mut heads = node.subscribe::<Value>(method, RpcParams::new(), cancel).await?;
    heads.next().await.context("the node did not name its head")??;

    let (mut notified, mut streamed) = (Samples::default(), Samples::default());
    for _ in 0..blocks {
        let block = unfinalized_block(world).await?;
        let start = Instant::now();
        let notification = async {
            heads.next().await.context("the node hung up")??;
            Ok(milliseconds_since(start))
        };
        let event = async {
            next_event(&mut events).await?;
            Ok(milliseconds_since(start))
        };
        let all = async { tokio::try_join!(world.node.finalize_block(block), notification, event) };
        let ((), notification, event) = timeout(PATIENCE, all).await.context("no event came")??;
        notified.push(notification);
        streamed.push(event);
    }
    Ok([notified, streamed])
}

/// The block's one transaction is sent bare, so that no client competes with the indexer for the news.
async fn unfinalized_block(world: &World) -> Result<Hash> {
    let World { game, alice, .. } = world;
    let prepared = game.prepare(alice.account(), messages::sponsor(TOKEN)).await?;
    let signed = json!(game.signed_by(alice).sign(&prepared).await?);
    world.chain().rpc::<Hash>("author_submitExtrinsic", json!([signed["extrinsic"]])).await?;
    world.node.create_block(false).await
}

async fn next_event(stream: &mut reqwest::Response) -> Result<()> {
    let mut text = String::new();
    while let Some(chunk) = stream.chunk().await? {
        text += &String::from_utf8_lossy(&chunk);
        if text.contains("sponsored") && text.ends_with("\n\n") {
            return Ok(());
        }
    }
    bail!("the event stream ended")
}
