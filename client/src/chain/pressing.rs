//! Getting a transaction into a block when it must not be kept waiting.
//!
//! A pool includes an account's transactions in the order of their nonces, so one that is stuck
//! holds up all the rest, and a second try would only queue behind it and pay to fail. The way out
//! is another transaction with the same nonce, which the pool takes in its place for a higher tip.

use super::{Call, Chain, Inclusion, Progress, Pulse, Tips, Transaction, following::RESEND_EVERY};
use crate::{AccountId, Error, Result, Signer};
use chimera_play::replacing::{BLOCKS_TO_INCLUDE, is_stuck};
use chimera_rules::protocol::Address;
use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};
use tokio::time::Instant;

/// A transaction that the node has been given, and what may be done to get it into a block.
pub(crate) struct Urgent {
    pub transaction: Transaction,
    pub contract: Address,
    /// What its replacements call, in turn: its own call, and then any that do less.
    pub calls: Vec<Call>,
    /// Whether it can succeed only if the account's earlier transactions do all that they were to.
    pub builds_on_earlier: bool,
}

/// The nonces that this program is pressing, and whether each builds on earlier ones.
#[derive(Default)]
pub(super) struct Pressed(Mutex<BTreeMap<([u8; 32], u32), bool>>);

impl Pressed {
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

struct Press<'a> {
    chain: &'a Chain,
    signer: &'a Signer,
    urgent: Urgent,
    /// Any of these, or the first transaction, may be the one that a block takes.
    replacements: Vec<Transaction>,
    /// What cancelled it, and why its call could no longer succeed.
    cancellation: Option<(Transaction, Error)>,
    /// The nonce that the chain waits for, and since which block and moment nothing was done about it.
    waiting: Option<(u32, u32, Instant)>,
    /// The tip of the last transaction that was sent with that nonce.
    tip: u8,
    last_sent: Instant,
}

impl Chain {
    /// Waits until a block has the transaction or a replacement of it, however long the chain halts.
    pub(crate) async fn press(&self, signer: &Signer, urgent: Urgent) -> Result<Inclusion> {
        let Transaction { account, nonce, .. } = urgent.transaction;
        self.0.pressed.all().insert((account.0, nonce), urgent.builds_on_earlier);
        let (replacements, cancellation, waiting, tip) = Default::default();
        let (chain, last_sent) = (self, Instant::now());
        let mut press =
            Press { chain, signer, urgent, replacements, cancellation, waiting, tip, last_sent };
        let mut pulse = Pulse::new(self);
        loop {
            pulse.wait(RESEND_EVERY).await;
            match Box::pin(press.look()).await {
                Ok(Some(inclusion)) => return Ok(inclusion),
                Ok(None) => {}
                // The state of a best block is gone once a rival is finalized.
                Err(error) if error.is_transient() || error == Error::Pruned => {
                    tracing::debug!(%error, "still pressing");
                }
                Err(error) => return Err(error),
            }
        }
    }
}

impl Drop for Press<'_> {
    fn drop(&mut self) {
        let Transaction { account, nonce, .. } = self.urgent.transaction;
        self.chain.0.pressed.all().remove(&(account.0, nonce));
    }
}

impl Press<'_> {
    async fn look(&mut self) -> Result<Option<Inclusion>> {
        let Transaction { account, nonce, .. } = self.urgent.transaction;
        let tips = self.chain.tips().await?;
        let turn = self.chain.nonce_at(account, tips.best.hash).await? as u32;
        if turn > nonce {
            return self.fate(tips).await.map(Some);
        }
        if tips.finalized.number >= self.latest().last_chance() {
            return Err(Error::Dropped);
        }
        let afresh = (turn, tips.best.number, Instant::now());
        if self.waiting.is_none_or(|(awaited, ..)| awaited != turn) {
            (self.waiting, self.tip) = (Some(afresh), 0);
        }
        let (_, since_block, since) = self.waiting.unwrap_or(afresh);
        // An earlier transaction's own sender, which may be another program, gets its chance first.
        let grace = if turn == nonce { 0 } else { BLOCKS_TO_INCLUDE };
        let blocks = tips.best.number.saturating_sub(since_block + grace);
        let is_up_to_us = turn == nonce || !self.chain.0.pressed.has(account, turn);
        if is_up_to_us && is_stuck(blocks, since.elapsed().as_secs()) {
            (self.waiting, self.tip) = (Some(afresh), self.tip.saturating_add(1));
            // The node itself may be losing transactions.
            self.chain.0.node.connection.move_on().await;
            match turn == nonce {
                true => self.replace().await?,
                false => drop(self.cancel(turn).await?),
            }
        } else if self.last_sent.elapsed() >= RESEND_EVERY {
            // Another node may hold it, so a refusal here decides nothing.
            let _ = self.chain.broadcast(self.latest()).await;
            self.last_sent = Instant::now();
        }
        Ok(None)
    }

    fn latest(&self) -> &Transaction {
        let cancellation = self.cancellation.as_ref().map(|(transaction, _)| transaction);
        cancellation.or(self.replacements.last()).unwrap_or(&self.urgent.transaction)
    }

    /// What became of the nonce, now that the best chain has used it.
    async fn fate(&self, tips: Tips) -> Result<Inclusion> {
        for transaction in self.replacements.iter().rev().chain([&self.urgent.transaction]) {
            let progress =
                self.chain.progress(transaction, Some(self.urgent.contract), tips).await?;
            if let Progress::Included(inclusion) | Progress::Final(inclusion) = progress {
                return Ok(inclusion);
            }
        }
        Err(self.cancellation.as_ref().map_or(Error::Displaced, |(_, why)| why.clone()))
    }

    /// It is this transaction's turn, so a dry run shows exactly what its call needs.
    async fn replace(&mut self) -> Result<()> {
        let Urgent { transaction: Transaction { account, nonce, .. }, ref calls, .. } = self.urgent;
        let step = self.replacements.len().min(calls.len().saturating_sub(1));
        let (execution, encoded, _) = self.chain.estimate(account, &calls[step]).await?;
        // A cancellation is too light to be outbid by the call again.
        let cancelled = self.cancellation.as_ref().map(|(_, why)| why.clone());
        if let Some(why) = cancelled.or(execution.output.err()) {
            if let Some(cancellation) = self.cancel(nonce).await? {
                self.cancellation = Some((cancellation, why));
            }
        } else if let Some(replacement) = self.outbid(nonce, &encoded).await? {
            self.replacements.push(replacement);
            if step > 0 {
                for doomed in self.chain.0.pressed.building_on(account, nonce) {
                    self.cancel(doomed).await?;
                }
            }
        }
        Ok(())
    }

    /// Uses up a nonce with a transaction that does nothing, and so fits any block.
    async fn cancel(&self, nonce: u32) -> Result<Option<Transaction>> {
        self.outbid(nonce, &self.chain.runtime(None).await?.encode_nothing()?).await
    }

    /// Sends `call` with a nonce that another transaction holds. It is `None` if the pool refuses.
    async fn outbid(&self, nonce: u32, call: &[u8]) -> Result<Option<Transaction>> {
        let signing = self.chain.signing_in_place(self.signer.account(), nonce, self.tip);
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
