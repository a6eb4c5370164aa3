//! What commands ask of their nodes, and which of them they believe.

use crate::user::User;
use anyhow::Result;
use chimera_client::{Deployment, messages};
use chimera_rules::Set;
use chimera_tests::{Faults, Outage, Proxy, World};
use std::time::Duration;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn commands_that_only_read_pass_over_a_frozen_node() -> Result<()> {
    let world = World::start().await?;
    let first = Proxy::start(world.node.url(), Faults::default()).await?;
    let nodes = vec![first.url.clone(), world.node.url()];
    let user = User::with(&Deployment { nodes, ..world.deployment() }).await?;
    first.suffer(Outage::Frozen(world.chain().tips().await?));
    world.mint(&world.alice, Set::Gabimon, 2).await?;

    assert_eq!(user.json("cards --as alice").await?.len(), 2);
    let latest = world.chain().finalized_head().await?.number;
    assert_eq!(user.one("index --once").await?["block"], latest);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_idle_host_makes_at_most_four_calls_a_second_at_the_hubs_pace() -> Result<()> {
    count_an_idle_hosts_calls(World::start().await?, "--house alice").await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_idle_host_makes_no_more_calls_on_protocol_1() -> Result<()> {
    count_an_idle_hosts_calls(World::on_protocol(1).await?, "").await
}

async fn count_an_idle_hosts_calls(world: World, house: &str) -> Result<()> {
    const SECONDS_A_BLOCK: u32 = 2;
    const BLOCKS_COUNTED: u32 = 12;
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    let user =
        User::with(&Deployment { nodes: vec![proxy.url.clone()], ..world.deployment() }).await?;
    world.mint(&world.alice, Set::Natomon, 20).await?;
    let mut host = user.start(&format!("host --as ferdie --port 0 --faucet bob {house}"))?;
    host.next().await?;
    // The house names itself, opens a match and takes a seat, and then has nothing to do. It has no
    // Elementals for the other ladder.
    chimera_tests::eventually("the house has its offer", async || {
        Ok((house.is_empty() || world.game.read(messages::match_count()).await? == 1).then_some(()))
    })
    .await?;

    if !house.is_empty() {
        let is_seated =
            async || Ok(world.game.read_best(messages::ladder(Set::Natomon)).await?.pop());
        chimera_tests::eventually("the house has its seat", is_seated).await?;
    }

    world.node.set_pace((SECONDS_A_BLOCK * 1000).into(), 30_000).await?;
    let finalized_after = |block| world.chain().finalized_after(block, Duration::from_secs(120));
    let first = finalized_after(world.chain().tips().await?.best.number + 1).await?;
    proxy.take_requests();
    let blocks = finalized_after(first + BLOCKS_COUNTED - 1).await? - first;
    let calls = proxy.take_requests();
    let methods = Vec::from_iter(calls.iter().map(|call| call["method"].as_str()));
    println!("{} calls in {blocks} blocks", calls.len());
    assert!(
        blocks >= BLOCKS_COUNTED && calls.len() as u32 <= 4 * SECONDS_A_BLOCK * blocks,
        "{methods:?}"
    );
    Ok(())
}
