//! Transactions that a browser wallet signs.

use super::{Chain, Transaction};
use crate::{AccountId, Error, Hash, Result, hash::prefixed_hex, runtime::Signing};
use chimera_rules::protocol::Address;
use serde::{Deserialize, Serialize};

/// polkadot.js's `SignerPayloadJSON`. Pass its JSON to the wallet and back unchanged.
///
/// The wallet must also be told of [`Chain::wallet_extensions`].
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SignerPayload {
    address: AccountId,
    block_hash: Hash,
    #[serde(with = "hex_number")]
    block_number: u32,
    #[serde(with = "prefixed_hex")]
    era: Vec<u8>,
    genesis_hash: Hash,
    #[serde(with = "prefixed_hex")]
    method: Vec<u8>,
    /// Of `CheckMetadataHash`, which 0 turns off.
    mode: u8,
    #[serde(with = "hex_number")]
    nonce: u32,
    signed_extensions: Vec<String>,
    #[serde(with = "hex_number")]
    spec_version: u32,
    #[serde(with = "hex_number")]
    tip: u32,
    #[serde(with = "hex_number")]
    transaction_version: u32,
    version: u8,
}

impl SignerPayload {
    fn signing(&self) -> Signing {
        Signing {
            nonce: self.nonce,
            born: self.block_number,
            born_hash: self.block_hash,
            genesis: self.genesis_hash,
        }
    }
}

impl Chain {
    /// The bytes that a wallet signs for a payload, for use with [`crate::Signer::sign`].
    pub async fn bytes_to_sign(&self, payload: &SignerPayload) -> Result<Vec<u8>> {
        Ok(self.runtime(None).await?.unsigned(&payload.method, &payload.signing())?.bytes_to_sign())
    }

    /// The extensions that a site must declare to a wallet as one `bool`, such as `RestrictOrigins`.
    /// polkadot.js would else sign them as empty.
    pub async fn wallet_extensions(&self) -> Result<Vec<String>> {
        Ok(self.runtime(None).await?.one_byte_extensions())
    }

    pub(crate) async fn signer_payload(
        &self,
        account: AccountId,
        call: &[u8],
    ) -> Result<SignerPayload> {
        if !self.is_mapped(account).await? {
            return Err(Error::Unmapped);
        }
        let (runtime, signing) = tokio::try_join!(self.runtime(None), self.signing(account))?;
        Ok(SignerPayload {
            address: account,
            block_hash: signing.born_hash,
            block_number: signing.born,
            era: signing.era(),
            genesis_hash: signing.genesis,
            method: call.to_vec(),
            mode: 0,
            nonce: signing.nonce,
            signed_extensions: runtime.extension_names(),
            spec_version: runtime.version.spec_version,
            tip: 0,
            transaction_version: runtime.version.transaction_version,
            version: 4,
        })
    }

    pub(crate) async fn assemble(
        &self,
        payload: &SignerPayload,
        signature: &[u8],
        contract: Address,
    ) -> Result<Transaction> {
        let runtime = self.runtime(None).await?;
        if runtime.decode_call(&payload.method).and_then(|call| call.contract()) != Some(contract) {
            return Err(Error::BadPayload("it is not a call to this game"));
        }
        if payload.genesis_hash != self.genesis_hash() {
            return Err(Error::BadPayload("it is for another chain"));
        }
        if payload.spec_version != runtime.version.spec_version {
            return Err(Error::BadPayload("the chain has been upgraded since it was made"));
        }
        // Ed25519, sr25519 or ECDSA.
        if !matches!((signature.first(), signature.len()), (Some(0 | 1), 65) | (Some(2), 66)) {
            return Err(Error::BadPayload("its signature is not a key type and 64 or 65 bytes"));
        }
        let signing = payload.signing();
        let extrinsic =
            runtime.unsigned(&payload.method, &signing)?.signed(payload.address, signature);
        Ok(Transaction::new(payload.address, &signing, &payload.method, extrinsic))
    }
}

/// A number as big-endian hex with `0x`, for `#[serde(with)]`.
pub(super) mod hex_number {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &u32, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&format_args!("{number:#010x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
        let text = String::deserialize(from)?;
        u32::from_str_radix(text.trim_start_matches("0x"), 16).map_err(D::Error::custom)
    }
}
