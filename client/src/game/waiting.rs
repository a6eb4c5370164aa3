//! Waiting for a request to be settled, and settling it if no keeper does.

use super::{Sender, Settlement};
use crate::{Error, Result, beacon::Source, chain::NewBlocks};
use chimera_rules::protocol::RequestId;
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// How long a waiting client goes on through failures of the node or the relays.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_secs(2);

impl Sender<'_> {
    /// Waits until a request's settlement is final. If no keeper has settled it 30 s after it is
    /// due, this sender does.
    pub async fn wait_for(self, request: RequestId, source: &impl Source) -> Result<Settlement> {
        self.wait(request, source, || self.game.settlement(request)).await
    }

    /// Like [`Sender::wait_for`], but returns as soon as there is a
    /// [`crate::Game::certain_settlement`].
    pub async fn wait_for_result(
        self,
        request: RequestId,
        source: &impl Source,
    ) -> Result<Settlement> {
        self.wait(request, source, || self.game.certain_settlement(request)).await
    }

    async fn wait<Look: Future<Output = Result<Option<Settlement>>>>(
        self,
        request: RequestId,
        source: &impl Source,
        look: impl Fn() -> Look,
    ) -> Result<Settlement> {
        let (mut new_blocks, mut last_success) = (NewBlocks::new(&self.game.chain), Instant::now());
        loop {
            let turn = match look().await {
                Ok(Some(settlement)) => return Ok(settlement),
                Ok(None) => self.settle_if_stalled(request, source).await,
                Err(error) => Err(error),
            };
            match turn {
                Ok(()) => last_success = Instant::now(),
                Err(error) if is_worth_retrying(&error) && last_success.elapsed() < PATIENCE => {
                    tracing::debug!(request, %error, "still waiting");
                    sleep(POLL).await;
                }
                Err(error) => return Err(error),
            }
            new_blocks.wait(POLL).await;
        }
    }

    async fn settle_if_stalled(self, request: RequestId, source: &impl Source) -> Result<()> {
        let pending = self.game.pending(self.game.chain.best_hash().await?, request).await?;
        if pending.is_some_and(|pending| pending.is_stalled()) {
            self.include_settlement(source).await?;
        }
        Ok(())
    }
}

/// `Dispatch` is included because a rival's settlement can leave ours with more work than its
/// limits allow.
fn is_worth_retrying(error: &Error) -> bool {
    error.is_transient()
        || error.is_lost_race()
        || matches!(error, Error::Dropped | Error::Unconfirmed(_) | Error::Dispatch(_))
}
