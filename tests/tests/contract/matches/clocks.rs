//! Hurrying, the last call, and closing.

use super::*;
use chimera_client::Hash;
use chimera_play::{Event, Refusal};
use chimera_rules::{
    Side,
    natomon::Choice,
    protocol::{ContestEvent, ContestStatus, MIN_WINDOW, Mode, Terms},
};
use chimera_tests::{ids, keys};
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_is_refunded_until_both_sides_have_moved_whoever_starts_the_clock() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, settings, .. } = world;
    let (posted, fee, mut owed) = (STAKE + settings.bond, settings.fees.base, [0; 2]);
    // The side that is late starts its own clock at length 1 and at length 2.
    for (length, hurrier, payouts, status) in [
        (0, bob, [posted, posted + fee], ContestStatus::Expired),
        (1, bob, [posted + fee, posted], ContestStatus::Expired),
        (2, alice, [0, everything(world)], ContestStatus::Forfeited),
        (3, alice, [everything(world), 0], ContestStatus::Forfeited),
    ] {
        let mut script = world.start_match(decks, STAKE).await?;
        script.play_at_random(1);
        if length > 0 {
            game.signed_by(alice).send(advance(&script, length, false)).await?;
        }
        game.signed_by(hurrier).send(messages::hurry_match(script.id)).await?;
        time_out(world, &script).await?;

        owed = [owed[0] + payouts[0], owed[1] + payouts[1]];
        assert_eq!(credits(world).await?, owed, "at length {length}");
        assert_eq!(world.match_record(script.id).await?.status(), status);
        for message in [close(&script), messages::hurry_match(script.id), settle(&script)] {
            refused(world, bob, message, Refusal::WrongStatus(status)).await?;
        }
    }
    for player in [alice, bob] {
        assert_eq!(game.read(messages::account(player.address())).await?.fame, 0);
    }
    assert_eq!(credit(world, &world.charlie).await?, 0);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_first_close_starts_a_last_call_and_one_30_blocks_later_ends_the_match() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, node, bob, charlie, .. } = world;
    let mut script = world.start_match(decks, STAKE).await?;
    script.play_at_random(1);
    let (id, hurry) = (Kind::Match.id(script.id), messages::hurry_match(script.id));
    world.pass_window().await?;
    refused(world, bob, close(&script), Refusal::MatchNotOverdue).await?;
    refused(world, charlie, hurry.clone(), Refusal::NotPlaying).await?;

    game.signed_by(bob).send(advance(&script, 2, true)).await?;
    refused(world, bob, hurry.clone(), Refusal::ClockRunning).await?;
    node.advance_clock(MIN_WINDOW).await?;
    refused(world, bob, close(&script), Refusal::MatchNotOverdue).await?;
    node.advance_clock(1).await?;
    let receipt = game.signed_by(charlie).send(close(&script)).await?;
    let ends = receipt.block.number + 30;
    assert_eq!(
        after_link(&receipt),
        [Event::Contest { id, event: ContestEvent::LastCall { ends } }]
    );

    // Only blocks count now, and a new clock can't put the end off.
    node.advance_clock(86_400).await?;
    refused(world, &world.alice, hurry, Refusal::ClockRunning).await?;
    world.pass_blocks(ends - 2 - world.chain().finalized_head().await?.number).await?;
    refused(world, bob, close(&script), Refusal::LastCallRunning { ends }).await?;
    assert_eq!(credits(world).await?, [0, 0]);
    let receipt = game.signed_by(charlie).send_unchecked(close(&script)).await?;
    let event = ContestEvent::Closed { forfeited_by: Some(Side::First) };
    assert_eq!(
        (receipt.block.number, &after_link(&receipt)[0]),
        (ends, &Event::Contest { id, event })
    );
    assert_eq!(credits(world).await?, [0, everything(world)]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_answer_is_taken_until_the_match_is_closed_and_clears_both_clock_and_last_call()
-> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, alice, bob, charlie, .. } = world;
    let mut script = world.start_match(decks, STAKE).await?;
    script.play_at_random(2);
    // Alice hurries herself towards a refund, and bob answers her clock with the proof that he holds.
    game.signed_by(alice).send(messages::hurry_match(script.id)).await?;
    world.pass_window().await?;
    game.signed_by(alice).send(close(&script)).await?;
    world.pass_last_call().await?;
    game.signed_by(bob).send(advance(&script, 4, false)).await?;

    let record = world.match_record(script.id).await?;
    assert_eq!(
        (record.deadline(), record.last_call_ends(), record.late_side()),
        (None, None, None)
    );
    refused(world, alice, close(&script), Refusal::MatchNotOverdue).await?;

    // The next clock has a whole window and a last call of its own.
    game.signed_by(bob).send(messages::hurry_match(script.id)).await?;
    refused(world, bob, close(&script), Refusal::MatchNotOverdue).await?;
    world.pass_window().await?;
    game.signed_by(charlie).send(close(&script)).await?;
    assert_eq!(world.match_record(script.id).await?.status(), ContestStatus::Playing);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_answer_sent_with_284_of_300_seconds_left_survives_a_halt_of_the_chain() -> Result<()> {
    let (world, decks) = &dealt().await?;
    let World { game, node, alice, bob, .. } = world;
    let mode = Mode::Match { key: keys()[0].address(), window: 300 };
    let id = world
        .open(alice, &Terms { mode, ..world.match_terms(STAKE).await? }, &ids(&decks[0]))
        .await?;
    world.accept(bob, id, &ids(&decks[1])).await?;
    let mut script = Script::new(game.address(), &world.contest(id).await?)?;
    script.play_at_random(1);
    game.signed_by(bob).send(advance(&script, 2, true)).await?;
    world.pass_blocks(30).await?;
    node.advance_clock(16).await?;
    assert_eq!(world.contest(id).await?.deadline(), Some(node.clock()() + 284));

    // The answer is signed in time. The chain comes back an hour later, and takes bob's closes first.
    let answer = game.prepare(alice.account(), advance(&script, 3, false)).await?;
    let answer = game.signed_by(alice).sign(&answer).await?;
    node.advance_clock(3600).await?;
    game.signed_by(bob).send(close(&script)).await?;
    let ends = world.contest(id).await?.last_call_ends().unwrap();
    refused(world, bob, close(&script), Refusal::LastCallRunning { ends }).await?;
    world
        .chain()
        .rpc::<Hash>("author_submitExtrinsic", json!([json!(answer)["extrinsic"]]))
        .await?;
    world.pass_last_call().await?;

    refused(world, bob, close(&script), Refusal::MatchNotOverdue).await?;
    script.step([Choice::Wait, Choice::Resign]);
    game.signed_by(alice).send(settle(&script)).await?;
    assert_eq!(
        credits(world).await?,
        [everything(world) - world.settings.bond, world.settings.bond]
    );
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
