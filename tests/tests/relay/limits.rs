//! What the relay passes on, and what it refuses.

use crate::{dealt, listener::Listener, site};
use anyhow::Result;
use chimera_play::matches::relay::{MAX_MESSAGE_BYTES, ToRelay};
use chimera_rules::{Side, natomon::Choice, transcript::Proof};
use chimera_tests::{Script, World, eventually, ids};
use futures::SinkExt;
use tokio_tungstenite::{
    connect_async,
    tungstenite::{
        Error, Message,
        protocol::frame::{
            Frame,
            coding::{Data, OpCode},
        },
    },
};

const ALICE: Option<(Side, Side)> = Some((Side::First, Side::First));
const BOB: Option<(Side, Side)> = Some((Side::Second, Side::Second));

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_keeps_the_longest_proof_from_the_acceptance_on_and_lists_a_finished_fight() -> Result<()>
{
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let (_server, api) = site(world).await?;
    let opened = world.open(&world.alice, &world.match_terms(0).await?, &ids(&decks[0])).await?;
    for (id, status) in [(opened.number, 409), (opened.number + 1, 404)] {
        let refused = connect_async(api.relay_url(id)).await;
        assert!(matches!(refused, Err(Error::Http(response)) if response.status() == status));
    }
    assert_eq!(api.relayed_proof(opened.number).await?, Proof::default());

    world.accept(&world.bob, opened, &ids(&decks[1])).await?;
    let mut script = Script::new(world.game.address(), &world.contest(opened).await?)?;
    script.play_at_random(2);
    let (mut alice, mut watcher) =
        (Listener::join(&api, &script, ALICE).await?, Listener::join(&api, &script, None).await?);
    alice.offer(&script.proofs[1]).await?;
    assert_eq!(watcher.proof().await?, script.proofs[1]);

    for length in [5, 3] {
        alice.offer(&script.proofs[length]).await?;
    }
    alice.say(&ToRelay::Chosen { step: 2 }).await?;
    watcher.sees([true, false], [Some(2), None]).await?;
    let mut bob = Listener::join(&api, &script, BOB).await?;
    assert_eq!(bob.proof().await?, script.proofs[5]);
    assert_eq!(api.relayed_proof(script.id).await?, script.proofs[5]);
    drop(alice);
    bob.sees([false, true], [Some(2), None]).await?;

    assert_eq!(api.finished_matches().await?, []);
    script.step([Choice::Resign; 2]);
    bob.offer(script.proof()).await?;
    let finished =
        eventually("it is listed", async || Ok(api.finished_matches().await?.pop())).await?;
    assert_eq!((finished.id, &finished.proof), (script.id, script.proof()));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_refuses_what_is_unsigned_too_large_too_fast_or_one_too_many() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let (_server, api) = site(world).await?;
    let (mut script, mut other) =
        (world.start_match(decks, 0).await?, world.start_match(decks, 0).await?);
    script.play_at_random(1);
    other.play_at_random(1);
    let join = |player| Listener::join(&api, &script, player);
    let mut slow = Listener::without_joining(&api, script.id).await?;

    assert_eq!(join(Some((Side::First, Side::Second))).await?.refusal().await?, "bad_proof");
    let mut alice = join(ALICE).await?;
    alice.offer(other.proof()).await?;
    assert_eq!(alice.refusal().await?, "bad_proof");
    for text in [
        "{}".into(),
        r#"{"type":"chosen","step":1}"#.into(),
        "[".repeat(MAX_MESSAGE_BYTES),
        " ".repeat(MAX_MESSAGE_BYTES + 1),
    ] {
        let mut watcher = join(None).await?;
        watcher.0.send(Message::text(text)).await?;
        assert_eq!(watcher.refusal().await?, "bad_message");
    }
    let mut hasty = join(None).await?;
    for _ in 0..400 {
        hasty.offer(&Proof::default()).await?;
    }
    assert_eq!(hasty.refusal().await?, "too_many_messages");
    let mut endless = join(None).await?;
    for kind in [Data::Text].into_iter().chain([Data::Continue; 399]) {
        endless.0.send(Message::Frame(Frame::message("", OpCode::Data(kind), false))).await?;
    }
    assert_eq!(endless.refusal().await?, "too_many_messages", "each empty frame counts");
    assert!(slow.reason().await?.contains("too slow to join"));

    let mut crowd = Vec::new();
    for _ in 0..200 {
        let mut watcher = join(None).await?;
        watcher.sees([false; 2], [None; 2]).await?;
        crowd.push(watcher);
    }
    assert_eq!(join(None).await?.refusal().await?, "too_many_listeners");
    join(BOB).await?.offer(script.proof()).await?;
    assert_eq!(&crowd[199].proof().await?, script.proof(), "a crowd keeps no player out");
    Ok(())
}
