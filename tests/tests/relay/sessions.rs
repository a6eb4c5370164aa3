//! Whole matches between real clients.

use crate::{
    dealt, keeper,
    players::{
        Player, assert_settled_as_played, is_over, pair, play_until, recorded, transactions_of,
    },
    site,
};
use anyhow::Result;
use chimera_client::{MatchSession, messages};
use chimera_play::matches::{Route, Seat};
use chimera_rules::{Deck, natomon::Choice, protocol::TOKEN};
use chimera_tests::{Faults, Indexer, NodeOptions, Proxy, World, WorldOptions};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_takes_three_transactions_under_late_finality_and_with_a_reload() -> Result<()> {
    let (world, decks) = &dealt(World::start().await?).await?;
    let World { game, alice, bob, settler, .. } = world;
    let sent = async || {
        let of = |signer| transactions_of(world, signer);
        tokio::try_join!(of(alice), of(bob), of(settler))
    };
    let before = sent().await?;
    world.node.set_pace(300, 3_000).await?;
    let players = pair(world, decks).await?;
    let (_server, api) = site(world).await?;
    let _keeper = keeper(world, Some(api.clone()));

    let play = async |player: &Player| {
        let mut session = player.session(game, Some(&api), Route::Relay)?;
        play_until(&mut session, |it| it.client().length() >= 7).await?;
        drop(session);
        let mut session = player.session(game, Some(&api), Route::Relay)?;
        play_until(&mut session, is_over).await.map(|()| session)
    };
    let mut watcher = MatchSession::watch(game.clone(), players[0].id, Some(api.clone()))?;
    let (first, second, ()) =
        tokio::try_join!(play(&players[0]), play(&players[1]), play_until(&mut watcher, is_over))?;
    assert_settled_as_played(world, [&first, &second]).await?;
    assert_eq!(
        watcher.client().fight().map(|it| it.moves()),
        first.client().fight().map(|it| it.moves())
    );
    assert_eq!(sent().await?, (before.0 + 1, before.1 + 1, before.2 + 1));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_is_played_with_no_relay_by_both_sides_or_by_one_and_despite_a_lost_reply()
-> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let (_server, api) = site(world).await?;
    let short = decks.each_ref().map(|deck| Deck(deck.0[..1].to_vec()));
    for (bobs_api, resigns_after) in [(None, u16::MAX), (Some(&api), 9)] {
        let players = pair(world, &short).await?;
        // The node takes alice's first move, and hangs up before it answers.
        let proxy = Proxy::start(world.node.url(), Faults { cut: 1, ..Faults::default() }).await?;
        let distant = world.through(&[&proxy.url]).await?;
        let mut first = players[0].session(&distant, None, Route::Chain)?;
        let mut second = players[1].session(&world.game, bobs_api, Route::Relay)?;
        let bob = async {
            play_until(&mut second, |it| is_over(it) || it.client().length() >= resigns_after)
                .await?;
            second.resign()?;
            play_until(&mut second, is_over).await
        };
        tokio::try_join!(play_until(&mut first, is_over), bob)?;
        assert_settled_as_played(world, [&first, &second]).await?;
        assert_eq!(proxy.faults.lock().unwrap().cut, 0);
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
    play_until(&mut first, |it| recorded(it) == 1).await?;
    drop(first);
    let first_move = world.match_record(players[0].id).await?.recorded();
    indexer.reach(first_move.block).await?;
    world.pass_blocks(24).await?;
    assert_eq!(world.game.recorded_proof(players[0].id, first_move).await?, None);

    let mut second =
        players[1].session(&world.game, indexer.deployment.api().as_ref(), Route::Relay)?;
    play_until(&mut second, |it| recorded(it) == 2).await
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
