//! Whole matches between real clients.

use crate::{
    dealt,
    players::{Player, is_over, pair, play_until},
    site,
};
use anyhow::{Context, Result};
use chimera_client::{Api, Game, MatchSession, Signer, keeper::Keeper, messages};
use chimera_play::matches::{Route, Seat};
use chimera_rules::{
    Deck,
    natomon::Choice,
    protocol::{MatchStatus, TOKEN},
};
use chimera_tests::{Faults, Indexer, NodeOptions, Proxy, World, WorldOptions, eventually};
use tokio_util::sync::CancellationToken;

async fn assert_settled_as_played(world: &World, sessions: [&MatchSession; 2]) -> Result<()> {
    let outcome =
        world.match_record(sessions[0].id()).await?.outcome().context("it is not settled")?;
    for session in sessions {
        assert_eq!(
            session.client().fight().and_then(|fight| fight.battle().outcome()),
            Some(outcome)
        );
    }
    Ok(())
}

async fn transactions_of(world: &World, signer: &Signer) -> Result<u32> {
    Ok(world.chain().rpc("system_accountNextIndex", serde_json::json!([signer.account()])).await?)
}

fn keeper(world: &World, api: Option<Api>) -> tokio_util::sync::DropGuard {
    let (stop, relays) = (CancellationToken::new(), world.deployment().relays());
    tokio::spawn(
        Keeper::new(world.game.clone(), world.settler.clone(), relays)
            .with_api(api)
            .run(stop.clone()),
    );
    stop.drop_guard()
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_takes_four_transactions_under_late_finality_with_a_reload_and_a_lost_reply()
-> Result<()> {
    let (world, decks) = &dealt(World::start().await?).await?;
    let World { game, alice, bob, .. } = world;
    let before = [transactions_of(world, alice).await?, transactions_of(world, bob).await?];
    let players = pair(world, decks).await?;
    world.node.set_pace(300, 3_000).await?;
    let (_server, api) = site(world).await?;
    let _keeper = keeper(world, Some(api.clone()));

    // The node takes alice's reveal, and hangs up before it answers.
    let proxy = Proxy::start(world.node.url(), Faults { cut: 1, ..Faults::default() }).await?;
    let distant = Game::new(chimera_client::Chain::connect(&proxy.url).await?, game.address());
    let play = async |player: &Player, game| {
        let mut session = player.session(game, Some(&api), Route::Relay)?;
        play_until(&mut session, |it| it.client().length() >= 7).await?;
        drop(session);
        let mut session = player.session(game, Some(&api), Route::Relay)?;
        play_until(&mut session, is_over).await.map(|()| session)
    };
    let mut watcher = MatchSession::watch(game.clone(), players[0].id, Some(api.clone()))?;
    let (first, second, ()) = tokio::try_join!(
        play(&players[0], &distant),
        play(&players[1], game),
        play_until(&mut watcher, is_over)
    )?;
    assert_settled_as_played(world, [&first, &second]).await?;
    assert_eq!(
        watcher.client().fight().map(|it| it.moves()),
        first.client().fight().map(|it| it.moves())
    );

    assert_eq!(proxy.faults.lock().unwrap().cut, 0);
    assert_eq!(
        [transactions_of(world, alice).await?, transactions_of(world, bob).await?],
        [before[0] + 2, before[1] + 1]
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_is_played_with_no_relay_by_both_sides_or_by_one() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let (_server, api) = site(world).await?;
    let short = decks.each_ref().map(|deck| Deck(deck.0[..1].to_vec()));
    for (bobs_api, resigns_after) in [(None, u16::MAX), (Some(&api), 9)] {
        let players = pair(world, &short).await?;
        let mut first = players[0].session(&world.game, None, Route::Chain)?;
        let mut second = players[1].session(&world.game, bobs_api, Route::Relay)?;
        let bob = async {
            play_until(&mut second, |it| is_over(it) || it.client().length() >= resigns_after)
                .await?;
            second.resign()?;
            play_until(&mut second, is_over).await
        };
        tokio::try_join!(play_until(&mut first, is_over), bob)?;
        assert_settled_as_played(world, [&first, &second]).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_keeper_closes_every_kind_of_overdue_match() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let open = || world.open_match(world.match_terms(&decks[0], TOKEN));
    let (hurried, unrevealed) = (world.start_match(decks, TOKEN).await?.id, open().await?);
    let _keeper = keeper(world, None);
    let (cancelled, idle) = (open().await?.id, world.start_match(decks, TOKEN).await?.id);
    world.accept_match(&unrevealed, &decks[1]).await?;
    world.game.signed_by(&world.alice).send(messages::cancel_match(cancelled)).await?;
    world.game.signed_by(&world.bob).send(messages::hurry_match(hurried)).await?;
    world.pass_window().await?;

    use MatchStatus::*;
    for (id, status) in
        [(hurried, Forfeited), (unrevealed.id, Forfeited), (cancelled, Expired), (idle, Playing)]
    {
        eventually("it is closed", async || {
            Ok((world.match_record(id).await?.status() == status).then_some(()))
        })
        .await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_message_in_a_block_that_the_node_has_pruned_comes_from_the_index() -> Result<()> {
    let node = NodeOptions { keep_states: Some(16), ..NodeOptions::default() };
    let (world, decks) =
        &dealt(World::with(WorldOptions { node, ..WorldOptions::default() }).await?).await?;
    let indexer = Indexer::start(world).await?;
    let players = pair(world, decks).await?;
    let mut first = players[0].session(&world.game, None, Route::Chain)?;
    play_until(&mut first, |it| {
        it.client().sighting().is_some_and(|it| it.record.recorded().length == 1)
    })
    .await?;
    drop(first);
    let recorded = world.match_record(players[0].id).await?.recorded();
    indexer.reach(recorded.block).await?;
    world.pass_blocks(24).await?;
    assert_eq!(world.game.recorded_proof(players[0].id, recorded).await?, None);

    let mut second =
        players[1].session(&world.game, indexer.deployment.api().as_ref(), Route::Relay)?;
    play_until(&mut second, |it| {
        it.client().sighting().is_some_and(|it| it.record.recorded().length == 2)
    })
    .await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_seat_that_cannot_be_saved_sends_nothing() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let [alice, _] = pair(world, decks).await?;
    let (seat, full) = (
        alice.saved.lock().unwrap().clone(),
        Box::new(|_: &Seat| Err(std::io::Error::other("the disk is full"))),
    );
    let mut session = MatchSession::play(
        world.game.clone(),
        alice.id,
        None,
        Route::Chain,
        (alice.signer, seat, full),
    )?;
    let error = play_until(&mut session, is_over).await.unwrap_err();
    assert!(error.to_string().contains("the disk is full"), "{error}");
    assert!(session.choose(0, Choice::Wait).is_err() && !session.is_sending());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_hurried_player_answers_though_finality_has_stalled_for_longer_than_a_transaction_lives()
-> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let mut script = world.start_match(decks, TOKEN).await?;
    script.play_at_random(1);
    world.game.signed_by(&world.bob).send(messages::hurry_match(script.id)).await?;
    world.node.pause_sealing(true).await?;
    for _ in 0..260 {
        world.node.create_block(false).await?;
    }
    let answer = async {
        Ok(world
            .game
            .signed_by(&world.alice)
            .send_until_included(messages::advance_match(script.id, &script.proofs[1], false))
            .await?)
    };
    tokio::try_join!(answer, async {
        world.node.pending(1).await?;
        world.node.create_block(false).await
    })?;
    assert_eq!(world.match_record(script.id).await?.deadline(), None);
    Ok(())
}
