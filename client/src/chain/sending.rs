//! Signing a transaction, and following it to a finalized block.
//!
//! Its fate is read from the blocks themselves, not from a subscription, so the answer is the
//! same after a lost connection or a restart.

use super::{Call, Chain, Head, Prepared};
use crate::{
    AccountId, ContractEvent, Error, Hash, Result, Signer, Weight,
    hash::{blake2, prefixed_hex, to_hex},
    runtime::{LIFETIME, Limits, Signing},
};
use chimera_rules::protocol::{Address, Amount, Event, RequestId};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// How often a transaction that is not in a block is sent again, in case the node dropped it.
const RESEND_EVERY: Duration = Duration::from_secs(4);
/// How long the node may be unreachable, or finalize nothing, before the wait ends.
const PATIENCE: Duration = Duration::from_secs(120);
/// Another program may be using the same key, and so take the nonce.
const NONCE_ATTEMPTS: u32 = 5;

/// A signed transaction. It holds no key, and can take effect only once.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Transaction {
    pub(super) account: AccountId,
    pub(super) nonce: u32,
    /// It is valid for [`LIFETIME`] blocks after this one.
    pub(super) born: u32,
    /// Where the call starts in `extrinsic`.
    pub(super) call_offset: usize,
    #[serde(with = "prefixed_hex")]
    pub(super) extrinsic: Vec<u8>,
}

impl Transaction {
    /// The hash that explorers know it by.
    pub fn hash(&self) -> Hash {
        Hash(blake2(&self.extrinsic))
    }

    pub(super) fn new(
        account: AccountId,
        signing: &Signing,
        call: &[u8],
        extrinsic: Vec<u8>,
    ) -> Self {
        let call_offset = extrinsic.len() - call.len();
        Self { account, nonce: signing.nonce, born: signing.born, call_offset, extrinsic }
    }
}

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
    /// Signs and sends, mapping the account first if the chain needs that, and waits for finality.
    pub async fn submit<R>(&self, signer: &Signer, prepared: Prepared<R>) -> Result<Receipt<R>> {
        self.ensure_mapped(signer).await?;
        let receipt = self.send(signer, &prepared.call, Some(prepared.contract)).await?;
        let value = (prepared.from_events)(&receipt.events).unwrap_or(prepared.expected);
        Ok(receipt.with(value))
    }

    /// Sends tokens to an account.
    pub async fn transfer(
        &self,
        signer: &Signer,
        to: AccountId,
        amount: Amount,
    ) -> Result<Receipt<()>> {
        let call =
            self.runtime(None).await?.encode_transfer(to, self.token().to_native(amount)?)?;
        self.send(signer, &call, None).await
    }

    /// Refuses a key that everyone knows, unless this is the development chain.
    pub fn check_signer(&self, signer: &Signer) -> Result<()> {
        match signer.is_development() && !self.is_development() {
            true => Err(Error::DevelopmentAccount),
            false => Ok(()),
        }
    }

    pub(crate) async fn submit_unchecked(
        &self,
        signer: &Signer,
        call: &Call,
    ) -> Result<Receipt<()>> {
        let runtime = self.runtime(None).await?;
        let deposit = runtime.storage_deposit(1000, 100_000)?;
        let limits = Limits { weight: runtime.greatest_weight()?, deposit };
        self.send(signer, &runtime.encode_call(call, limits)?, call.contract()).await
    }

    pub(crate) async fn ensure_mapped(&self, signer: &Signer) -> Result<()> {
        if self.is_mapped(signer.account()).await? {
            return Ok(());
        }
        match self.send(signer, &self.runtime(None).await?.encode_map_account()?, None).await {
            Err(Error::Dispatch(name)) if name == "Revive.AccountAlreadyMapped" => Ok(()),
            sent => sent.map(drop),
        }
    }

    pub(crate) async fn sign(&self, signer: &Signer, call: &[u8]) -> Result<Transaction> {
        self.check_signer(signer)?;
        let account = signer.account();
        let (runtime, signing) = tokio::try_join!(self.runtime(None), self.signing(account))?;
        let unsigned = runtime.unsigned(call, &signing)?;
        let extrinsic = unsigned.signed(account, &signer.sign(&unsigned.bytes_to_sign()));
        Ok(Transaction::new(account, &signing, call, extrinsic))
    }

    pub(super) async fn signing(&self, account: AccountId) -> Result<Signing> {
        let next_index = self.request("system_accountNextIndex", json!([account]));
        let (head, nonce) = tokio::try_join!(self.finalized_head(), next_index)?;
        Ok(Signing { nonce, born: head.number, born_hash: head.hash, genesis: self.genesis_hash() })
    }

    /// Fails only if the node has surely not taken the transaction.
    pub(crate) async fn broadcast(&self, transaction: &Transaction) -> Result<()> {
        const INVALID: i32 = 1010;
        let params = json!([to_hex(&transaction.extrinsic)]);
        match self.rpc::<Hash>("author_submitExtrinsic", params).await {
            Err(Error::Rpc { code: INVALID, message, .. }) if message.contains("pay some fees") => {
                Err(self.short_of_funds(transaction.account, None).await)
            }
            Err(Error::Rpc { code: INVALID..=1020, message, .. })
                if !message.contains("Already Imported") =>
            {
                Err(Error::Rejected(message))
            }
            _ => Ok(()),
        }
    }

    /// As [`Chain::follow`], for a transaction that may or may not have been sent before.
    pub(crate) async fn confirm(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
    ) -> Result<Receipt<()>> {
        // A refusal proves nothing here: the node also refuses what is already in a block.
        let _ = self.broadcast(transaction).await;
        self.follow(transaction, contract).await
    }

    pub(crate) async fn follow(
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

    async fn send(
        &self,
        signer: &Signer,
        call: &[u8],
        contract: Option<Address>,
    ) -> Result<Receipt<()>> {
        let lost_nonce = |reason: &str| reason.contains("outdated") || reason.contains("Priority");
        let sending = self.0.sending.lock().await;
        let mut attempt = 1;
        let transaction = loop {
            let transaction = self.sign(signer, call).await?;
            match self.broadcast(&transaction).await {
                Err(Error::Rejected(reason)) if lost_nonce(&reason) && attempt < NONCE_ATTEMPTS => {
                    sleep(Duration::from_millis(100) * attempt).await;
                    attempt += 1;
                }
                sent => break sent.map(|()| transaction)?,
            }
        };
        drop(sending);
        self.follow(&transaction, contract).await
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
