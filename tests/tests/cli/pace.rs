//! Commands on a chain whose blocks are final only later.

use crate::user::{Running, User, get, text};
use anyhow::Result;
use chimera_client::{Hash, messages, now};
use chimera_rules::{Deck, Set, protocol::TOKEN};
use chimera_tests::{NodeOptions, World, WorldOptions, eventually};
use futures::future::try_join_all;
use nix::sys::signal::Signal;
use serde_json::json;

async fn says(command: &Running, words: &str) -> Result<()> {
    eventually(words, async || Ok(command.log().contains(words).then_some(()))).await
}

/// Puts the next transaction in a block that is not final.
async fn include(world: &World) -> Result<Hash> {
    world.node.pending(1).await?;
    world.node.create_block(false).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_mint_tells_each_stage_and_waits_for_finality_only_once() -> Result<()> {
    let world @ World { node, game, .. } = &World::fork_aware().await?;
    let user = User::joined(world).await?;
    let start = node.chain().finalized_head().await?;
    node.pause_sealing(true).await?;
    node.set_pace(2_000, 30_000).await?;

    let mut mint = user.start("mint gabimon --as alice")?;
    says(&mint, "is sent. Waiting for a block, about 2s").await?;
    include(world).await?;
    says(&mint, "is included in block 2. Waiting for finality, about 30s").await?;
    node.drop_blocks_after(start).await?;
    says(&mint, "Block 2 was dropped").await?;
    let block = include(world).await?;
    node.finalize_block(block).await?;
    says(&mint, "is final, in block 4").await?;

    tokio::try_join!(include(world), async {
        Ok(game.signed_by(&world.settler).include_settlement(&world.beacon).await?)
    })?;
    assert_eq!(mint.next().await?["id"], 1);
    assert_eq!(game.read(messages::status()).await?.settled, 0, "the settlement is not final");
    assert_eq!(user.one("cards --as alice").await?["id"], 1);
    assert_eq!(user.one("request 1").await?["id"], 1);
    assert_eq!(game.read_best(messages::status()).await?.requests, 1);

    // If that block were dropped, a duel opened now could come before its card, and be forfeit.
    let mut open = user.start("duel open gabimon 1 --as alice")?;
    says(&open, "Your newest cards are not final yet").await?;
    assert!(node.pending(0).await?.is_empty());
    node.create_block(true).await?;
    node.finalize_block(include(world).await?).await?;
    assert_eq!(open.next().await?["status"], "open");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_slow_clock_stops_a_mint_but_never_a_reveal() -> Result<()> {
    let node = NodeOptions { frozen_at: Some(now() - 45), ..NodeOptions::default() };
    let world = World::with(WorldOptions { node, ..WorldOptions::default() }).await?;
    let user = User::joined(&world).await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.mint(&world.bob, Set::Gabimon, 1).await?;
    user.one("duel open gabimon 1 --stake 1 --as alice").await?;
    world
        .game
        .signed_by(&world.bob)
        .send(messages::accept_duel(1, &Deck::single(2), TOKEN))
        .await?;

    world.node.set_pace(300, 1_000).await?;
    assert_eq!(user.refusal("mint gabimon --as alice").await?, "clock_lag");
    let mut reveal = user.start("duel reveal 1 --no-wait --as alice")?;
    assert_eq!(reveal.next().await?["request"], 3);
    assert!(reveal.log().contains("behind yours"), "{}", reveal.log());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_payment_into_a_stalled_queue_is_warned_of() -> Result<()> {
    let world = World::start().await?;
    let user = User::joined(&world).await?;
    let is_warned = async || {
        let mut mint = user.start("mint gabimon --no-wait --as alice")?;
        assert!(mint.exit().await?.success());
        anyhow::Ok(mint.log().contains("overdue: no keeper runs"))
    };
    assert!(!is_warned().await?);
    world.node.advance_clock(600).await?;
    assert!(is_warned().await?);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_crowd_is_served_by_a_keeper_under_late_finality() -> Result<()> {
    let world = World::start().await?;
    let user = User::joined(&world).await?;
    world.node.set_pace(500, 3_000).await?;
    let mut keeper = user.start("keeper --as ferdie --port 0")?;
    let health = format!("{}/health", text(&keeper.next().await?["url"]));

    // Each round is a second long, so these fall into several.
    let mint = async |(turn, name): (u64, &str)| {
        tokio::time::sleep(std::time::Duration::from_secs(turn)).await;
        user.one(&format!("mint elemental --as {name}")).await
    };
    let names = ["alice", "bob", "charlie", "dave", "alice", "bob"];
    let cards = try_join_all((0..).zip(names).map(mint)).await?;
    let mut ids: Vec<_> = cards.iter().map(|card| card["id"].as_u64()).collect();
    ids.sort();
    assert_eq!(ids, [1, 2, 3, 4, 5, 6].map(Some));
    for request in 1..=6 {
        let settlement = world.game.certain_settlement(request).await?;
        assert_eq!(settlement.map(|found| found.settler), Some(world.settler.address()));
    }
    assert_eq!(get(health).await?, json!({ "status": "ok", "problems": [], "warnings": [] }));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn dev_at_the_hubs_pace_makes_a_slow_game_and_keeps_what_was_not_final() -> Result<()> {
    const DEV: &str = "dev --pace hub --empty --port 0 --rpc-port 0";
    let user = User::new()?;
    let mut dev = user.start(DEV)?;
    let site = text(&dev.next().await?["site"]).to_owned();
    let status = get(format!("{site}/play/status")).await?;
    assert_eq!(status["pace"], json!({ "inclusion": 2.0, "finality": 30.0 }));
    assert_eq!(get(format!("{site}/v1/deployment")).await?["settings"]["delay"], 60);
    assert_eq!(user.one("beacon").await?["period"], 3);

    let sponsor = "tournament sponsor 5 --as alice";
    let mut first = user.start(sponsor)?;
    says(&first, "is included").await?;
    first.end(Signal::SIGKILL).await?;
    assert!(dev.end(Signal::SIGINT).await?.success(), "{}", dev.log());
    let mut dev = user.start(DEV)?;
    dev.next().await?;
    user.one(sponsor).await?;
    assert_eq!(user.one("tournament").await?["pot"], (5 * TOKEN).to_string());
    assert!(dev.end(Signal::SIGINT).await?.success(), "{}", dev.log());
    Ok(())
}
