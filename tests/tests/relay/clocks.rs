//! What clients and the keeper do by themselves when a player is silent.

use crate::{
    dealt, keeper,
    listener::Listener,
    players::{idle_until, is_in, is_over, pair, play_until, recorded, seen, transactions_of},
    site,
};
use anyhow::{Result, bail};
use chimera_client::{MatchSession, Signer, messages};
use chimera_play::{
    Contest,
    matches::{Phase, Route},
};
use chimera_rules::{
    Side,
    protocol::{Amount, ContestStatus, Kind, MIN_WINDOW, MatchId, TOKEN},
};
use chimera_tests::{World, eventually, ids};

async fn credit_of(world: &World, signer: &Signer) -> Result<Amount> {
    Ok(world.game.read_best(messages::account(signer.address())).await?.credit)
}

async fn match_reaches(world: &World, id: MatchId, state: impl Fn(&Contest) -> bool) -> Result<()> {
    let probe = async || Ok(state(&world.match_record(id).await?).then_some(()));
    eventually(&format!("match {id} moves on"), probe).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_opener_who_quit_before_the_acceptance_gets_stake_and_bond_back() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let [_, bob] = pair(world, decks).await?;
    let sent = transactions_of(world, &world.bob).await?;
    let mut session = bob.session(&world.game, None, Route::Chain)?;

    play_until(&mut session, |it| seen(it).is_some_and(|it| it.deadline().is_some())).await?;
    world.pass_window().await?;
    play_until(&mut session, |it| seen(it).is_some_and(|it| it.last_call_ends().is_some())).await?;
    world.pass_last_call().await?;
    play_until(&mut session, is_over).await?;

    assert_eq!(world.match_record(bob.id).await?.status(), ContestStatus::Expired);
    assert_eq!(transactions_of(world, &world.bob).await?, sent + 3, "a hurry and two closes");
    let purse = world.settings.purse(Kind::Match, TOKEN);
    assert_eq!(credit_of(world, &world.alice).await?, purse.stake + purse.bond);
    assert_eq!(credit_of(world, &world.bob).await?, purse.stake + purse.bond + purse.fee);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_bot_moves_for_a_hurried_player_once_half_of_the_window_has_gone() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let (_server, api) = site(world).await?;
    let players = pair(world, decks).await?;
    // Bob plays through the chain, so each of his messages hurries alice.
    let mut alice = players[0].session(&world.game, Some(&api), Route::Relay)?;
    let mut bob = players[1].session(&world.game, None, Route::Chain)?;

    let stay_away = async {
        let must_choose = |it: &MatchSession| {
            is_in(it, Phase::Choosing)
                && recorded(it) == it.client().length()
                && seen(it).is_some_and(|it| it.late_side() == Some(Side::First))
        };
        idle_until(&mut alice, must_choose).await?;
        let length = recorded(&alice);
        assert_eq!(alice.plan().and_then(|plan| plan.notice), None);
        world.node.advance_clock(MIN_WINDOW / 2 + 1).await?;
        idle_until(&mut alice, |it| recorded(it) > length).await
    };
    tokio::select! {
        moved = stay_away => moved?,
        ended = play_until(&mut bob, is_over) => bail!("bob stopped playing: {ended:?}"),
    }
    assert!(alice.plan().and_then(|plan| plan.notice).is_some_and(|text| text.contains("bot")));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_keeper_closes_overdue_matches_unless_the_relay_holds_an_answer() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let (alice, bob) = (world.game.signed_by(&world.alice), world.game.signed_by(&world.bob));
    let (_server, api) = site(world).await?;
    let start = async || {
        let mut script = world.start_match(decks, TOKEN).await?;
        script.play_at_random(1);
        anyhow::Ok(script)
    };
    let (unbegun, abandoned, answered) = (start().await?, start().await?, start().await?);
    let _keeper = keeper(world, Some(api.clone()));
    let idle = start().await?.id;
    let cancelled =
        world.open(&world.alice, &world.match_terms(TOKEN).await?, &ids(&decks[0])).await?;
    alice.send(messages::cancel(cancelled)).await?;
    bob.send(messages::hurry_match(unbegun.id)).await?;
    for script in [&abandoned, &answered] {
        bob.send(messages::advance_match(script.id, &script.proofs[2], true)).await?;
    }
    Listener::join(&api, &answered, None).await?.offer(answered.proof()).await?;
    eventually("the relay holds alice's answer", async || {
        Ok((api.relayed_proof(answered.id).await? == *answered.proof()).then_some(()))
    })
    .await?;

    world.pass_window().await?;
    match_reaches(world, answered.id, |it| it.recorded().length == 3).await?;
    for id in [unbegun.id, abandoned.id] {
        match_reaches(world, id, |it| it.last_call_ends().is_some()).await?;
    }
    world.pass_last_call().await?;
    use ContestStatus::*;
    for (id, status) in [
        (abandoned.id, Forfeited),
        (unbegun.id, Expired),
        (cancelled.number, Expired),
        (answered.id, Playing),
        (idle, Playing),
    ] {
        match_reaches(world, id, |it| it.status() == status).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_keeper_sends_an_answer_that_reaches_the_relay_during_a_last_call() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let (_server, api) = site(world).await?;
    let _keeper = keeper(world, Some(api.clone()));
    let mut script = world.start_match(decks, TOKEN).await?;
    script.play_at_random(1);
    let hurry = messages::advance_match(script.id, &script.proofs[2], true);
    world.game.signed_by(&world.bob).send(hurry).await?;
    world.pass_window().await?;
    match_reaches(world, script.id, |it| it.last_call_ends().is_some()).await?;

    Listener::join(&api, &script, None).await?.offer(script.proof()).await?;
    eventually("the relay holds alice's answer", async || {
        Ok((api.relayed_proof(script.id).await? == *script.proof()).then_some(()))
    })
    .await?;
    // One block wakes the keeper, and leaves the last call far from its end.
    world.pass_blocks(1).await?;
    match_reaches(world, script.id, |it| it.recorded().length == 3 && it.deadline().is_none()).await
}
