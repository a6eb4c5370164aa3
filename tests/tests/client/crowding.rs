//! The keeper, while others' work leaves little room in each block.

use crate::{
    keeping_pace::{settled_at_best, with_rounds},
    running::Running,
};
use anyhow::Result;
use chimera_client::{Error, messages};
use chimera_rules::{Set, protocol::TOKEN};
use chimera_tests::World;
use serde_json::json;

/// How many of the keeper's transactions are in blocks or in the pool.
async fn sent(world: &World) -> Result<u32> {
    Ok(world.chain().rpc("system_accountNextIndex", json!([world.settler.account()])).await?)
}

async fn run_crowded(world: &World, room: u32) -> Result<()> {
    world.node.crowd_blocks(Some(room)).await?;
    world.node.set_pace(300, 600).await?;
    world.node.pause_sealing(false).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_draw_that_follows_a_mint_asks_for_no_more_than_it_needs() -> Result<()> {
    let world @ World { game, node, alice, .. } = &with_rounds(&[]).await?;
    node.pause_sealing(false).await?;
    game.signed_by(alice).send(messages::mint(Set::Gabimon, 2)).await?;
    world.request_draw().await?;
    node.advance_clock(2).await?;
    run_crowded(world, 700).await?;

    let keeper = Running::start(game, &world.settler, &[&world.relay]).await?;
    settled_at_best(world, 2).await?;
    assert_eq!((sent(world).await?, keeper.metric("errors").await?), (2, 0.0));
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_settlement_that_fits_no_block_is_replaced_by_a_smaller_one() -> Result<()> {
    let world = &with_rounds(&[&[20, 20], &[1]]).await?;
    let both = world.game.next_settlement(world.settler.account(), &world.beacon).await?;
    let both = world.game.dry_run(world.settler.account(), both.expect("they wait")).await?;
    let keeper = Running::start(&world.game, &world.settler, &[&world.relay]).await?;
    let whole = world.node.pending(2).await?;
    run_crowded(world, (both.required.proof_size / 1024).try_into()?).await?;

    settled_at_best(world, 3).await?;
    assert_eq!(
        sent(world).await?,
        4,
        "three settlements, and what cancelled the one that followed"
    );
    assert!(world.node.pending(0).await?.iter().all(|left| !whole.contains(left)));
    assert_eq!((keeper.metric("errors").await?, keeper.metric("lost_races").await?), (0.0, 0.0));
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_transaction_that_an_earlier_run_left_stuck_is_cancelled() -> Result<()> {
    let world @ World { game, settler, .. } = &with_rounds(&[&[1]]).await?;
    // With no dry run, it asks for most of a block.
    let stuck =
        async { Ok(game.signed_by(settler).send_unchecked(messages::sponsor(TOKEN)).await) };
    let later = async {
        world.node.pending(1).await?;
        run_crowded(world, 700).await?;
        let keeper = Running::start(game, settler, &[&world.relay]).await?;
        settled_at_best(world, 1).await?;
        keeper.stop().await
    };
    let (stuck, ()) = tokio::try_join!(stuck, later)?;
    assert_eq!(stuck.unwrap_err(), Error::Dropped);
    assert_eq!((sent(world).await?, game.read_best(messages::status()).await?.pot), (2, 0));
    Ok(())
}
