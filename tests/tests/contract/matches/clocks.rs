//! Deadlines, hurrying and closing.

use super::*;
use crate::support::*;
use chimera_play::Refusal;
use chimera_rules::{
    Side,
    natomon::Choice,
    protocol::{DEADLINE_BLOCKS, MIN_WINDOW, MatchStatus, TOKEN},
};
use chimera_tests::ids;

/// Both stakes, both bonds and the fee.
fn everything(world: &World) -> Amount {
    2 * TOKEN + 2 * world.settings.bond + world.settings.fees.base
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_opener_who_waits_a_window_to_reveal_forfeits() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let opened = world.open_match(world.match_terms(&decks[0], TOKEN)).await?;
    world.accept_match(&opened, &decks[1]).await?;
    world.pass_blocks(DEADLINE_BLOCKS).await?;
    world.node.advance_clock(MIN_WINDOW).await?;
    refused(world, &world.bob, messages::close_match(opened.id), Refusal::MatchNotOverdue).await?;

    world.node.advance_clock(1).await?;
    let reveal = messages::reveal_match(opened.id, &ids(&decks[0]), opened.salt);
    refused(world, &world.alice, reveal, Refusal::MatchOverdue).await?;
    // Whoever closes, the record alone says who is paid.
    world.game.signed_by(&world.alice).send(messages::close_match(opened.id)).await?;
    assert_eq!(credits(world).await?, [0, everything(world)]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn only_the_silent_side_can_lose_on_time() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, charlie, .. } = world;
    let mut script = world.start_match(decks, TOKEN).await?;
    script.play_at_random(2);
    let (hurry, close) = (messages::hurry_match(script.id), messages::close_match(script.id));

    world.pass_window().await?;
    refused(world, alice, close.clone(), Refusal::MatchNotOverdue).await?;
    for outsider in [alice, charlie] {
        refused(world, outsider, hurry.clone(), Refusal::NotWaiting).await?;
    }
    game.signed_by(bob).send(hurry.clone()).await?;
    refused(world, bob, hurry.clone(), Refusal::ClockRunning).await?;
    game.signed_by(alice).send(advance(&script, 1, false)).await?;
    assert_eq!(world.match_record(script.id).await?.deadline(), None, "an advance stops the clock");

    game.signed_by(alice).send(hurry).await?;
    world.pass_window().await?;
    refused(world, bob, advance(&script, 2, false), Refusal::MatchOverdue).await?;
    game.signed_by(bob).send(close.clone()).await?;
    assert_eq!(credits(world).await?, [everything(world), 0]);
    assert_eq!(game.read(messages::account(alice.address())).await?.fame, 0);
    refused(world, bob, close, Refusal::WrongStatus(MatchStatus::Forfeited)).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_halt_of_the_chain_forfeits_nobody() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let mut script = world.start_match(decks, TOKEN).await?;
    script.play_at_random(1);
    let hurried =
        world.game.signed_by(&world.bob).send(messages::hurry_match(script.id)).await?.block.number;
    world.node.advance_clock(24 * 60 * 60).await?;
    world.pass_blocks(DEADLINE_BLOCKS - 3).await?;
    assert!(
        world
            .game
            .signed_by(&world.bob)
            .send_unchecked(messages::close_match(script.id))
            .await
            .is_err()
    );
    let answered =
        world.game.signed_by(&world.alice).send_unchecked(advance(&script, 1, false)).await?;
    assert_eq!(answered.block.number, hurried + DEADLINE_BLOCKS);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn each_half_of_an_advance_with_a_hurry_applies_if_it_can() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, charlie, .. } = world;
    let mut script = world.start_match(decks, TOKEN).await?;
    script.play_at_random(3);
    let standing = async || {
        let record = world.match_record(script.id).await?;
        anyhow::Ok((record.recorded().length, record.late_side()))
    };

    // Bob gets in first with the transcript that alice was about to hurry him with.
    game.signed_by(bob).send(advance(&script, 3, false)).await?;
    game.signed_by(alice).send(advance(&script, 3, true)).await?;
    assert_eq!(standing().await?, (3, Some(Side::Second)));
    // Her own clock does not stop her next advance, which starts it afresh.
    game.signed_by(alice).send(advance(&script, 5, true)).await?;
    assert_eq!(standing().await?, (5, Some(Side::Second)));
    // The next message is bob's, so he can't hurry, and nor can a stranger.
    game.signed_by(bob).send(advance(&script, 7, true)).await?;
    assert_eq!(standing().await?, (7, None));
    game.signed_by(charlie).send(advance(&script, 8, true)).await?;
    assert_eq!(standing().await?, (8, None));
    refused(world, alice, advance(&script, 7, true), Refusal::NotWaiting).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn withholding_the_last_unseal_costs_more_than_losing() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let mut scripts =
        [world.start_match(decks, TOKEN).await?, world.start_match(decks, TOKEN).await?];
    scripts.iter_mut().for_each(|script| script.step([Choice::Resign, Choice::Wait]));

    world.game.signed_by(&world.bob).send(advance(&scripts[0], 2, true)).await?;
    world.pass_window().await?;
    world.game.signed_by(&world.bob).send(messages::close_match(scripts[0].id)).await?;
    assert_eq!(credits(world).await?[0], 0);
    world.game.signed_by(&world.bob).send(settle(&scripts[1])).await?;
    assert_eq!(credits(world).await?[0], world.settings.bond);
    Ok(())
}
