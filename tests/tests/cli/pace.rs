//! Commands on a chain whose blocks are final only later.

use crate::{
    duels,
    matches::two_decks,
    user::{User, get, text},
};
use anyhow::Result;
use chimera_client::{Deployment, Game, Hash, messages, now};
use chimera_rules::{
    Deck, Set,
    protocol::{Kind, TOKEN},
};
use chimera_tests::{Faults, Node, NodeOptions, Proxy, World, WorldOptions, eventually, ids};
use futures::future::try_join_all;
use nix::sys::signal::Signal;
use serde_json::json;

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
    mint.says("is sent. Waiting for a block, about 2s").await?;
    include(world).await?;
    mint.says("is included in block 2. Waiting for finality, about 30s").await?;
    node.drop_blocks_after(start).await?;
    mint.says("Block 2 was dropped").await?;
    let block = include(world).await?;
    node.finalize_block(block).await?;
    mint.says("is final, in block 4").await?;

    tokio::try_join!(include(world), async {
        Ok(game.signed_by(&world.settler).include_settlement(&world.beacon).await?)
    })?;
    assert_eq!(mint.next().await?["id"], 1);
    assert_eq!(game.read(messages::status()).await?.settled, 0, "the settlement is not final");
    assert_eq!(user.one("cards --as alice").await?["id"], 1);
    assert_eq!(user.one("request 1").await?["id"], 1);
    assert_eq!(game.read_best(messages::status()).await?.requests, 1);

    // A card that is not final can be offered at once.
    let mut open = user.start("duel open gabimon 1 --as alice")?;
    include(world).await?;
    assert_eq!(open.next().await?["status"], "open");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_opening_that_a_dropped_block_renumbers_is_printed_again_and_paid_for_once() -> Result<()>
{
    let mut world = World::fork_aware().await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.mint(&world.bob, Set::Gabimon, 1).await?;
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    let user =
        User::with(&Deployment { nodes: vec![proxy.url.clone()], ..world.deployment() }).await?;
    let start = world.chain().finalized_head().await?;
    world.node.pause_sealing(true).await?;
    let mut open = user.start("duel open gabimon 1 --stake 1 --as alice")?;
    include(&world).await?;
    assert_eq!(open.next().await?["id"], 1);
    assert_eq!(user.files("pending")?.len(), 1);

    // Her transaction is kept out of the new fork until bob's is in.
    proxy.faults.lock().unwrap().swallow = u32::MAX;
    world.node.drop_blocks_after(start).await?;
    open.says("was dropped").await?;
    world.node.restart().await?;
    world.open(&world.bob, &world.terms(Set::Gabimon, 0), &Deck::single(2)).await?;
    proxy.faults.lock().unwrap().swallow = 0;

    assert_eq!(open.next().await?["id"], 2);
    assert!(open.exit().await?.success() && open.log().contains("turned duel 1 into duel 2"));
    assert_eq!(world.contest(Kind::Duel.id(2)).await?.opener.account, world.alice.address());
    assert_eq!(world.game.read(messages::status()).await?.duels, 2);
    assert!(user.files("pending")?.is_empty());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_is_offered_accepted_resumed_and_played_before_any_of_it_is_final() -> Result<()> {
    let world @ World { node, .. } = &World::seeded().await?;
    let [first, second] = two_decks(world).await?.each_ref().map(ids);
    let (alice, bob) = (User::joined(world).await?, User::joined(world).await?);
    node.set_pace(300, 600_000).await?;
    let mut open = alice.start(&format!("match open {first} --might-cap none --bot --as alice"))?;
    assert_eq!(open.next().await?["id"], 1);
    let accept_until_asked = async || {
        let mut accept =
            bob.start_listening(&format!("match accept 1 {second} --play --as bob"))?;
        assert_eq!(accept.next().await?["status"], "playing");
        assert_eq!(accept.next_with("type", "choose").await?["side"], 1);
        anyhow::Ok(accept)
    };
    accept_until_asked().await?.end(Signal::SIGKILL).await?;
    let _accept = accept_until_asked().await?;
    assert_eq!(world.game.read(messages::match_count()).await?, 0);

    assert_eq!(bob.files("pending")?.len(), 1);
    node.finalize_block(world.chain().best_hash().await?).await?;
    eventually("the entry goes", async || Ok(bob.files("pending")?.is_empty().then_some(()))).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn at_the_hubs_pace_an_interrupted_acceptance_pays_once_and_sees_its_fight_before_finality()
-> Result<()> {
    let options = WorldOptions { settings: |it| it.delay = 60, ..WorldOptions::default() };
    let world @ World { game, .. } = &World::with(options).await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.mint(&world.bob, Set::Gabimon, 1).await?;
    let (alice, bob) = (User::joined(world).await?, User::joined(world).await?);
    let _keeper = alice.start("keeper --as ferdie")?;
    world.node.set_pace(2_000, 30_000).await?;

    let mut open = alice.start("duel open gabimon 1 --stake 1 --as alice")?;
    assert_eq!(open.next().await?["id"], 1);
    let line = "duel accept 1 auto --as bob";
    let mut accept = bob.start(line)?;
    accept.says("is included").await?;
    assert_eq!(game.read(messages::status()).await?.duels, 0, "the offer is not final");
    assert_eq!(accept.end(Signal::SIGINT).await?.code(), Some(130));

    let (fought, watched) = tokio::try_join!(bob.one(line), async {
        assert!(open.exit().await?.success());
        alice.one("duel watch --until-done --as alice").await
    })?;
    assert_eq!((&fought["status"], &fought["steps"]), (&json!("fought"), &watched["steps"]));
    let status = game.read(messages::status()).await?;
    assert_eq!((status.requests, status.settled), (3, 2), "the fight is not final");
    assert!(bob.files("pending")?.is_empty());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_slow_clock_stops_a_mint_but_never_an_older_games_reveal() -> Result<()> {
    let node = NodeOptions { frozen_at: Some(now() - 45), ..NodeOptions::default() };
    let world = World::with(WorldOptions { node, protocol: 2, ..WorldOptions::default() }).await?;
    let user = User::joined(&world).await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.mint(&world.bob, Set::Gabimon, 1).await?;
    let (id, secret) = duels::sealed(&world, Set::Gabimon, &Deck::single(1)).await?;
    duels::import(&user, &secret).await?;
    world.accept_sealed_duel(&world.bob, id, &Deck::single(2)).await?;

    world.node.set_pace(300, 1_000).await?;
    assert_eq!(user.refusal("mint gabimon --as alice").await?, "clock_lag");
    let mut reveal = user.start("duel reveal 1 --no-wait --as alice")?;
    assert_eq!(reveal.next().await?["request"], 3);
    assert!(reveal.log().contains("behind yours"), "{}", reveal.log());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_payment_into_a_stalled_queue_is_warned_of_or_settles_the_queue_first() -> Result<()> {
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
    world.node.advance_clock(3700).await?;
    assert!(!is_warned().await?);
    let status = world.game.read(messages::status()).await?;
    assert_eq!((status.requests, status.settled), (3, 2));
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
    first.says("is included").await?;
    first.end(Signal::SIGKILL).await?;
    assert!(dev.end(Signal::SIGINT).await?.success(), "{}", dev.log());
    let mut dev = user.start(DEV)?;
    dev.next().await?;
    user.one(sponsor).await?;
    assert_eq!(user.one("tournament").await?["pot"], (5 * TOKEN).to_string());
    assert!(dev.end(Signal::SIGINT).await?.success(), "{}", dev.log());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_game_that_is_deployed_at_the_hubs_pace_gets_the_hubs_delay() -> Result<()> {
    let (node, user) = (Node::start(NodeOptions::default()).await?, User::new()?);
    let deploy = format!("deploy --node {} --as alice", node.url());
    assert!(user.remarks(&format!("{deploy} --dry-run")).await?.contains("Delay          1s"));
    node.set_pace(2_000, 30_000).await?;
    let mut deploying = user.start(&deploy)?;
    deploying.says("Waiting for a finalized block").await?;
    node.set_pace(300, 300).await?;
    let contract = text(&deploying.next().await?["contract"]).parse()?;
    let game = Game::new(node.chain().clone(), contract);
    assert_eq!(game.settings().await?.delay, 60);
    assert_eq!(game.read(messages::beacon()).await?.period, 3);
    Ok(())
}
