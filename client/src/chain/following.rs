//! Following a transaction to a finalized block.
//!
//! Its fate is read from the blocks themselves, not from a subscription, so the answer is the
//! same after a lost connection or a restart.

use super::{Chain, Head, Transaction};
use crate::{ContractEvent, Error, Hash, Result, Weight, runtime::LIFETIME};
use chimera_rules::protocol::{Address, Amount, Event, RequestId};
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// How often a transaction that is not in a block is sent again, in case the node dropped it.
const RESEND_EVERY: Duration = Duration::from_secs(4);
/// How long the node may be unreachable, or finalize nothing, before the wait ends.
const PATIENCE: Duration = Duration::from_secs(120);

/// A transaction that succeeded in a finalized block.
#[derive(Clone, Debug)]
pub struct Receipt<R> {
    /// What the message returned.
    pub value: R,
    /// What the game's contract emitted.
    pub events: Vec<ContractEvent>,
    /// Its block.
    pub block: Head,
    /// Its index in that block.
    pub extrinsic: u32,
    /// Its hash.
    pub transaction: Hash,
    /// The weight of the whole transaction. [`crate::DryRun`] has the contract's part alone.
    pub weight: Weight,
    /// The chain's fee, without any storage deposit.
    pub fee: Amount,
}

impl<R> Receipt<R> {
    /// The request that it added to the queue, if any.
    pub fn request(&self) -> Option<RequestId> {
        self.events.iter().find_map(|event| match event {
            ContractEvent::Game(Event::Requested { id, .. }) => Some(*id),
            _ => None,
        })
    }

    pub(crate) fn with<T>(self, value: T) -> Receipt<T> {
        let Self { events, block, extrinsic, transaction, weight, fee, .. } = self;
        Receipt { value, events, block, extrinsic, transaction, weight, fee }
    }
}

impl Chain {
    pub(super) async fn follow(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
    ) -> Result<Receipt<()>> {
        let mut searched = transaction.born;
        let (mut last_progress, mut last_sent) = (Instant::now(), Instant::now());
        while last_progress.elapsed() < PATIENCE {
            let before = searched;
            match self.search(transaction, contract, &mut searched).await {
                Ok(Some(receipt)) => return Ok(receipt),
                Ok(None) => {}
                Err(error) if error.is_transient() => {
                    tracing::debug!(%error, "still following a transaction");
                    sleep(Duration::from_millis(500)).await;
                }
                Err(error) => return Err(error),
            }
            if searched > before {
                last_progress = Instant::now();
            }
            if last_sent.elapsed() >= RESEND_EVERY {
                let _ = self.broadcast(transaction).await;
                last_sent = Instant::now();
            }
        }
        Err(Error::Unconfirmed(transaction.hash()))
    }

    /// Waits a little for blocks above `searched` to be finalized, and looks in them.
    async fn search(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        searched: &mut u32,
    ) -> Result<Option<Receipt<()>>> {
        let last_chance = transaction.born.saturating_add(LIFETIME);
        let finalized = self.finalized_after(*searched, RESEND_EVERY).await?;
        for number in searched.saturating_add(1)..=finalized.min(last_chance) {
            let (parent, hash) = self.parent_and_hash(number).await?;
            let extrinsics = self.extrinsics(hash).await?;
            if let Some(index) = extrinsics.iter().position(|bytes| *bytes == transaction.extrinsic)
            {
                let block = Head { number, hash };
                return self
                    .receipt(transaction, contract, parent, block, index as u32)
                    .await
                    .map(Some);
            }
            *searched = number;
        }
        if *searched >= last_chance {
            return Err(Error::Dropped);
        }
        let used = self.nonce_at(transaction.account, self.block_hash(*searched).await?).await?;
        if used > transaction.nonce.into() { Err(Error::Dropped) } else { Ok(None) }
    }

    async fn receipt(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        parent: Hash,
        block: Head,
        extrinsic: u32,
    ) -> Result<Receipt<()>> {
        let (runtime, bytes) =
            tokio::try_join!(self.runtime(Some(parent)), self.event_bytes(block.hash))?;
        let effects = runtime.effects(bytes, extrinsic, contract)?;
        let Some(failure) = effects.failure else {
            let (events, weight) = (effects.events, effects.weight);
            let (transaction, fee) = (transaction.hash(), self.token().to_amount(effects.fee));
            return Ok(Receipt { value: (), events, block, extrinsic, transaction, weight, fee });
        };
        // The chain does not keep a revert's output, but the call changed nothing, so it can be rerun.
        let call = transaction.extrinsic.get(transaction.call_offset..).unwrap_or_default();
        if failure == "Revive.ContractReverted"
            && let Some(call) = runtime.decode_call(call)
            && let Ok(rerun) = self.execute(transaction.account, &call, Some(block.hash)).await
            && let Err(refusal) = rerun.output
        {
            return Err(refusal);
        }
        Err(self.blame_funds(transaction.account, Error::Dispatch(failure)).await)
    }
}
