//! Transactions that a browser wallet signs.

#[cfg(test)]
mod hub_tests;

use super::{Chain, Prepared, Progress, Receipt, Transaction};
use crate::{
    AccountId, Error, Hash, Result,
    runtime::{Runtime, Signing},
};
use chimera_play::json::{HexBytes, HexNumber};
use chimera_rules::protocol::Address;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const NOT_FOR_GAME: &str = "it is not a call to this game";

/// polkadot.js's `SignerPayloadJSON`. Pass its JSON to the wallet and back unchanged.
///
/// The wallet must also be told of `Wallets::extensions`.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SignerPayload {
    address: AccountId,
    block_hash: Hash,
    #[serde(with = "HexNumber")]
    #[schema(value_type = String)]
    block_number: u32,
    #[serde(with = "HexBytes")]
    #[schema(value_type = String)]
    era: Vec<u8>,
    genesis_hash: Hash,
    #[serde(with = "HexBytes")]
    #[schema(value_type = String)]
    method: Vec<u8>,
    /// Of `CheckMetadataHash`, which 0 turns off.
    mode: u8,
    #[serde(with = "HexNumber")]
    #[schema(value_type = String)]
    nonce: u32,
    signed_extensions: Vec<String>,
    #[serde(with = "HexNumber")]
    #[schema(value_type = String)]
    spec_version: u32,
    #[serde(with = "HexNumber")]
    #[schema(value_type = String)]
    tip: u32,
    #[serde(with = "HexNumber")]
    #[schema(value_type = String)]
    transaction_version: u32,
    version: u8,
}

impl SignerPayload {
    fn new(runtime: &Runtime, account: AccountId, signing: &Signing, method: Vec<u8>) -> Self {
        Self {
            address: account,
            block_hash: signing.born_hash,
            block_number: signing.born,
            era: signing.era(),
            genesis_hash: signing.genesis,
            method,
            mode: 0,
            nonce: signing.nonce,
            signed_extensions: runtime.extension_names(),
            spec_version: runtime.version.spec_version,
            tip: signing.tip,
            transaction_version: runtime.version.transaction_version,
            version: 4,
        }
    }

    fn signing(&self) -> Signing {
        Signing {
            nonce: self.nonce,
            tip: self.tip,
            born: self.block_number,
            born_hash: self.block_hash,
            genesis: self.genesis_hash,
        }
    }
}

/// Serves a game's players whose keys are elsewhere: it builds what their wallets sign, and relays the result.
#[derive(Clone, Copy, Debug)]
pub struct Wallets<'a> {
    chain: &'a Chain,
    contract: Address,
}

impl<'a> Wallets<'a> {
    pub(crate) fn new(chain: &'a Chain, contract: Address) -> Self {
        Self { chain, contract }
    }

    /// The bytes that a wallet signs for a payload, for use with [`crate::Signer::sign`].
    pub async fn bytes_to_sign(self, payload: &SignerPayload) -> Result<Vec<u8>> {
        Ok(self
            .chain
            .runtime(None)
            .await?
            .unsigned(&payload.method, &payload.signing())?
            .bytes_to_sign())
    }

    /// The extensions that a site must declare to a wallet as one `bool`, such as
    /// `RestrictOrigins`. polkadot.js signs an undeclared extension as empty, which makes the
    /// signature invalid.
    pub async fn extensions(self) -> Result<Vec<String>> {
        Ok(self.chain.runtime(None).await?.one_byte_extensions())
    }

    /// A substitute `method` for wallets that can't be told of [`Wallets::extensions`]: the call
    /// followed by those extensions' bytes, so that the right bytes get signed. `None` if there are
    /// no such extensions, or if they don't directly follow the call.
    pub async fn padded_method(self, payload: &SignerPayload) -> Result<Option<Vec<u8>>> {
        let padding = self.chain.runtime(None).await?.leading_unknown_bytes();
        Ok(padding.map(|zeros| [&payload.method[..], &zeros].concat()))
    }

    /// What a browser wallet's `signPayload` takes.
    pub async fn signer_payload<R>(
        self,
        account: AccountId,
        prepared: &Prepared<R>,
    ) -> Result<SignerPayload> {
        if prepared.needs_mapping && !self.chain.is_mapped(account).await? {
            return Err(Error::Unmapped);
        }
        if prepared.needs_true_clock {
            self.chain.check_clock().await?;
        }
        let (runtime, signing) =
            tokio::try_join!(self.chain.runtime(None), self.chain.signing_for(account, prepared))?;
        Ok(SignerPayload::new(&runtime, account, &signing, prepared.call.clone()))
    }

