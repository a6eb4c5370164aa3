//! Play on an acceptance that is not final.

use crate::{
    deal, dealt, keeper,
    listener::Listener,
    players::{
        Player, acceptance, assert_settled_as_played, idle_until, is_in, is_over, opening, pair,
        play_until, seen, sit,
    },
    site,
};
use anyhow::{Context, Result};
use chimera_client::{Api, Hash, MatchSession, Signer};
use chimera_play::matches::{Phase, Route};
use chimera_rules::{
    Side,
    protocol::{LAST_CALL_BLOCKS, MIN_WINDOW, MatchId},
    transcript::Proof,
};
use chimera_tests::{World, eventually};
use serde_json::json;

/// Makes a fork the best chain, by adding two blocks to its `tip`. Gives the new tip.
async fn favour(world: &World, tip: Hash) -> Result<Hash> {
    world.node.create_block_on(world.node.create_block_on(tip).await?).await
}

fn meets(session: &MatchSession, accepter: &Signer) -> bool {
    seen(session).and_then(|it| it.account(Side::Second)) == Some(accepter.address())
}

fn saved_proof(player: &Player) -> Proof {
    player.saved.lock().unwrap().proof().clone()
}

/// Plays until both sides have a choice to make after `length` messages, so that none is on its way.
async fn play_to(sessions: [&mut MatchSession; 2], accepter: &Signer, length: u16) -> Result<()> {
    let is_there = |it: &MatchSession| meets(it, accepter) && it.client().length() == length;
    let [first, second] = sessions.map(|session| play_until(session, is_there));
    tokio::try_join!(first, second).map(drop)
}

async fn relay_holds(api: &Api, id: MatchId, proof: &Proof) -> Result<()> {
    let probe = async || Ok((api.relayed_proof(id).await? == *proof).then_some(()));
    eventually("the relay gives that acceptance's transcript", probe).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_goes_on_when_its_acceptance_is_replaced_in_mid_play() -> Result<()> {
    let (world, decks) = &dealt(World::start().await?).await?;
    let World { node, game, bob, charlie, .. } = world;
    let charlies_deck = deal(world, charlie).await?;
    let (_server, api) = site(world).await?;
    let opener = sit(world, opening(world, &decks[0]).await?).await?;
    node.pause_sealing(true).await?;
    let (id, fork_point) = (opener.id, node.create_block(true).await?);

    // Each acceptance gets a block of its own on the same parent. Bob's is made first, and so is best.
    let accept = async |signer, deck| {
        let (player, action) = acceptance(world, signer, id, deck)?;
        let message = game.message_for(action).await?.context("a call")?;
        let prepared = game.prepare(signer.account(), message).await?;
        anyhow::Ok((player, game.signed_by(signer).sign(&prepared).await?))
    };
    let (first, second) = (accept(bob, &decks[1]).await?, accept(charlie, &charlies_deck).await?);
    let include = async |transaction| {
        game.wallets().relay(transaction, false).await?;
        node.pending(1).await?;
        let sealing = json!([true, false, fork_point]);
        let made: serde_json::Value = world.chain().rpc("engine_createBlock", sealing).await?;
        anyhow::Ok(serde_json::from_value::<Hash>(made["hash"].clone())?)
    };
    let session = |player: &Player| player.session(game, Some(&api), Route::Relay);

    let bobs_tip = include(&first.1).await?;
    let (mut opener_session, mut bobs_session) = (session(&opener)?, session(&first.0)?);
    play_to([&mut opener_session, &mut bobs_session], bob, 6).await?;
    let against_bob = saved_proof(&opener);
    let mut watcher = Listener::connect(&api, id, None).await?;
    assert_eq!(watcher.proof().await?, against_bob);

    let charlies_tip = node.create_block_on(include(&second.1).await?).await?;
    assert_eq!(watcher.refusal().await?, "acceptance_dropped");
    idle_until(&mut opener_session, |it| meets(it, charlie)).await?;
    let mut charlies_session = session(&second.0)?;
    play_to([&mut opener_session, &mut charlies_session], charlie, 3).await?;
    relay_holds(&api, id, &saved_proof(&opener)).await?;

    // Bob's acceptance comes back for a while. No session runs yet, so the relay has its own copy.
    favour(world, bobs_tip).await?;
    relay_holds(&api, id, &against_bob).await?;
    idle_until(&mut opener_session, |it| meets(it, bob)).await?;
    assert_eq!(saved_proof(&opener), against_bob);

    node.finalize_block(favour(world, charlies_tip).await?).await?;
    let left_out = idle_until(&mut bobs_session, |_| false).await.unwrap_err();
    assert!(left_out.to_string().contains("signs nothing there"), "{left_out}");
    node.pause_sealing(false).await?;
    let _keeper = keeper(world, Some(api.clone()));
    tokio::try_join!(
        play_until(&mut opener_session, is_over),
        play_until(&mut charlies_session, is_over)
    )?;
    assert_settled_as_played(world, [&opener_session, &charlies_session]).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_is_played_out_while_finality_stalls_for_longer_than_a_window() -> Result<()> {
    let (world, decks) = &dealt(World::start().await?).await?;
    let (_server, api) = site(world).await?;
    let _keeper = keeper(world, Some(api.clone()));
    world.node.set_pace(300, 3_600_000).await?;
    let stalled_at = world.chain().finalized_head().await?;
    let players = pair(world, decks).await?;
    let mut alice = players[0].session(&world.game, Some(&api), Route::Relay)?;
    let mut bob = players[1].session(&world.game, Some(&api), Route::Relay)?;
    play_to([&mut alice, &mut bob], &world.bob, 6).await?;

    world.chain().rpc::<()>("dev_advanceClock", json!([2 * MIN_WINDOW])).await?;
    for _ in 0..=LAST_CALL_BLOCKS {
        world.node.create_block(false).await?;
    }
    let is_recorded = |it: &MatchSession| is_in(it, Phase::Recording);
    tokio::try_join!(play_until(&mut alice, is_recorded), play_until(&mut bob, is_recorded))?;
    assert_eq!(world.chain().finalized_head().await?, stalled_at);
    assert_settled_as_played(world, [&alice, &bob]).await
}
