//! Nodes that freeze, throttle or fall silent, with another to turn to or with none.

use crate::{keeping_pace::settled_at_best, running::Running};
use anyhow::Result;
use chimera_client::{Error, messages};
use chimera_rules::Set;
use chimera_tests::{Faults, Outage, Proxy, World, eventually};
use futures::future::try_join_all;
use serde_json::json;

async fn proxy(world: &World) -> Result<Proxy> {
    Proxy::start(world.node.url(), Faults::default()).await
}

async fn outages(world: &World) -> Result<[Outage; 3]> {
    Ok([Outage::Frozen(world.chain().tips().await?), Outage::Throttled, Outage::Silent])
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_new_connection_takes_the_first_node_that_is_well() -> Result<()> {
    let world = &World::start().await?;
    let outages = outages(world).await?;
    world.mint(&world.alice, Set::Natomon, 1).await?;
    let (first, second) = (proxy(world).await?, world.node.url());
    assert_eq!(world.through(&[&first.url, &second]).await?.chain().url().await, first.url);
    for outage in outages {
        first.suffer(outage);
        let game = world.through(&[&first.url, &second]).await?;
        assert_eq!(game.read(messages::status()).await?.cards, 1, "{outage:?}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_player_and_a_keeper_leave_a_node_that_fails_under_them() -> Result<()> {
    let outlast = async |kind: usize| {
        let world = &World::start().await?;
        let first = proxy(world).await?;
        let connect = async || world.through(&[&first.url, &world.node.url()]).await;
        let (players, keepers) = (connect().await?, connect().await?);
        let keeper = Running::start(&keepers, &world.settler, &[&world.relay]).await?;
        keeper.health_becomes(200, "status", json!("ok")).await?;

        first.suffer(outages(world).await?[kind]);
        world.node.set_pace(500, 1_000).await?;
        assert_eq!(
            players.signed_by(&world.alice).send(messages::mint(Set::Natomon, 1)).await?.value,
            1
        );
        settled_at_best(world, 1).await?;
        for game in [players, keepers] {
            assert_eq!(game.chain().url().await, world.node.url());
        }
        keeper.health_becomes(200, "status", json!("ok")).await?;
        keeper.stop().await
    };
    try_join_all((0..3).map(outlast)).await.map(drop)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn with_no_other_node_a_read_waits_out_a_rate_limit_and_a_standstill_is_reported()
-> Result<()> {
    let world = &World::start().await?;
    let only = proxy(world).await?;
    let game = world.through(&[&only.url]).await?;
    only.suffer(Outage::Throttled);
    let refused = game.read(messages::status()).await;
    assert!(matches!(refused, Err(Error::Rpc { code: -32999, .. })), "{refused:?}");

    only.take_requests();
    let relent = eventually("it has been refused", async || {
        let mut faults = only.faults.lock().unwrap();
        Ok((!faults.requests.is_empty()).then(|| faults.outage = None))
    });
    tokio::try_join!(async { Ok(game.read(messages::status()).await?) }, relent)?;

    only.suffer(Outage::Frozen(world.chain().tips().await?));
    world.node.set_pace(500, 1_000).await?;
    let keeper = Running::start(&game, &world.settler, &[&world.relay]).await?;
    keeper
        .health_becomes(503, "problems", json!([{ "job": "blocks", "code": "standstill" }]))
        .await?;
    only.faults.lock().unwrap().outage = None;
    keeper.health_becomes(200, "status", json!("ok")).await?;
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_node_that_blocks_a_method_or_loses_transactions_is_left() -> Result<()> {
    let world = &World::start().await?;
    world.node.set_pace(300, 300).await?;
    let blocking = |method| Faults { outage: Some(Outage::Blocking(method)), ..Faults::default() };
    let losing = Faults { swallow: u32::MAX, ..Faults::default() };
    for faults in [blocking("system_accountNextIndex"), blocking("author_submitExtrinsic"), losing]
    {
        let first = Proxy::start(world.node.url(), faults).await?;
        let game = world.through(&[&first.url, &world.node.url()]).await?;
        game.signed_by(&world.alice).send(messages::mint(Set::Natomon, 1)).await?;
    }
    assert_eq!(world.game.read(messages::status()).await?.requests, 3);
    Ok(())
}
