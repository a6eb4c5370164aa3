//! Signing a transaction, and handing it to the node.

use super::{Call, Chain, NewBlocks, Prepared, Receipt, Tips, Until, following::BETWEEN_LOOKS};
use crate::{
    AccountId, Error, Hash, Result, Signer,
    hash::blake2,
    millis,
    runtime::{Limits, Signing},
};
use backon::{ConstantBuilder, Retryable};
use chimera_play::{
    json::{HexBytes, to_hex},
    outbox::{Delivery, GREATEST_TIP, LIFETIME},
};
use chimera_rules::protocol::Address;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::time::Duration;
use utoipa::ToSchema;

/// Retries for when another program with the same key takes the nonce first.
const AFTER_LOST_NONCE: ConstantBuilder =
    ConstantBuilder::new().with_delay(Duration::from_millis(200)).with_max_times(4).with_jitter();

/// A signed transaction. It holds no key, and can take effect only once.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
pub struct Transaction {
    pub(super) account: AccountId,
    pub(super) nonce: u32,
    /// Its lifetime starts at this block.
    pub(super) born: u32,
    /// Where the call starts in `extrinsic`.
    pub(super) call_offset: usize,
    #[serde(with = "HexBytes")]
    #[schema(value_type = String)]
    pub(super) extrinsic: Vec<u8>,
}

impl Transaction {
    pub fn hash(&self) -> Hash {
        Hash(blake2(&self.extrinsic))
    }

    pub(super) fn call(&self) -> &[u8] {
        self.extrinsic.get(self.call_offset..).unwrap_or_default()
    }

    /// The last block that can include the transaction.
    pub(super) fn last_chance(&self) -> u32 {
        self.delivery(true).last_chance()
    }

    pub(super) fn delivery(&self, may_be_sent: bool) -> Delivery {
        Delivery::new(self.nonce, self.born, may_be_sent, millis())
    }

