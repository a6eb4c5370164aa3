//! The conversation with one listener.

use super::room::Room;
use crate::{
    Site,
    socket::{Socket, TOO_MANY_FRAMES},
};
use chimera_play::matches::relay::{FromRelay, ToRelay};
use chimera_rules::{Side, transcript::Proof};
use futures::{SinkExt, StreamExt};
use std::{convert::Infallible, sync::Arc, time::Duration};
use tokio::{
    sync::OwnedSemaphorePermit,
    time::{Instant, interval_at, timeout},
};
use tokio_tungstenite::tungstenite::{Error, Message};

const TO_JOIN: Duration = Duration::from_secs(5);
/// A listener that has not answered one ping by the next is gone.
const BETWEEN_PINGS: Duration = Duration::from_secs(20);
/// A page can't see pings, so it is told of the presence again this often, and can tell a dead link.
const BETWEEN_HEARTBEATS: Duration = Duration::from_secs(8);
const TO_SEND: Duration = Duration::from_secs(10);

enum End {
    Gone,
    Refused { code: &'static str, message: &'static str },
}

const fn refused(code: &'static str, message: &'static str) -> End {
    End::Refused { code, message }
}

const BAD_MESSAGE: End =
    refused("bad_message", "Send `join` first, and then only `proof` or `chosen`.");
const BAD_PROOF: End = refused("bad_proof", "The match's keys did not sign that.");
const DROPPED: End = refused(
    "acceptance_dropped",
    "The chain has dropped this acceptance. Join again under the next.",
);
const FULL: End = refused("too_many_listeners", "The relay has no room for another listener.");
const TOO_SLOW: End =
    refused("bad_message", "The connection was too slow to join in time. Try again.");
const TOO_FAST: End = refused("too_many_messages", "That is over 400 frames in 10 seconds.");

struct Connection {
    socket: Socket,
    has_answered: bool,
}

pub async fn serve(socket: Socket, site: Site, room: Arc<Room>, arriving: OwnedSemaphorePermit) {
    let mut connection = Connection { socket, has_answered: true };
    let end = tokio::select! {
        Err(end) = connection.converse(&site, &room, arriving) => end,
        () = room.acceptance_dropped(&site.game) => DROPPED,
    };
    if let End::Refused { code, message } = end {
        let _ = connection
            .say(&FromRelay::Refused { code: code.into(), message: message.into() })
            .await;
    }
}

impl Connection {
    async fn converse(
        &mut self,
        site: &Site,
        room: &Room,
        arriving: OwnedSemaphorePermit,
    ) -> Result<Infallible, End> {
        let side = self.introduce(room).await?;
        let pool = if side.is_some() { &site.rooms.players } else { &site.rooms.spectators };
        let _counted = pool.try_acquire().map_err(|_| FULL)?;
        let (_place, mut states) = room.enter(side).ok_or(FULL)?;
        drop(arriving);

        let mut pings = interval_at(Instant::now() + BETWEEN_PINGS, BETWEEN_PINGS);
        let mut heartbeats = interval_at(Instant::now() + BETWEEN_HEARTBEATS, BETWEEN_HEARTBEATS);
        let (mut known_length, mut known_presence) = (0, None);
        states.mark_changed();
        loop {
            tokio::select! {
                message = self.hear() => match (message?, side) {
                    (ToRelay::Proof { proof }, _) => {
                        known_length = proof.length().max(known_length);
                        if !room.offer(proof, &site.game).await {
                            return Err(BAD_PROOF);
                        }
                    }
                    (ToRelay::Chosen { step }, Some(side)) => room.note_choice(side, step),
                    _ => return Err(BAD_MESSAGE),
                },
                _ = states.changed() => {
                    let state = states.borrow_and_update().clone();
                    if state.proof.length() > known_length {
                        known_length = state.proof.length();
                        self.say(&FromRelay::Proof { proof: Proof::clone(&state.proof) }).await?;
                    }
                    if known_presence.replace(state.presence) != Some(state.presence) {
                        self.say(&FromRelay::Presence(state.presence)).await?;
                    }
                }
                _ = heartbeats.tick() => {
                    known_presence = None;
                    states.mark_changed();
                }
                _ = pings.tick() => self.ping().await?,
            }
        }
    }

    /// The listener's side, unless it is a spectator.
    async fn introduce(&mut self, room: &Room) -> Result<Option<Side>, End> {
        match timeout(TO_JOIN, self.hear()).await.map_err(|_| TOO_SLOW)?? {
            ToRelay::Join { pass: Some(pass) } if !pass.is_valid(&room.verifier) => Err(BAD_PROOF),
            ToRelay::Join { pass } => Ok(pass.map(|pass| pass.side)),
            _ => Err(BAD_MESSAGE),
        }
    }

    async fn hear(&mut self) -> Result<ToRelay, End> {
        loop {
            let message = match self.socket.next().await {
                Some(Ok(message)) => message,
                Some(Err(Error::Io(error))) if error.kind() == TOO_MANY_FRAMES => {
                    return Err(TOO_FAST);
                }
                Some(Err(_)) => {
                    return Err(refused("bad_message", "A message is text, of at most 16 KiB."));
                }
                None => return Err(End::Gone),
            };
            self.has_answered = true;
            match message {
                Message::Text(text) => return serde_json::from_str(&text).map_err(|_| BAD_MESSAGE),
                Message::Binary(_) | Message::Frame(_) => return Err(BAD_MESSAGE),
                Message::Close(_) => return Err(End::Gone),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    async fn ping(&mut self) -> Result<(), End> {
        if !std::mem::take(&mut self.has_answered) {
            return Err(End::Gone);
        }
        self.send(Message::Ping(Default::default())).await
    }

    async fn say(&mut self, message: &FromRelay) -> Result<(), End> {
        self.send(Message::text(serde_json::to_string(message).map_err(|_| End::Gone)?)).await
    }

    async fn send(&mut self, frame: Message) -> Result<(), End> {
        timeout(TO_SEND, self.socket.send(frame)).await.ok().and_then(Result::ok).ok_or(End::Gone)
    }
}
