//! Nodes that are pruned, upgraded, overloaded, gone, or on another chain.

use crate::support::{
    Action, Database, Follower, Proxy, assert_fresh, fresh_index, story, through,
};
use anyhow::Result;
use chimera_client::{Chain, Hash, messages};
use chimera_rules::Set;
use chimera_tests::{NodeOptions, Server, World, WorldOptions};
use serde_json::{Value, json};
use std::mem;
use tokio::sync::watch;

fn reads_storage_at(block: Hash) -> impl Fn(&str, &Value) -> bool {
    move |method, params| method == "state_getStorage" && params[1] == json!(block)
}

/// In the state of `blocks`, the runtime has a new version, in which the contracts' event has a new name.
fn upgrade(proxy: &Proxy, blocks: Vec<Hash>) {
    let upgraded = move |at: &Value| blocks.iter().any(|block| *at == json!(block));
    proxy.set(move |method, params| match method {
        "state_getRuntimeVersion" if upgraded(&params[0]) => {
            Action::Rewrite(|version| version["specVersion"] = json!(u32::MAX))
        }
        "state_call" if upgraded(&params[2]) && params[0] == "Metadata_metadata_at_version" => {
            Action::Rewrite(|metadata| {
                let [old, new] = ["ContractEmitted", "ContractRenamed"].map(hex::encode);
                *metadata = metadata.as_str().unwrap_or_default().replace(&old, &new).into();
            })
        }
        _ => Action::Forward,
    });
}