    pub(super) fn just_sent(&self) -> Delivery {
        let mut delivery = self.delivery(true);
        delivery.handed_over(millis());
        delivery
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

impl Chain {
    /// Signs and sends, mapping the account first if the chain needs that, and waits for finality.
    pub async fn submit<R>(&self, signer: &Signer, prepared: Prepared<R>) -> Result<Receipt<R>> {
        self.make_ready(signer, &prepared).await?;
        self.send_prepared(signer, prepared, Until::Final).await
    }

    /// As [`Chain::submit`], but `keep` gets the transaction before the node does, so that a program
    /// which is interrupted can find it again with [`Chain::block_of`].
    pub async fn submit_keeping<R>(
        &self,
        signer: &Signer,
        prepared: &Prepared<R>,
        keep: impl Fn(&Transaction) -> Result<()>,
    ) -> Result<Receipt<()>> {
        self.make_ready(signer, prepared).await?;
        let transaction = self.hand_over_keeping(signer, &prepared.call, keep).await?;
        self.follow_sent(&transaction, Some(prepared.contract), Until::Final).await
    }

    pub(crate) async fn send_prepared<R>(
        &self,
        signer: &Signer,
        prepared: Prepared<R>,
        until: Until,
    ) -> Result<Receipt<R>> {
        let receipt = self.send(signer, &prepared.call, Some(prepared.contract), until).await?;
        let value = (prepared.from_events)(&receipt.events).unwrap_or(prepared.expected);
        Ok(receipt.with(value))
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
        self.send(signer, &runtime.encode_call(call, limits)?, call.contract(), Until::Final).await
    }

    /// Maps the account and checks the chain's clock, where the call needs that. The clock is
    /// checked again because a person may have taken long to confirm the cost.
    pub(crate) async fn make_ready<R>(
        &self,
        signer: &Signer,
        prepared: &Prepared<R>,
    ) -> Result<()> {
        let mapping = async {
            if prepared.needs_mapping { self.ensure_mapped(signer).await } else { Ok(()) }
        };
        let clock =
            async { if prepared.needs_true_clock { self.check_clock().await } else { Ok(()) } };
        tokio::try_join!(mapping, clock).map(drop)
    }

    pub(crate) async fn sign<R>(
        &self,
        signer: &Signer,
        prepared: &Prepared<R>,
    ) -> Result<Transaction> {
        self.sign_with(signer, &prepared.call, self.signing_for(signer.account(), prepared)).await
    }

    pub(super) async fn signing_for<R>(
        &self,
        account: AccountId,
        prepared: &Prepared<R>,
    ) -> Result<Signing> {
        let Some(tip) = prepared.replacing else { return self.signing(account).await };
        let awaited = self.nonce_at(account, self.best_hash().await?).await?;
        self.replacement_signing(account, awaited as u32, tip).await
    }

    /// The signing for a transaction that replaces the one waiting in the pool with this nonce.
    pub(super) async fn replacement_signing(
        &self,
        account: AccountId,
        nonce: u32,
        tip: u8,
    ) -> Result<Signing> {
        Ok(Signing { nonce, tip: tip.min(GREATEST_TIP).into(), ..self.signing(account).await? })
    }

    pub(super) async fn sign_with(
        &self,
        signer: &Signer,
        call: &[u8],
        signing: impl Future<Output = Result<Signing>>,
    ) -> Result<Transaction> {
        self.check_signer(signer)?;
        let account = signer.account();
        let (runtime, signing) = tokio::try_join!(self.runtime(None), signing)?;
        let unsigned = runtime.unsigned(call, &signing)?;
        let extrinsic = unsigned.signed(account, &signer.sign(&unsigned.bytes_to_sign()));
        Ok(Transaction::new(account, &signing, call, extrinsic))
    }

    async fn signing(&self, account: AccountId) -> Result<Signing> {
        let (Tips { finalized, best }, nonce) =
            tokio::try_join!(self.tips(), self.next_nonce(account))?;
        // The lifetime starts at the finalized block, since a transaction is invalid if its first
        // block is dropped. If finality has stalled, that lifetime could be over already, so a
        // later block is used: a match's clock doesn't wait for finality.
        let born = finalized.number.max(best.number.saturating_sub(LIFETIME / 2));
        let born_hash =
            if born == finalized.number { finalized.hash } else { self.block_hash(born).await? };
        Ok(Signing { nonce, tip: 0, born, born_hash, genesis: self.genesis_hash() })
    }

    /// Waits until each transaction that the account has sent so far is final, or has been dropped.
    pub async fn wait_for_sent(&self, account: AccountId) -> Result<()> {
        let (mut sent, mut new_blocks) = (u32::MAX, NewBlocks::new(self));
        loop {
            sent = sent.min(self.next_nonce(account).await?);
            if self.nonce_at(account, self.finalized_hash().await?).await? >= sent.into() {
                return Ok(());
            }
            self.check_moving().await?;
            new_blocks.wait(BETWEEN_LOOKS).await;
        }
    }

    /// The first nonce that neither the best chain nor the node's pool has a transaction for.
    pub(super) async fn next_nonce(&self, account: AccountId) -> Result<u32> {
        let nonce = self.methods().system_account_next_index(&account).await;
        Ok(nonce.map_err(super::rpc_error)? as u32)
    }

    /// Fails only if the node certainly refused the transaction. A lost reply counts as success.
    pub(super) async fn broadcast(&self, transaction: &Transaction) -> Result<()> {
        let params = json!([to_hex(&transaction.extrinsic)]);
        match self.rpc::<Hash>("author_submitExtrinsic", params).await {
            // All invalid transactions share one error code, so the cause is read from the message.
            Err(Error::Rpc { message, .. }) if message.contains("pay some fees") => {
                Err(self.short_of_funds(transaction.account, None).await?)
            }
            // Temporarily banned, already held, or the pool is full. Another node may still include it.
            Err(Error::Rpc { code: 1012 | 1013 | 1016, .. }) => Ok(()),
            // The transaction pool's other codes.
            Err(Error::Rpc { code: 1001..=1020, message, .. }) => Err(Error::Rejected(message)),
            _ => Ok(()),
        }
    }

    pub(super) async fn send(
        &self,
        signer: &Signer,
        call: &[u8],
        contract: Option<Address>,
        until: Until,
    ) -> Result<Receipt<()>> {
        self.follow_sent(&self.hand_over(signer, call).await?, contract, until).await
    }

    async fn follow_sent(
        &self,
        transaction: &Transaction,
        contract: Option<Address>,
        until: Until,
    ) -> Result<Receipt<()>> {
        let delivery = transaction.just_sent();
        Box::pin(self.follow(transaction, contract, delivery, until, |_| ())).await?.outcome
    }

    /// Signs with the account's next nonce, and gives the transaction to the node.
    pub(crate) async fn hand_over(&self, signer: &Signer, call: &[u8]) -> Result<Transaction> {
        self.hand_over_keeping(signer, call, |_| Ok(())).await
    }

    async fn hand_over_keeping(
        &self,
        signer: &Signer,
        call: &[u8],
        keep: impl Fn(&Transaction) -> Result<()>,
    ) -> Result<Transaction> {
        let lost_nonce = |reason: &str| reason.contains("outdated") || reason.contains("Priority");
        let _sending = self.0.sending.lock().await;
        let attempt = || async {
            let transaction = self.sign_with(signer, call, self.signing(signer.account())).await?;
            keep(&transaction)?;
            self.broadcast(&transaction).await.map(|()| transaction)
        };
        let is_outrun = |error: &Error| matches!(error, Error::Rejected(why) if lost_nonce(why));
        attempt.retry(AFTER_LOST_NONCE).when(is_outrun).await
    }
}
