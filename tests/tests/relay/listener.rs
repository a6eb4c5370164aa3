//! A bare connection to the relay, which says whatever a test tells it to.

use anyhow::{Context, Result};
use chimera_client::Api;
use chimera_play::matches::relay::{FromRelay, Pass, ToRelay};
use chimera_rules::{Side, protocol::MatchId, transcript::Proof};
use chimera_tests::Script;
use futures::{SinkExt, StreamExt};
use std::time::Duration;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async, tungstenite::Message};

pub struct Listener(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Listener {
    /// `player` is the side that it claims, and the side whose key signs its pass.
    pub async fn join(api: &Api, script: &Script, player: Option<(Side, Side)>) -> Result<Self> {
        let pass = |(side, signer): (Side, Side)| Pass {
            side,
            signature: script.keys[signer.index()].sign(&Pass::digest(&script.verifier, side)),
        };
        Self::connect(api, script.id, player.map(pass)).await
    }

    pub async fn connect(api: &Api, id: MatchId, pass: Option<Pass>) -> Result<Self> {
        let mut listener = Self::without_joining(api, id).await?;
        listener.say(&ToRelay::Join { pass }).await?;
        Ok(listener)
    }

    pub async fn without_joining(api: &Api, id: MatchId) -> Result<Self> {
        Ok(Self(connect_async(api.relay_url(id)).await?.0))
    }

    pub async fn say(&mut self, message: &ToRelay) -> Result<()> {
        Ok(self.0.send(Message::text(serde_json::to_string(message)?)).await?)
    }

    pub async fn offer(&mut self, proof: &Proof) -> Result<()> {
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

    pub async fn proof(&mut self) -> Result<Proof> {
        self.until(|it| if let FromRelay::Proof { proof } = it { Some(proof) } else { None }).await
    }

    pub async fn reason(&mut self) -> Result<String> {
        self.until(
            |it| if let FromRelay::Refused { message, .. } = it { Some(message) } else { None },
        )
        .await
    }

    pub async fn refusal(&mut self) -> Result<String> {
        self.until(|it| if let FromRelay::Refused { code, .. } = it { Some(code) } else { None })
            .await
    }

    pub async fn sees(&mut self, connected: [bool; 2], chosen: [Option<u16>; 2]) -> Result<()> {
        self.until(|it| matches!(it, FromRelay::Presence(it) if (it.connected, it.chosen) == (connected, chosen)).then_some(())).await
    }
}