async fn metric(api: &Server, name: &str) -> Result<u32> {
    let text = reqwest::get(format!("{}/metrics", api.url)).await?.text().await?;
    Ok(text.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default().trim().parse()?)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_pruned_node_is_reported_and_the_cursor_stays() -> Result<()> {
    let node = NodeOptions { keep_states: Some(8), ..NodeOptions::default() };
    let world = World::with(WorldOptions { node, ..WorldOptions::default() }).await?;
    let database = Database::sqlite()?;
    let card = story::mint(&world, &world.alice, Set::Natomon, 1).await?[0];
    let indexed = fresh_index(&world, &database).await?;

    // Idle blocks need no old state.
    story::idle(&world, 20).await?;
    assert_eq!(fresh_index(&world, &database).await?, indexed);

    let before = database.everything().await?;
    story::give_away(&world, card).await?;
    story::idle(&world, 20).await?;
    let error = Follower::start(&database.location, world.deployment()).await?.refusal().await?;
    assert!(error.to_string().contains("archive node"), "{error}");
    assert_eq!(database.everything().await?, before);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_block_that_upgrades_the_runtime_is_read_with_its_parents() -> Result<()> {
    let world = World::start().await?;
    story::short(&world).await?;
    let last = world.chain().finalized_head().await?;
    let proxy = Proxy::start(world.node.url()).await?;
    // The first runtime that the indexer meets is then the old one, at an idle block.
    story::idle(&world, 1).await?;

    let (database, deployment) = (Database::sqlite()?, through(&world, &[&proxy.url]));
    upgrade(&proxy, vec![world.chain().block_hash(last.number - 1).await?]);
    let error = Follower::start(&database.location, deployment.clone()).await?.refusal().await?;
    assert_eq!(error.code(), "unreadable", "a block after the upgrade can't be read, nor skipped");

    upgrade(&proxy, vec![last.hash]);
    Follower::start(&database.location, deployment).await?.catch_up(&world).await?;
    assert_fresh(&world, &database).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_range_with_an_upgrade_reads_each_block_with_its_own_runtime() -> Result<()> {
    let world = World::start().await?;
    let (contract, after) = (world.game.address(), world.deployment().block);
    let mut hashes = Vec::new();
    for _ in 0..4 {
        let receipt =
            world.game.signed_by(&world.alice).send(messages::mint(Set::Natomon, 1)).await?;
        hashes.push(receipt.block.hash);
    }
    let proxy = Proxy::start(world.node.url()).await?;
    let chain = Chain::connect(&proxy.url).await?;
    upgrade(&proxy, hashes[1..].to_vec());

    let range = chain.block_range(after, after + 4).await?;
    let mut readable = Vec::new();
    for number in after + 1..=after + 4 {
        readable.push(range.block_log(contract, number).await?.link().is_some());
    }
    assert_eq!(readable, [true, true, false, false]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn rate_limits_and_oversized_replies_delay_blocks_and_skip_none() -> Result<()> {
    let (world, database) = (World::start().await?, Database::sqlite()?);
    let cards = story::short(&world).await?;
    let proxy = Proxy::start(world.node.url()).await?;

    // After every 12 requests, it turns down the next 3.
    let mut requests = 0..;
    let over_limit = move |_: &str, _: &Value| requests.next().is_some_and(|n| n % 15 >= 12);
    let limited = proxy.on(over_limit, || Action::Refuse(-32999, "RPC rate limit exceeded"));
    let mut follower = Follower::start(&database.location, through(&world, &[&proxy.url])).await?;
    follower.catch_up(&world).await?;
    follower.stop().await?;
    assert!(*limited.borrow() > 0);

    let withheld_by_the_node = || Action::Refuse(-32008, "Response is too big");
    let too_big_for_the_client = || Action::Rewrite(|events| *events = "0".repeat(16 << 20).into());
    for (card, oversized) in cards.into_iter().zip([withheld_by_the_node, too_big_for_the_client]) {
        story::give_away(&world, card).await?;
        let block = world.chain().finalized_head().await?;
        story::idle(&world, 1).await?;
        let mut tries = proxy.on(reads_storage_at(block.hash), oversized);
        let mut follower =
            Follower::start(&database.location, through(&world, &[&proxy.url])).await?;
        let api = follower.serve(&world).await?;
        tries.wait_for(|&tries| tries >= 3).await?;
        assert!(follower.store.position().block < block.number);
        assert!(metric(&api, "chimera_rpc_errors_total").await? > 0);
        assert_eq!(metric(&api, "chimera_ready").await?, 0);

        proxy.set(|_, _| Action::Forward);
        follower.catch_up(&world).await?;
        assert_eq!(metric(&api, "chimera_indexed_block").await?, block.number + 1);
        follower.stop().await?;
    }
    assert_fresh(&world, &database).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_fails_over_to_a_node_that_works() -> Result<()> {
    let (world, database) = (World::start().await?, Database::sqlite()?);
    let cards = story::short(&world).await?;
    let start = async || Proxy::start(world.node.url()).await;
    let (stranger, pruned, first, second) =
        (start().await?, start().await?, start().await?, start().await?);
    stranger.on(|_, _| true, || Action::Rewrite(|genesis| *genesis = json!(Hash([9; 32]))));
    pruned.on(
        |method, _| method == "state_getStorage",
        || Action::Refuse(4003, "State already discarded"),
    );
    let spare_requests = second.on(|_, _| true, || Action::Forward);

    let deployment = through(&world, &[&stranger.url, &pruned.url, &first.url, &second.url]);
    let mut follower = Follower::start(&database.location, deployment).await?;
    follower.catch_up(&world).await?;
    assert_eq!(*spare_requests.borrow(), 0);
    first.set(|_, _| Action::Cut);
    story::give_away(&world, cards[0]).await?;
    follower.catch_up(&world).await?;
    assert!(*spare_requests.borrow() > 0);
    follower.stop().await?;
    assert_fresh(&world, &database).await?;

    let alone = Follower::start(&database.location, through(&world, &[&stranger.url])).await?;
    assert_eq!(alone.refusal().await?.code(), "wrong_chain");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_chain_that_was_made_again_is_refused() -> Result<()> {
    let (old, database) = (World::start().await?, Database::sqlite()?);
    story::mint(&old, &old.alice, Set::Natomon, 1).await?;
    fresh_index(&old, &database).await?;
    let before = database.everything().await?;

    let new = World::start().await?;
    story::mint(&new, &new.bob, Set::Gabimon, 2).await?;
    let error = Follower::start(&database.location, new.deployment()).await?.refusal().await?;
    assert_eq!(error.code(), "chain_reset");
    assert_eq!(database.everything().await?, before);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn catching_up_skips_idle_blocks() -> Result<()> {
    let (world, database) = (World::start().await?, Database::sqlite()?);
    for card in story::mint(&world, &world.alice, Set::Natomon, 3).await? {
        story::idle(&world, 40).await?;
        story::give_away(&world, card).await?;
    }
    let proxy = Proxy::start(world.node.url()).await?;
    let requests = proxy.on(|_, _| true, || Action::Forward);
    Follower::start(&database.location, through(&world, &[&proxy.url]))
        .await?
        .catch_up(&world)
        .await?;
    // Reading every block would take over 120.
    assert!(*requests.borrow() < 80, "{} requests", *requests.borrow());
    assert_eq!(database.rows("SELECT number FROM blocks").await?.len(), 6);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn busy_blocks_are_fetched_in_parts_at_once_and_written_in_order() -> Result<()> {
    let (world, live, late) = (World::start().await?, Database::sqlite()?, Database::sqlite()?);
    let mut follower = Follower::start(&live.location, world.deployment()).await?;
    let card = story::mint(&world, &world.alice, Set::Gabimon, 1).await?[0];
    let mut hashes = Vec::new();
    for price in 1..=90 {
        let receipt =
            world.game.signed_by(&world.alice).send(messages::offer(card, Some(price))).await?;
        hashes.push(receipt.block.hash);
    }
    follower.catch_up(&world).await?;

    // One part is walked backwards, so a step forwards is a change of part.
    let (mut latest, (turns, changes)) = (0, watch::channel(0));
    let mut is_first = true;
    let proxy = Proxy::start(world.node.url()).await?;
    proxy.set(move |method, params| {
        let block = hashes.iter().position(|&hash| reads_storage_at(hash)(method, params));
        if block.is_some_and(|block| block > mem::replace(&mut latest, block)) {
            turns.send_modify(|turns| *turns += 1);
        }
        // A node that has refused anything gets no sweeps.
        match method == "chain_getFinalizedHead" && mem::take(&mut is_first) {
            true => Action::Refuse(-32999, "RPC rate limit exceeded"),
            false => Action::Forward,
        }
    });
    Follower::start(&late.location, through(&world, &[&proxy.url])).await?.catch_up(&world).await?;
    assert!((16..80).contains(&*changes.borrow()), "parts took {} turns", *changes.borrow());
    assert_eq!(late.tables().await?, live.tables().await?);
    assert_eq!(late.rows("SELECT CAST(price AS INTEGER) FROM cards").await?, ["90"]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn busy_blocks_are_swept_until_the_chain_goes_quiet() -> Result<()> {
    let (world, live, late) = (World::start().await?, Database::sqlite()?, Database::sqlite()?);
    let mut follower = Follower::start(&live.location, world.deployment()).await?;
    let card = story::mint(&world, &world.alice, Set::Gabimon, 1).await?[0];
    for price in 1..=8 {
        world.game.signed_by(&world.alice).send(messages::offer(card, Some(price))).await?;
    }
    story::idle(&world, 1).await?;
    let first_idle = world.chain().finalized_head().await?.hash;
    // Sweeping all of these would take more requests than are allowed below.
    story::idle(&world, 150).await?;
    story::give_away(&world, card).await?;
    follower.catch_up(&world).await?;

    let proxy = Proxy::start(world.node.url()).await?;
    let (counter, counts) = watch::channel((0, false));
    proxy.set(move |method, params| {
        counter.send_modify(|(requests, has_swept)| {
            *requests += 1;
            *has_swept |= reads_storage_at(first_idle)(method, params);
        });
        Action::Forward
    });
    Follower::start(&late.location, through(&world, &[&proxy.url])).await?.catch_up(&world).await?;
    let (requests, has_swept) = *counts.borrow();
    assert!(has_swept && requests < 120, "{requests} requests");
    assert_eq!(late.tables().await?, live.tables().await?);
    Ok(())
}
