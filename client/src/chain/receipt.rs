//! What a transaction did in its block.

use super::{Chain, Head, Transaction};
use crate::{Error, Hash, Result, Weight};
use chimera_play::Event;
use chimera_rules::protocol::{Address, Amount, ContestId, RequestId};

/// A transaction that succeeded. Its block is final, unless the method that returned it says otherwise.
#[derive(Clone, Debug)]
pub struct Receipt<R> {
    /// What the message returned.
    pub value: R,
    /// What the game's contract emitted.
    pub events: Vec<Event>,
    pub block: Head,
    /// The transaction's index in the block.
    pub extrinsic: u32,
    pub transaction: Hash,
    /// The weight of the whole transaction. [`crate::DryRun`] has the contract's part alone.
    pub weight: Weight,
    /// The chain's fee, without any storage deposit.
    pub fee: Amount,
}

/// A transaction in a block, whether or not its call succeeded.
#[derive(Clone, Debug)]
pub struct Inclusion {
    pub block: Head,
    /// The chain's fee, which a call that fails pays too.
    pub fee: Amount,
    /// [`Error::Pruned`] means that the node has discarded the block's events, so the outcome is
    /// unknown.
    pub outcome: Result<Receipt<()>>,
}

impl<R> Receipt<R> {
    /// The request that the transaction added to the queue.
    pub fn request(&self) -> Option<RequestId> {
        self.events.iter().find_map(|event| match event {
            Event::Requested { id, .. } => Some(*id),
            _ => None,
        })
    }

    /// The duel or the match that the transaction opened or changed.
    pub fn contest(&self) -> Option<ContestId> {
        self.events.iter().find_map(Event::contest)
    }

    pub(crate) fn with<T>(self, value: T) -> Receipt<T> {
        let Self { events, block, extrinsic, transaction, weight, fee, .. } = self;
        Receipt { value, events, block, extrinsic, transaction, weight, fee }
    }
}

pub(super) struct Location {
    pub parent: Hash,
    pub block: Head,
    pub extrinsic: u32,
}

impl Chain {
    pub(super) async fn inclusion(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        Location { parent, block, extrinsic }: Location,
    ) -> Result<Inclusion> {
        let (runtime, bytes) =
            tokio::try_join!(self.runtime(Some(parent)), self.event_bytes(block.hash))?;
        let effects = runtime.effects(bytes, extrinsic, contract)?;
        let fee = self.token().to_amount(effects.fee);
        let Some(failure) = effects.failure else {
            let (events, weight, transaction) =
                (effects.events, effects.weight, transaction.hash());
            let receipt = Receipt { value: (), events, block, extrinsic, transaction, weight, fee };
            return Ok(Inclusion { block, fee, outcome: Ok(receipt) });
        };
        // The chain doesn't keep a revert's output. The call changed nothing, so a dry run shows
        // the reason.
        if failure == "Revive.ContractReverted"
            && let Some(call) = runtime.decode_call(transaction.call())
            && let Ok(rerun) = self.execute(transaction.account, &call, Some(block.hash)).await
            && let Err(refusal) = rerun.output
        {
            return Ok(Inclusion { block, fee, outcome: Err(refusal) });
        }
        let failure =
            self.explain_account_error(transaction.account, Error::Dispatch(failure)).await?;
        Ok(Inclusion { block, fee, outcome: Err(failure) })
    }
}
