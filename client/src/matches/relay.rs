//! Keeps a WebSocket to a match's relay open.

use super::Input;
use crate::{Error, error::SILENCE, tls};
use chimera_play::matches::relay::{FromRelay, MAX_MESSAGE_BYTES};
use futures::{SinkExt, StreamExt};
use std::{convert::Infallible, time::Duration};
use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, interval_at, sleep, timeout},
};
use tokio_tungstenite::{
    Connector, connect_async_tls_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

const BEFORE_RETRY: Duration = Duration::from_secs(1);
const TO_CONNECT: Duration = Duration::from_secs(10);
/// A connection that hasn't answered one ping by the next is dead. This is short, so that a player
/// reconnects well before the opponent is offered a hurry.
const BETWEEN_PINGS: Duration = Duration::from_secs(5);

type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(super) async fn run(url: String, inputs: mpsc::Sender<Input>) {
    loop {
        let Err(failure) = exchange_messages(&url, &inputs).await;
        // An untrusted relay supplies part of this text, which may be printed in a terminal.
        let reason = failure.to_string().chars().filter(|it| !it.is_control()).take(200).collect();
        let _ = inputs.send(Input::Disconnected(Error::MatchRelay(reason))).await;
        sleep(BEFORE_RETRY).await;
    }
}

async fn exchange_messages(url: &str, inputs: &mpsc::Sender<Input>) -> Result<Infallible, Failure> {
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_message_size(limit)
        .max_frame_size(limit);
    let without_delay = true;
    let trust = Some(Connector::Rustls(tls::config().into()));
    let connecting = connect_async_tls_with_config(url, Some(config), without_delay, trust);
    let (mut socket, _) = timeout(TO_CONNECT, connecting).await??;
    let (sender, mut outgoing) = mpsc::unbounded_channel();
    let _ = inputs.send(Input::Connected(sender)).await;
    let mut pings = interval_at(Instant::now() + BETWEEN_PINGS, BETWEEN_PINGS);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    // Sending succeeds even on a dead connection, so only received frames show that it is alive.
    let mut has_answered = true;
    loop {
        tokio::select! {
            // Frames are read before the ping timer, so that a busy task doesn't miss an answer
            // that has arrived.
            biased;
            Some(message) = outgoing.recv() => {
                timeout(BETWEEN_PINGS, socket.send(Message::text(serde_json::to_string(&message)?))).await??;
            }
            frame = socket.next() => {
                has_answered = true;
                let Message::Text(text) = frame.ok_or("it closed the connection")?? else { continue };
                match serde_json::from_str(&text) {
                    Ok(FromRelay::Refused { message, .. }) => return Err(message.trim_end_matches('.').into()),
                    Ok(message) => drop(inputs.send(Input::Heard(message)).await),
                    // A newer relay may send kinds of message that this program doesn't know.
                    Err(_) => {}
                }
            }
            _ = pings.tick() => {
                if !std::mem::take(&mut has_answered) {
                    return Err(SILENCE.into());
                }
                timeout(BETWEEN_PINGS, socket.send(Message::Ping(Default::default()))).await??;
            }
        }
    }
}
