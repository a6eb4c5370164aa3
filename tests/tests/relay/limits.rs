//! What the relay passes on, and what it refuses.

use crate::{dealt, site};
use anyhow::{Context, Result};
use chimera_client::{Api, messages};
use chimera_play::matches::relay::{FromRelay, MAX_MESSAGE_BYTES, Pass, ToRelay};
use chimera_rules::{Side, natomon::Choice, transcript::Proof};
use chimera_tests::{Script, World, eventually, ids, keys};
use futures::{SinkExt, StreamExt};
use std::time::Duration;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async,
    tungstenite::{
        Error, Message,
        protocol::frame::{
            Frame,
            coding::{Data, OpCode},
        },
    },
};

struct Listener(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Listener {
    /// `player` is the side that it claims, and the side whose key signs its pass.
    async fn join(api: &Api, script: &Script, player: Option<(Side, Side)>) -> Result<Self> {
        let mut listener = Self(connect_async(api.relay_url(script.id)).await?.0);
        let pass = |(side, signer): (Side, Side)| Pass {
            side,
            signature: keys()[signer.index()].sign(&Pass::digest(&script.verifier, side)),
        };
        listener.say(&ToRelay::Join { pass: player.map(pass) }).await?;
        Ok(listener)
    }

    async fn say(&mut self, message: &ToRelay) -> Result<()> {
        Ok(self.0.send(Message::text(serde_json::to_string(message)?)).await?)
    }

    async fn offer(&mut self, proof: &Proof) -> Result<()> {
        self.say(&ToRelay::Proof { proof: proof.clone() }).await
    }

    async fn until<T>(&mut self, wanted: impl Fn(FromRelay) -> Option<T>) -> Result<T> {
        loop {
            let frame =
                timeout(Duration::from_secs(60), self.0.next()).await?.context("it closed")??;
            if let Message::Text(text) = frame
                && let Some(found) = wanted(serde_json::from_str(&text)?)
            {
                return Ok(found);
            }
        }
    }

    async fn proof(&mut self) -> Result<Proof> {
        self.until(|it| if let FromRelay::Proof { proof } = it { Some(proof) } else { None }).await
    }

    async fn refusal(&mut self) -> Result<String> {
        self.until(|it| if let FromRelay::Refused { code, .. } = it { Some(code) } else { None })
            .await
    }

    async fn sees(&mut self, connected: [bool; 2], chosen: [Option<u16>; 2]) -> Result<()> {
        self.until(|it| matches!(it, FromRelay::Presence(it) if (it.connected, it.chosen) == (connected, chosen)).then_some(())).await
    }
}

const ALICE: Option<(Side, Side)> = Some((Side::First, Side::First));
const BOB: Option<(Side, Side)> = Some((Side::Second, Side::Second));

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn it_keeps_the_longest_proof_from_the_acceptance_on_and_lists_a_finished_fight() -> Result<()>
{
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let (_server, api) = site(world).await?;
    let opened = world.open_match(world.match_terms(&decks[0], 0)).await?;
    for (id, status) in [(opened.id, 409), (opened.id + 1, 404)] {
        let refused = connect_async(api.relay_url(id)).await;
        assert!(matches!(refused, Err(Error::Http(response)) if response.status() == status));
    }

    world.accept_match(&opened, &decks[1]).await?;
    let mut script =
        Script::new(world.game.address(), opened.id, &opened.terms.commitment, decks.clone());
    script.play_at_random(2);
    let (mut alice, mut watcher) =
        (Listener::join(&api, &script, ALICE).await?, Listener::join(&api, &script, None).await?);
    alice.offer(&script.proofs[1]).await?;
    assert_eq!(watcher.proof().await?, script.proofs[1], "it came before the reveal");

    world
        .game
        .signed_by(&world.alice)
        .send(messages::reveal_match(opened.id, &ids(&decks[0]), opened.salt))
        .await?;
    for length in [5, 3] {
        alice.offer(&script.proofs[length]).await?;
    }
    alice.say(&ToRelay::Chosen { step: 2 }).await?;
    watcher.sees([true, false], [Some(2), None]).await?;
    let mut bob = Listener::join(&api, &script, BOB).await?;
    assert_eq!(bob.proof().await?, script.proofs[5]);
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
