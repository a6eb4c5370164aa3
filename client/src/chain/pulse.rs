//! Waking up when the chain moves.

use super::{Chain, rpc_error};
use crate::Result;
use futures::{
    FutureExt, StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use std::time::Duration;
use tokio::time::{sleep, timeout};

const AFTER_FAILURE: Duration = Duration::from_millis(500);

/// Beats for each new best or finalized block. It only says when to look, so a lost beat does no harm.
pub struct Pulse {
    chain: Chain,
    beats: Option<BoxStream<'static, Result<()>>>,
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
                let methods = self.chain.methods();
                let subscribed = tokio::try_join!(
                    methods.chain_subscribe_new_heads(),
                    methods.chain_subscribe_finalized_heads(),
                );
                let (best, finalized) = subscribed.map_err(rpc_error)?;
                empty
                    .insert(stream::select(best, finalized).map_ok(drop).map_err(rpc_error).boxed())
            }
        };
        beats.next().await.transpose()?;
        // One look answers for all the beats that came while the caller was busy.
        while beats.next().now_or_never().flatten().transpose()?.is_some() {}
        Ok(())
    }
}
