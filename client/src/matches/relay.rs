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
/// A link that has not answered one ping by the next is dead. That is known long before a silent
/// opponent may be hurried.
const BETWEEN_PINGS: Duration = Duration::from_secs(5);

type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(super) async fn run(url: String, inputs: mpsc::Sender<Input>) {
    loop {
        let Err(failure) = converse(&url, &inputs).await;
        // The relay chooses some of these words, and they may reach a terminal.
        let reason = failure.to_string().chars().filter(|it| !it.is_control()).take(200).collect();
        let _ = inputs.send(Input::Disconnected(Error::MatchRelay(reason))).await;
        sleep(BEFORE_RETRY).await;
    }
}

async fn converse(url: &str, inputs: &mpsc::Sender<Input>) -> Result<Infallible, Failure> {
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
    // Only what is heard shows that the link lives: a dead one takes whatever is sent.
    let mut has_answered = true;
    loop {
        tokio::select! {
            // An answer that has come counts, though this task was too busy to see it in time.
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
                    // A later relay may say more.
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
