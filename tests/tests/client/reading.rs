use anyhow::Result;
use chimera_client::{Chain, Error, Game, messages};
use chimera_play::Event;
use chimera_rules::{Deck, Set, Sha2, duel, protocol::Address};
use chimera_tests::{Faults, NodeOptions, Proxy, World, WorldOptions, eventually};
use futures::TryStreamExt;
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn cards_lineups_and_settlements_are_read_without_an_indexer() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::start().await?;
    let mut minted = world.mint(bob, Set::Elemental, 1).await?;
    let early = world.chain().finalized_head().await?;
    for _ in 0..7 {
        game.signed_by(alice).send(messages::mint(Set::Elemental, 20)).await?;
    }
    assert_eq!(game.settlement(2).await?, None);
    world.settle_all().await?;
    for request in 2..=8 {
        minted.extend(game.settlement(request).await?.unwrap().minted());
    }
    assert_eq!(game.settlement(9).await, Err(Error::NoSuchRequest(9)));

    let ledger: Vec<_> =
        world.cards().await?.into_iter().map(|(id, record)| (id, record.card)).collect();
    assert_eq!((ledger.len(), &ledger), (141, &minted), "more than a page");
    assert_eq!(world.cards_at(early.hash).await?.len(), 1);
    assert_eq!(game.card(142).await.unwrap_err().code(), "no_such_card");

    let (first, second) = (Deck::single(141), Deck::single(1));
    let lineups = [game.lineup(&first).await?, game.lineup(&second).await?];
    let played = world.play_duel(Set::Elemental, (alice, &first), (bob, &second), 0).await?;
    assert_eq!(played.lineups, lineups);
    assert_eq!(played.outcome, duel::<Sha2, _>(lineups.each_ref(), played.seed, &mut ()));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_waiting_client_settles_by_itself_only_once_its_request_is_overdue() -> Result<()> {
    let world = World::seeded().await?;
    let request =
        world.game.signed_by(&world.alice).send(messages::mint(Set::Natomon, 2)).await?.value;
    world.node.advance_clock(30).await?;
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    let game = Game::new(Chain::connect(&proxy.url).await?, world.game.address());
    let (alice, relays) = (world.alice.clone(), world.deployment().relays());
    let waiting =
        tokio::spawn(async move { game.signed_by(&alice).wait_for(request, &relays).await });

    // Each look reads the request once, and settling reads it once more before it sends. So by
    // the third read, the client has let it wait at least once.
    let asked = |text: &str| {
        let requests = &proxy.faults.lock().unwrap().requests;
        requests.iter().filter(|request| request.to_string().contains(text)).count()
    };
    let look = hex::encode(messages::request(request).data);
    let decided = async || Ok((asked(&look) >= 3 || asked("author_submit") > 0).then_some(()));
    eventually("the client has looked", decided).await?;
    assert_eq!(asked("author_submit"), 0, "29 s overdue");
    world.node.advance_clock(1).await?;
    let settlement = waiting.await??;
    assert_eq!((settlement.settler, settlement.minted().len()), (world.alice.address(), 2));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_blocks_events_take_three_calls_and_its_parents_runtime() -> Result<()> {
    let world = World::start().await?;
    let receipt = world.game.signed_by(&world.alice).send(messages::mint(Set::Natomon, 1)).await?;
    let parent = world.chain().block_hash(receipt.block.number - 1).await?;
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    let chain = Chain::connect(&proxy.url).await?;

    proxy.faults.lock().unwrap().requests.clear();
    let block = chain.block_log(world.game.address(), receipt.block.number).await?;
    let requests = proxy.take_requests();
    assert_eq!(requests.len(), 3);
    assert_eq!(requests[2]["method"], "state_getRuntimeVersion");
    assert_eq!(requests[2]["params"], json!([parent]));

    assert_eq!(block.link(), Some((world.deployment().block, chain.time_at(block.hash).await?)));
    assert!(block.events.iter().all(|(extrinsic, _)| *extrinsic == receipt.extrinsic));
    let events: Vec<Event> = block.events.into_iter().map(|(_, event)| event).collect();
    assert_eq!(events, receipt.events);
    assert_eq!(chain.block_log(Address([1; 20]), block.number).await?.events, []);
    let future = chain.block_log(world.game.address(), block.number + 1).await;
    assert_eq!(future.unwrap_err().code(), "no_such_block");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_range_reads_each_block_with_one_call() -> Result<()> {
    let world = World::start().await?;
    let (contract, after) = (world.game.address(), world.deployment().block);
    for amount in 1..=4 {
        world.game.signed_by(&world.alice).send(messages::mint(Set::Natomon, amount)).await?;
    }
    let through = world.chain().finalized_head().await?.number;
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    let chain = Chain::connect(&proxy.url).await?;
    let calls = || proxy.take_requests().len();

    calls();
    let range = chain.block_range(after, through).await?;
    assert_eq!(calls(), 3);
    for number in after..=through {
        let expected = world.chain().block_log(contract, number).await?;
        assert_eq!(range.block_log(contract, number).await?, expected);
        assert_eq!(calls(), if number > after { 1 } else { 3 }, "block {number}");
    }
    assert_eq!(chain.block_range(after, through + 1).await.unwrap_err().code(), "no_such_block");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn pruned_state_and_a_lost_connection_are_told_apart() -> Result<()> {
    let node = NodeOptions { keep_states: Some(2), ..NodeOptions::default() };
    let mut world = World::with(WorldOptions { node, ..WorldOptions::default() }).await?;
    let (chain, deployment) = (world.chain().clone(), world.deployment());
    for _ in 0..6 {
        world.node.create_block(true).await?;
    }
    assert_eq!(chain.block_log(deployment.contract, deployment.block).await, Err(Error::Pruned));
    let old = chain.block_hash(deployment.block).await?;
    assert_eq!(world.game.read_at(old, messages::status()).await, Err(Error::Pruned));

    let mut heads = chain.finalized_heads().await?;
    assert_eq!(heads.try_next().await?, Some(chain.finalized_head().await?));
    let next = world.node.create_block(true).await?;
    assert_eq!(heads.try_next().await?.map(|head| head.hash), Some(next));
    world.node.stop().await?;
    assert_eq!(heads.try_next().await.unwrap_err().code(), "connection");
    Ok(())
}