    /// Joins a payload and a wallet's signature, which starts with the key's type. Nothing is sent.
    pub async fn assemble(self, payload: &SignerPayload, signature: &[u8]) -> Result<Transaction> {
        let runtime = self.chain.runtime(None).await?;
        self.check_payload(&runtime, payload)?;
        // Ed25519, sr25519 or ECDSA.
        if !matches!((signature.first(), signature.len()), (Some(0 | 1), 65) | (Some(2), 66)) {
            return Err(Error::BadPayload("its signature is not a key type and 64 or 65 bytes"));
        }
        let signing = payload.signing();
        let extrinsic =
            runtime.unsigned(&payload.method, &signing)?.signed(payload.address, signature);
        Ok(Transaction::new(payload.address, &signing, &payload.method, extrinsic))
    }

    /// Takes a wallet's whole `signedTransaction`. Nothing is sent.
    ///
    /// The wallet may change fields such as Ledger's metadata hash, but not the call, nor the
    /// account, nonce and lifetime by which the transaction is found in a block.
    pub async fn adopt(self, payload: &SignerPayload, extrinsic: &[u8]) -> Result<Transaction> {
        let (runtime, signing) = (self.chain.runtime(None).await?, payload.signing());
        self.check_payload(&runtime, payload)?;
        if !extrinsic.ends_with(&payload.method) {
            return Err(Error::BadPayload("the wallet signed another call"));
        }
        // A wallet that doesn't know all of the chain's extensions builds an extrinsic that can't
        // be read.
        let signed = runtime.read_signed(extrinsic).filter(|signed| signed.call == payload.method);
        let signed = signed.ok_or_else(Error::bad_signature)?;
        if signed.account != payload.address || !signed.binds(&signing) {
            return Err(Error::BadPayload("the wallet changed its account, nonce or lifetime"));
        }
        Ok(Transaction::new(payload.address, &signing, &payload.method, extrinsic.into()))
    }

    /// Reports a transaction's progress without waiting, and sends it if no block has it. Safe to
    /// repeat. Only a call to this game, or its sender's mapping, is accepted.
    ///
    /// A node's refusal counts as [`Progress::Dropped`], unless the transaction `may_be_sent` already.
    pub async fn relay(self, transaction: &Transaction, may_be_sent: bool) -> Result<Progress> {
        self.check_relayed(transaction).await?;
        let mut delivery = transaction.delivery(may_be_sent);
        self.chain.advance(transaction, Some(self.contract), &mut delivery).await
    }

    /// Sends what [`Wallets::assemble`] or [`Wallets::adopt`] made, and waits for finality.
    pub async fn confirm(self, transaction: &Transaction) -> Result<Receipt<()>> {
        self.chain.confirm(transaction, Some(self.contract), false, |_| ()).await
    }

    /// Refuses an untrusted transaction unless its fields match its signed bytes and it is for this
    /// game.
    async fn check_relayed(self, transaction: &Transaction) -> Result<()> {
        let Transaction { account, nonce, born, .. } = *transaction;
        let signing = Signing { nonce, born, ..Signing::default() };
        let is_understood = |runtime: &Runtime| {
            runtime.read_signed(&transaction.extrinsic).is_some_and(|signed| {
                (signed.account, signed.call) == (account, transaction.call())
                    && signed.binds(&signing)
                    && is_for_game(runtime, signed.call, account, self.contract)
            })
        };
        // A runtime upgrade since the signing may have changed the encoding, so the old runtime is
        // tried too.
        if is_understood(&*self.chain.runtime(None).await?)
            || is_understood(&*self.chain.runtime(Some(self.chain.block_hash(born).await?)).await?)
        {
            return Ok(());
        }
        Err(Error::BadPayload(NOT_FOR_GAME))
    }

    fn check_payload(self, runtime: &Runtime, payload: &SignerPayload) -> Result<()> {
        if !is_for_game(runtime, &payload.method, payload.address, self.contract) {
            return Err(Error::BadPayload(NOT_FOR_GAME));
        }
        if payload.genesis_hash != self.chain.genesis_hash() {
            return Err(Error::BadPayload("it is for another chain"));
        }
        if payload.spec_version != runtime.version.spec_version {
            return Err(Error::BadPayload("the chain has been upgraded since it was made"));
        }
        Ok(())
    }
}

/// Whether `call` goes to the contract, or maps `sender`, which must come before calling a contract.
fn is_for_game(runtime: &Runtime, call: &[u8], sender: AccountId, contract: Address) -> bool {
    runtime.decode_call(call).and_then(|call| call.contract()) == Some(contract)
        || runtime.encode_mapping(sender).is_ok_and(|mapping| mapping == call)
}
