//! Waking up when the chain moves.

use super::Chain;
use crate::Result;
use futures::{
    FutureExt, StreamExt,
    stream::{self, BoxStream},
};
use serde::de::IgnoredAny;
use std::time::Duration;
use tokio::time::{sleep, timeout};

const AFTER_FAILURE: Duration = Duration::from_millis(500);

/// Beats for each new best or finalized block. It only says when to look, so a lost beat does no harm.
pub struct Pulse {
    chain: Chain,
    beats: Option<BoxStream<'static, Result<IgnoredAny>>>,
}

impl Pulse {
    pub fn new(chain: &Chain) -> Self {
        Self { chain: chain.clone(), beats: None }
    }

    /// Returns once the chain may have moved since the last call, or after `patience`.
    pub async fn wait(&mut self, patience: Duration) {
        if let Ok(Err(error)) = timeout(patience, self.next()).await {
            tracing::debug!(%error, "no news of blocks");
            self.beats = None;
            sleep(AFTER_FAILURE).await;
        }
    }

    async fn next(&mut self) -> Result<()> {
        let beats = match &mut self.beats {
            Some(beats) => beats,
            // A subscription starts with the present head, so nothing before it is missed.
            empty => {
                let connection = &self.chain.0.node.connection;
                let (best, finalized) = tokio::try_join!(
                    connection.subscribe("chain_subscribeNewHeads", "chain_unsubscribeNewHeads"),
                    connection.subscribe(
                        "chain_subscribeFinalizedHeads",
                        "chain_unsubscribeFinalizedHeads"
                    ),
                )?;
                empty.insert(stream::select(best, finalized).boxed())
            }
        };
        beats.next().await.transpose()?;
        // One look answers for all the beats that came while the caller was busy.
        while beats.next().now_or_never().flatten().transpose()?.is_some() {}
        Ok(())
    }
}
