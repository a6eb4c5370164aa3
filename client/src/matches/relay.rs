//! Keeps a WebSocket to a match's relay open.

use super::Input;
use crate::Error;
use chimera_play::matches::relay::{FromRelay, MAX_MESSAGE_BYTES};
use futures::{SinkExt, StreamExt};
use std::{convert::Infallible, time::Duration};
use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};

const BEFORE_RETRY: Duration = Duration::from_secs(1);
const TO_CONNECT: Duration = Duration::from_secs(10);
/// A relay pings more often than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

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
    let connecting = tokio_tungstenite::connect_async_with_config(url, Some(config), without_delay);
    let (mut socket, _) = timeout(TO_CONNECT, connecting).await??;
    let (sender, mut outgoing) = mpsc::unbounded_channel();
    let _ = inputs.send(Input::Connected(sender)).await;
    loop {
        tokio::select! {
            Some(message) = outgoing.recv() => {
                socket.send(Message::text(serde_json::to_string(&message)?)).await?;
            }
            frame = timeout(LONGEST_SILENCE, socket.next()) => {
                let Message::Text(text) = frame?.ok_or("it closed the connection")?? else { continue };
                match serde_json::from_str(&text) {
                    Ok(FromRelay::Refused { message, .. }) => return Err(message.trim_end_matches('.').into()),
                    Ok(message) => drop(inputs.send(Input::Heard(message)).await),
                    // A later relay may say more.
                    Err(_) => {}
                }
            }
        }
    }
}
