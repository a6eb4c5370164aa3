//! Getting an urgent transaction into a block, by replacing whichever transaction is stuck.
//!
//! A pool includes an account's transactions in nonce order, so a stuck one holds up the rest, and
//! a second try would only queue behind it and pay to fail. But a pool does replace a transaction
//! with another that has the same nonce and a higher tip.

use super::{Call, Chain, Inclusion, NewBlocks, Tips, Transaction, following::BETWEEN_LOOKS};
use crate::{AccountId, Error, Result, Signer, millis};
use chimera_play::outbox::{Delivery, Stage, Step};
use chimera_rules::protocol::Address;
use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// A transaction that has been sent, and how to replace it if it gets stuck.
pub(crate) struct Urgent {
    pub transaction: Transaction,
    pub contract: Address,
    /// The call of each replacement in turn: first the original call, then any lighter ones.
    pub calls: Vec<Call>,
    /// Whether the call fails if an earlier transaction of the account is replaced by a lighter one.
    pub builds_on_earlier: bool,
}

/// The account and nonce of each urgent transaction being followed, with its `builds_on_earlier`.
#[derive(Default)]
pub(super) struct UrgentNonces(Mutex<BTreeMap<([u8; 32], u32), bool>>);

impl UrgentNonces {
    fn all(&self) -> MutexGuard<'_, BTreeMap<([u8; 32], u32), bool>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has(&self, account: AccountId, nonce: u32) -> bool {
        self.all().contains_key(&(account.0, nonce))
    }

    fn building_on(&self, account: AccountId, nonce: u32) -> Vec<u32> {
        let all = self.all();
        let later = all.range((account.0, nonce + 1)..=(account.0, u32::MAX));
        later.filter(|(_, builds)| **builds).map(|((_, nonce), _)| *nonce).collect()
    }
}

struct UrgentWait<'a> {
    chain: &'a Chain,
    signer: &'a Signer,
    urgent: Urgent,
    /// A block may include any one of these, or the original transaction.
    replacements: Vec<Transaction>,
    /// The empty transaction sent in the original's place, and why the call could no longer succeed.
    cancellation: Option<(Transaction, Error)>,
    delivery: Delivery,
}

impl Chain {
    /// Waits until a block has the transaction or a replacement of it, however long the chain halts.
    pub(crate) async fn follow_urgent(&self, signer: &Signer, urgent: Urgent) -> Result<Inclusion> {
        let Transaction { account, nonce, .. } = urgent.transaction;
        self.0.urgent_nonces.all().insert((account.0, nonce), urgent.builds_on_earlier);
        let (chain, delivery) = (self, urgent.transaction.just_sent());
        let mut wait = UrgentWait {
            chain,
            signer,
            urgent,
            replacements: Vec::new(),
            cancellation: None,
            delivery,
        };
        let mut new_blocks = NewBlocks::new(self);
        loop {
            new_blocks.wait(BETWEEN_LOOKS).await;
            match Box::pin(wait.look()).await {
                Ok(Some(inclusion)) => return Ok(inclusion),
                Ok(None) => {}
                // A node prunes a best block's state once a competing fork is finalized.
                Err(error) if error.is_transient() || error == Error::Pruned => {
                    tracing::debug!(%error, "still following an urgent transaction");
                }
                Err(error) => return Err(error),
            }
        }
    }
}

impl Drop for UrgentWait<'_> {
    fn drop(&mut self) {
        let Transaction { account, nonce, .. } = self.urgent.transaction;
        self.chain.0.urgent_nonces.all().remove(&(account.0, nonce));
    }
}

impl UrgentWait<'_> {
    async fn look(&mut self) -> Result<Option<Inclusion>> {
        let Transaction { account, nonce, .. } = self.urgent.transaction;
        let tips = self.chain.tips().await?;
        let look = self.chain.look(&self.urgent.transaction, tips).await?;
        if look.awaited_nonce > nonce {
            return self.find_outcome(tips).await.map(Some);
        }
        // Done at every look, since `replace` can fail after the pool has taken a replacement.
        self.delivery.replaced(self.latest().born);
        match self.delivery.see(&look, millis()) {
            _ if self.delivery.stage() == Stage::Dropped => return Err(Error::Dropped),
            Step::Wait => {}
            Step::Stuck { nonce: stuck, tip } if stuck == nonce => {
                self.chain.0.node.connection.switch_node().await;
                self.replace(tip).await?;
            }
            // An earlier urgent transaction of this program is left to its own task to replace.
            Step::Stuck { nonce: earlier, tip }
                if !self.chain.0.urgent_nonces.has(account, earlier) =>
            {
                self.chain.0.node.connection.switch_node().await;
                self.cancel(earlier, tip).await?;
            }
            _ => drop(self.chain.broadcast(self.latest()).await),
        }
        Ok(None)
    }

    fn latest(&self) -> &Transaction {
        let cancellation = self.cancellation.as_ref().map(|(transaction, _)| transaction);
        cancellation.or(self.replacements.last()).unwrap_or(&self.urgent.transaction)
    }

    /// Finds which of the transactions used the nonce, now that the best chain has used it.
    async fn find_outcome(&self, tips: Tips) -> Result<Inclusion> {
        for transaction in self.replacements.iter().rev().chain([&self.urgent.transaction]) {
            let contract = Some(self.urgent.contract);
            if let Some(inclusion) = self.chain.find_inclusion(transaction, contract, tips).await? {
                return Ok(inclusion);
            }
        }
        Err(self.cancellation.as_ref().map_or(Error::Displaced, |(_, why)| why.clone()))
    }

    /// Replaces the stuck transaction, or cancels it if its call would now fail. No earlier
    /// transaction is pending, so a dry run is exact.
    async fn replace(&mut self, tip: u8) -> Result<()> {
        let Urgent { transaction: Transaction { account, nonce, .. }, ref calls, .. } = self.urgent;
        let step = self.replacements.len().min(calls.len().saturating_sub(1));
        let (execution, encoded, _) = self.chain.estimate(account, &calls[step]).await?;
        // A cancellation can't be undone: pools rank by tip per weight, and the call is heavier.
        let cancelled = self.cancellation.as_ref().map(|(_, why)| why.clone());
        if let Some(why) = cancelled.or(execution.output.err()) {
            if let Some(cancellation) = self.cancel(nonce, tip).await? {
                self.cancellation = Some((cancellation, why));
            }
        } else if let Some(replacement) = self.outbid(nonce, tip, &encoded).await? {
            self.replacements.push(replacement);
            if step > 0 {
                for doomed in self.chain.0.urgent_nonces.building_on(account, nonce) {
                    self.cancel(doomed, tip).await?;
                }
            }
        }
        Ok(())
    }

    /// Uses up a nonce with a transaction that does nothing, and so fits any block.
    async fn cancel(&self, nonce: u32, tip: u8) -> Result<Option<Transaction>> {
        self.outbid(nonce, tip, &self.chain.runtime(None).await?.encode_nothing()?).await
    }

    /// Sends `call` with a nonce that another transaction holds. The pool may refuse, which gives `None`.
    async fn outbid(&self, nonce: u32, tip: u8, call: &[u8]) -> Result<Option<Transaction>> {
        let signing = self.chain.replacement_signing(self.signer.account(), nonce, tip);
        let transaction = self.chain.sign_with(self.signer, call, signing).await?;
        let taken = self.chain.broadcast(&transaction).await;
        tracing::info!(
            nonce,
            refusal = taken.as_ref().err().map(Error::code),
            "replacing a stuck transaction"
        );
        Ok(taken.is_ok().then_some(transaction))
    }
}
