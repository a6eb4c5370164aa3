//! Settling requests, and waiting for one to be settled.

use super::{Game, Settlement};
use crate::{
    AccountId, Error, Message, Receipt, Result, Signer,
    beacon::Source,
    chain::{Pulse, Until},
    messages,
};
use chimera_rules::protocol::RequestId;
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// How long a waiting client goes on through failures of the node or the relays.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_secs(2);

impl Game {
    /// The message that settles as much of the queue's head as one transaction can, after the best
    /// block. It is `None` if no request is waiting.
    pub async fn next_settlement(
        &self,
        origin: AccountId,
        source: &impl Source,
    ) -> Result<Option<Message<u32>>> {
        let block = self.chain.best_hash().await?;
        let status = self.read_at(block, messages::status()).await?;
        let Some(head) = self.read_at(block, messages::request(status.settled + 1)).await? else {
            return Ok(None);
        };
        let signature = if head.round == status.verified_round {
            // The contract ignores it, so the relays need not be up.
            [0; 64]
        } else {
            source.signature(&self.read_at(block, messages::beacon()).await?, head.round).await?
        };
        // Requests may join the round meanwhile, and the limit keeps the work within its weight.
        let all = messages::settle(head.round, signature, u32::MAX);
        let count = self.dry_run(origin, all).await?.result?;
        Ok(Some(messages::settle(head.round, signature, count)))
    }

    /// Sends [`Game::next_settlement`], waits for finality, and gives how many requests it settled.
    pub async fn settle_next(
        &self,
        signer: &Signer,
        source: &impl Source,
    ) -> Result<Option<Receipt<u32>>> {
        Box::pin(self.settle_until(signer, source, Until::Final)).await
    }

    /// As [`Game::settle_next`], but it waits only for a block, so that the next round can follow.
    pub async fn include_settlement(
        &self,
        signer: &Signer,
        source: &impl Source,
    ) -> Result<Option<Receipt<u32>>> {
        Box::pin(self.settle_until(signer, source, Until::Included)).await
    }

    /// Waits until a request's settlement is final. Once it is 30 s overdue, `signer` settles it.
    pub async fn wait_for(
        &self,
        request: RequestId,
        signer: &Signer,
        source: &impl Source,
    ) -> Result<Settlement> {
        self.wait(request, signer, source, || self.settlement(request)).await
    }

    /// As [`Game::wait_for`], but only until there is a [`Game::certain_settlement`].
    pub async fn wait_for_result(
        &self,
        request: RequestId,
        signer: &Signer,
        source: &impl Source,
    ) -> Result<Settlement> {
        self.wait(request, signer, source, || self.certain_settlement(request)).await
    }

    async fn settle_until(
        &self,
        signer: &Signer,
        source: &impl Source,
        until: Until,
    ) -> Result<Option<Receipt<u32>>> {
        self.chain.ensure_mapped(signer).await?;
        let Some(message) = self.next_settlement(signer.account(), source).await? else {
            return Ok(None);
        };
        let prepared = self.prepare(signer.account(), message).await?;
        self.chain.send_prepared(signer, prepared, until).await.map(Some)
    }

    async fn wait<Look: Future<Output = Result<Option<Settlement>>>>(
        &self,
        request: RequestId,
        signer: &Signer,
        source: &impl Source,
        look: impl Fn() -> Look,
    ) -> Result<Settlement> {
        let (mut pulse, mut last_success) = (Pulse::new(&self.chain), Instant::now());
        loop {
            let turn = match look().await {
                Ok(Some(settlement)) => return Ok(settlement),
                Ok(None) => self.settle_if_stalled(request, signer, source).await,
                Err(error) => Err(error),
            };
            match turn {
                Ok(()) => last_success = Instant::now(),
                Err(error) if may_pass(&error) && last_success.elapsed() < PATIENCE => {
                    tracing::debug!(request, %error, "still waiting");
                    sleep(POLL).await;
                }
                Err(error) => return Err(error),
            }
            pulse.wait(POLL).await;
        }
    }

    async fn settle_if_stalled(
        &self,
        request: RequestId,
        signer: &Signer,
        source: &impl Source,
    ) -> Result<()> {
        let pending = self.pending(self.chain.best_hash().await?, request).await?;
        if pending.is_some_and(|pending| pending.is_stalled()) {
            self.include_settlement(signer, source).await?;
        }
        Ok(())
    }
}

/// A rival's settlement can also leave a transaction with other work than its limits were for.
fn may_pass(error: &Error) -> bool {
    error.is_transient()
        || error.is_lost_race()
        || matches!(error, Error::Dropped | Error::Unconfirmed(_) | Error::Dispatch(_))
}
