//! The keeper on a chain whose blocks are final only later, or never.

use crate::running::Running;
use anyhow::Result;
use chimera_client::{Chain, Game, keeper::Keeper, messages};
use chimera_rules::{
    Deck, Set,
    protocol::{CONTESTS_PER_PAGE, DuelId, Fees, Kind, Stage, TOKEN},
};
use chimera_tests::{Faults, Indexer, Proxy, World, WorldOptions, eventually};
use futures::future::try_join_all;
use serde_json::json;

const NEVER: u64 = 3_600_000;

pub async fn settled_at_best(world: &World, requests: u32) -> Result<()> {
    eventually("the best block has them settled", async || {
        let status = world.game.read_best(messages::status()).await?;
        Ok((status.settled == requests).then_some(()))
    })
    .await
}

/// A world whose queue has these mints, each list in a round of its own, and all of them due.
pub async fn with_rounds(rounds: &[&[u8]]) -> Result<World> {
    let frozen_at = Some(chimera_client::now());
    let node = chimera_tests::NodeOptions { frozen_at, fork_aware: true, ..Default::default() };
    let world = World::with(WorldOptions { node, ..WorldOptions::default() }).await?;
    for counts in rounds {
        for &count in *counts {
            world.game.signed_by(&world.alice).send(messages::mint(Set::Elemental, count)).await?;
        }
        world.node.advance_clock(2).await?;
    }
    world.node.pause_sealing(true).await?;
    // The tests count what waits in the pool, which removes a block's transactions in its own time.
    eventually("the pool is empty", async || {
        Ok(world.node.pending(0).await?.is_empty().then_some(()))
    })
    .await?;
    Ok(world)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn many_rounds_are_in_flight_before_any_block_is_made() -> Result<()> {
    // The third round is just one call's worth, and the fourth is just too much for one.
    let rounds: [&[u8]; 6] = [&[1], &[2, 3], &[20, 20, 18], &[20, 20, 19], &[1], &[1]];
    let world = &with_rounds(&rounds).await?;
    let keeper = Running::start(&world.game, &world.settler, &[&world.relay]).await?;
    assert_eq!(world.node.pending(7).await?.len(), 7);

    world.node.set_pace(300, NEVER).await?;
    world.node.pause_sealing(false).await?;
    eventually("it counts them", async || {
        Ok((keeper.metric("settled_requests").await? == 11.0).then_some(()))
    })
    .await?;
    settled_at_best(world, 11).await?;
    assert_eq!(world.game.read(messages::status()).await?.settled, 0, "nothing is final");
    assert_eq!((keeper.metric("errors").await?, keeper.metric("lost_races").await?), (0.0, 0.0));
    let sent: u32 =
        world.chain().rpc("system_accountNextIndex", json!([world.settler.account()])).await?;
    assert_eq!(sent, 7, "no transaction was wasted");
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn settlements_in_a_dropped_block_are_made_again_with_the_same_result() -> Result<()> {
    for node_forgets_them in [false, true] {
        let mut world = with_rounds(&[&[2], &[1]]).await?;
        let start = world.chain().finalized_head().await?;
        let keeper = Running::start(&world.game, &world.settler, &[&world.relay]).await?;
        world.node.pending(2).await?;
        world.node.create_block(false).await?;
        keeper.reports("settled_requests").await?;
        let shown = world.game.certain_settlement(2).await?.expect("it is certain already");
        assert_eq!(world.game.settlement(2).await?, None);

        world.node.drop_blocks_after(start).await?;
        assert_eq!(world.game.certain_settlement(2).await?, None);
        if node_forgets_them {
            world.node.restart().await?;
        }
        world.node.pause_sealing(false).await?;
        world.node.set_pace(300, 1_000).await?;
        let kept =
            eventually("it is final", async || Ok(world.game.settlement(2).await.ok().flatten()))
                .await?;
        assert_ne!(kept.block, shown.block);
        assert_eq!((kept.seed, kept.minted()), (shown.seed, shown.minted()));
        keeper.stop().await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_rival_that_settles_part_of_a_round_only_costs_a_fee() -> Result<()> {
    let world @ World { game, node, .. } = &with_rounds(&[&[1, 1, 1], &[1], &[1]]).await?;
    let round = game.read(messages::request(1)).await?.expect("it waits").round;
    let rival = async {
        let part = messages::settle(round, world.beacon.sign(round), 2);
        Ok(game.signed_by(&world.charlie).send_until_included(part).await?)
    };
    let race = async {
        node.pending(1).await?;
        let keeper = Running::start(game, &world.settler, &[&world.relay]).await?;
        node.pending(4).await?;
        node.set_pace(300, NEVER).await?;
        node.pause_sealing(false).await?;
        anyhow::Ok(keeper)
    };
    // Either may come first in the block, so the rival may be the one that is refused.
    let (_, keeper): (Result<_>, _) = tokio::join!(rival, race);
    settled_at_best(world, 5).await?;
    let keeper = keeper?;
    assert_eq!(keeper.metric("errors").await?, 0.0);
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_close_and_a_draw_that_are_not_final_hold_up_no_settlement() -> Result<()> {
    let world @ World { game, alice, .. } = &World::start().await?;
    world.mint(alice, Set::Gabimon, 2).await?;
    game.signed_by(alice).send(messages::sponsor(10 * TOKEN)).await?;
    let duel = world.open(alice, &world.terms(Set::Gabimon, 0), &Deck::single(1)).await?;
    world.node.advance_clock(3700).await?;
    world.node.set_pace(300, NEVER).await?;

    let keeper = Running::start(game, &world.settler, &[&world.relay]).await?;
    eventually("the duel is closed", async || {
        Ok((world.contest(duel).await?.stage == Stage::Expired).then_some(()))
    })
    .await?;
    keeper.reports("requested_draws").await?;
    game.signed_by(alice).send_until_included(messages::mint(Set::Natomon, 1)).await?;
    settled_at_best(world, 3).await?;
    assert_eq!((keeper.metric("closed_duels").await?, keeper.metric("errors").await?), (0.0, 0.0));
    keeper.stop().await
}

/// The input of every call that reads this duel.
fn reads_of(id: DuelId) -> impl Iterator<Item = Vec<u8>> {
    (1..=id).flat_map(move |first| {
        let page = move |count| messages::contests(Kind::Duel, first, count).data;
        (id - first + 1..=CONTESTS_PER_PAGE).map(page)
    })
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn after_a_restart_it_closes_an_overdue_duel_before_it_reads_the_old_ones() -> Result<()> {
    let world @ World { game, alice, .. } = &World::start().await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    let (terms, deck) = (world.terms(Set::Gabimon, 0), Deck::single(1));
    let open = async |lifetime| {
        game.signed_by(alice).send(messages::open_contest(&terms, &deck, lifetime)).await
    };
    try_join_all((0..40).map(|_| open(1))).await?;
    world.node.advance_clock(5).await?;
    try_join_all((1..=40).map(|id| game.signed_by(alice).send(messages::close(Kind::Duel.id(id)))))
        .await?;

    let index = Indexer::start(world).await?;
    for api in [None, index.deployment.api()] {
        let overdue = open(1).await?.value;
        world.node.advance_clock(5).await?;
        index.reach(world.chain().finalized_head().await?.number).await?;
        let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
        let watched = Game::new(Chain::connect(&proxy.url).await?, game.address());
        let keeper = Keeper::new(watched, world.settler.clone(), world.deployment().relays());
        let keeper = Running::of(keeper.with_api(api.clone())).await?;
        keeper.reports("closed_duels").await?;
        keeper.stop().await?;

        let requests = Vec::from_iter(proxy.take_requests().iter().map(ToString::to_string));
        let first = |text: &str| requests.iter().position(|request| request.contains(text));
        let read = |id| reads_of(id).filter_map(|data| first(&hex::encode(data))).min();
        let closed = first("author_submitExtrinsic").expect("it was sent");
        assert!(read(overdue).is_some() && read(1).is_none_or(|read| read > closed));
        assert_eq!(read(40).is_none(), api.is_some(), "an index saves reading finished duels");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn its_health_names_a_lack_of_funds_a_loss_and_a_lost_node() -> Result<()> {
    let settings = |settings: &mut chimera_rules::protocol::Settings| {
        settings.fees = Fees { base: TOKEN / 10_000, card: 0, draw: 0 };
    };
    let mut world = World::with(WorldOptions { settings, ..WorldOptions::default() }).await?;
    let signer = world.new_account(0).await?;
    let keeper = Running::start(&world.game, &signer, &[&world.relay]).await?;
    let problem = |job, code| json!([{ "job": job, "code": code }]);
    keeper.health_becomes(503, "problems", problem("funds", "insufficient_funds")).await?;

    world.chain().transfer(&world.charlie, signer.account(), 10 * TOKEN).await?;
    keeper.health_becomes(200, "warnings", json!([])).await?;
    world.game.signed_by(&world.alice).send(messages::mint(Set::Natomon, 5)).await?;
    keeper.health_becomes(200, "warnings", problem("settle", "losing_money")).await?;
    assert!(keeper.metric("loss_tokens").await? > 0.1, "the cards' deposits count too");

    world.node.stop().await?;
    keeper.health_becomes(503, "status", json!("failing")).await?;
    world.node.restart().await?;
    keeper.health_becomes(200, "status", json!("ok")).await?;
    keeper.stop().await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_lost_settlement_does_not_doom_those_that_follow_it() -> Result<()> {
    let world = &with_rounds(&[&[1], &[1], &[1]]).await?;
    let proxy = Proxy::start(world.node.url(), Faults { swallow: 1, ..Faults::default() }).await?;
    let game = Game::new(Chain::connect(&proxy.url).await?, world.game.address());
    let keeper = Running::start(&game, &world.settler, &[&world.relay]).await?;
    // The second takes the first one's nonce, so it and the third are out of turn.
    world.node.pending(2).await?;
    world.node.create_block(false).await?;
    world.node.pending(3).await?;
    world.node.create_block(false).await?;
    settled_at_best(world, 3).await?;
    keeper.stop().await
}
