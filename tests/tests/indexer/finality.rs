//! Only what the contract did in finalized blocks is indexed, and all of that is.

use crate::support::{
    Action, Database, Follower, Proxy, assert_fresh, fresh_index, story, through,
};
use anyhow::Result;
use chimera_client::{Hash, messages};
use chimera_rules::{Dice, Seed, Set, protocol::CardId};
use chimera_tests::World;

/// Puts alice's transfer of a card to bob in a block, and leaves the block unfinalized.
async fn transfer_unfinalized(world: &World, card: CardId) -> Result<Hash> {
    let message = messages::transfer(world.bob.address(), card);
    let prepared = world.game.prepare(world.alice.account(), message).await?;
    let transaction = world.game.signed_by(&world.alice).sign(&prepared).await?;
    tokio::select! {
        ended = world.game.wallets().confirm(&transaction) => anyhow::bail!("it ended early: {ended:?}"),
        pending = world.node.pending(1) => pending?,
    };
    world.node.create_block(false).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn cut_sockets_and_jumps_in_finality_lose_no_block() -> Result<()> {
    let world = World::start().await?;
    let (proxy, database) = (Proxy::start(world.node.url()).await?, Database::sqlite()?);
    let mut dice = Dice::new(Seed::from_hash([7; 32]));
    let cuts = proxy.on(move |_, _| dice.chance(8), || Action::Cut);
    let mut follower = Follower::start(&database.location, through(&world, &[&proxy.url])).await?;
    let cards = story::short(&world).await?;
    follower.catch_up(&world).await?;

    world.node.pause_sealing(true).await?;
    let mut tip = Hash::default();
    for card in cards {
        transfer_unfinalized(&world, card).await?;
        tip = world.node.create_block(false).await?;
    }
    world.node.finalize_block(tip).await?;
    follower.catch_up(&world).await?;

    assert!(*cuts.borrow() >= 3);
    assert_eq!(
        database.rows("SELECT DISTINCT owner FROM cards").await?,
        [world.bob.address().to_string()]
    );
    assert_fresh(&world, &database).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_fork_that_is_never_finalized_leaves_no_rows() -> Result<()> {
    let (world, database) = (World::fork_aware().await?, Database::sqlite()?);
    let card = story::mint(&world, &world.alice, Set::Natomon, 1).await?[0];
    let before = fresh_index(&world, &database).await?;
    let fork_point = world.chain().finalized_head().await?;

    world.node.pause_sealing(true).await?;
    let doomed = transfer_unfinalized(&world, card).await?;
    let on_the_fork = world.game.read_at(doomed, messages::owner_of(card)).await?;
    assert_eq!(on_the_fork, Some(world.bob.address()));
    let mut follower = Follower::start(&database.location, world.deployment()).await?;
    follower.catch_up(&world).await?;
    assert_eq!(follower.store.position().block, fork_point.number);

    world.node.finalize_block(world.node.create_block_on(fork_point.hash).await?).await?;
    follower.catch_up(&world).await?;
    assert_eq!(follower.store.position().block, fork_point.number + 1);
    assert_eq!(database.tables().await?, before);
    assert_fresh(&world, &database).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn reverted_calls_and_other_contracts_leave_no_rows() -> Result<()> {
    let (world, database) = (World::start().await?, Database::sqlite()?);
    let card = story::mint(&world, &world.alice, Set::Elemental, 1).await?[0];
    let before = fresh_index(&world, &database).await?;
    let mut follower = Follower::start(&database.location, world.deployment()).await?;

    // The fusion emits the first card's burn before it finds that there is no second card.
    let reverted =
        world.game.signed_by(&world.alice).send_unchecked(messages::fuse([card, 99])).await;
    assert_eq!(reverted.unwrap_err().code(), "no_such_card");
    let beacon = world.beacon.beacon();
    let other =
        chimera_tests::deploy(world.chain(), &world.owner, &world.settings, &beacon).await?.0;
    // The other contract's event holds our contract's address, as an operator.
    other.signed_by(&world.alice).send(messages::approve(world.game.address(), None, true)).await?;
    other.signed_by(&world.alice).send(messages::mint(Set::Natomon, 1)).await?;

    follower.catch_up(&world).await?;
    assert_eq!(database.tables().await?, before);
    assert_fresh(&world, &database).await
}
