//! What a guest signs. No wallet shows a guest its transaction, so the call that the site's server
//! proposes is checked here, and the bytes around it are built here.

mod chains;
mod prices;

pub use chains::{PASEO_GENESIS, TestChain};
pub use prices::Prices;

use crate::{
    Action,
    calls::{blake2, selector},
    json::{Hex32, HexBytes, HexNumber},
    outbox::{GREATEST_TIP, LIFETIME},
};
use chimera_rules::protocol::{Address, Amount, TOKEN};
use codec::{Compact, Decode, DecodeAll, Encode};
use serde::Deserialize;
use serde_with::serde_as;

/// pallet-revive numbers its calls alike on every chain.
const CALL: u8 = 1;
const MAP_ACCOUNT: u8 = 7;
const BATCH_MAP_ACCOUNTS: u8 = 13;

/// The most that a call's limits may be. Its weight bounds the chain's fee.
struct Ceiling {
    milliseconds: u64,
    megabytes: u64,
    deposit: Amount,
}

/// At least twice what the heaviest action asks for, which is to offer 32 cards.
const ORDINARY: Ceiling = Ceiling { milliseconds: 100, megabytes: 4, deposit: 2 * TOKEN };
/// A settlement stores other players' cards, and earns their fees for that.
const SETTLEMENT: Ceiling = Ceiling { milliseconds: 1000, megabytes: 8, deposit: 5 * TOKEN };

/// The one game that a guest signs for.
#[serde_as]
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Game {
    #[serde_as(as = "Hex32")]
    genesis_hash: [u8; 32],
    contract: Address,
    /// The contract's protocol.
    version: u32,
}

/// What the player asked for, and was shown.
#[derive(Clone, Debug, Deserialize)]
pub struct Order {
    game: Game,
    action: Action,
    prices: Prices,
}

/// The fields of the server's `SignerPayloadJSON` that a guest reads.
#[serde_as]
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    #[serde_as(as = "Hex32")]
    genesis_hash: [u8; 32],
    #[serde_as(as = "HexBytes")]
    method: Vec<u8>,
    #[serde_as(as = "HexNumber")]
    block_number: u32,
    #[serde_as(as = "Hex32")]
    block_hash: [u8; 32],
    #[serde_as(as = "HexNumber")]
    nonce: u32,
    #[serde_as(as = "HexNumber")]
    tip: u32,
    #[serde_as(as = "HexNumber")]
    spec_version: u32,
    #[serde_as(as = "HexNumber")]
    transaction_version: u32,
}

/// The arguments of `Revive.call`. Amounts are in the chain's own unit.
#[derive(Decode)]
struct ContractCall {
    contract: Address,
    value: Compact<u128>,
    picoseconds: Compact<u64>,
    proof_bytes: Compact<u64>,
    deposit: Compact<u128>,
    data: Vec<u8>,
}

/// Why a guest does not sign.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum Mismatch {
    #[error("a transaction on a chain that is not known to be a test chain")]
    NotTestChain,
    #[error("a transaction on another chain")]
    Chain,
    #[error("a call to another contract")]
    Contract,
    #[error("something other than what you chose")]
    Call,
    #[error("another payment than the price that you were shown")]
    Value,
    #[error("a higher fee or deposit than this can need")]
    Limits,
    #[error("an impossible nonce")]
    Nonce,
}

impl Order {
    /// The bytes that `account` signs, if `payload` does exactly what was ordered.
    ///
    /// `custom_extensions` is how many of the chain's own extensions come first, each a zero byte.
    /// Paseo changes that from one upgrade to the next, so it is the server's word.
    pub fn bytes_to_sign(
        &self,
        account: [u8; 32],
        payload: &Payload,
        custom_extensions: u8,
    ) -> Result<Vec<u8>, Mismatch> {
        let chain = TestChain::find(self.game.genesis_hash).ok_or(Mismatch::NotTestChain)?;
        require(payload.genesis_hash == self.game.genesis_hash, Mismatch::Chain)?;
        let call = payload.method.strip_prefix(&[chain.revive_index]).ok_or(Mismatch::Call)?;
        match self.action {
            Action::MapAccount => {
                let maps_itself = (BATCH_MAP_ACCOUNTS, [account].as_slice()).encode();
                require(call == [MAP_ACCOUNT] || call == maps_itself, Mismatch::Call)?;
            }
            _ => self.check_contract_call(chain, call)?,
        }
        // Too many custom extensions would shift the era and the nonce into the tip's place. They
        // can decode there only if the nonce takes five bytes or the tip over one, so any other such
        // lie spoils the transaction.
        require(payload.nonce < 1 << 30, Mismatch::Nonce)?;
        require(payload.tip <= GREATEST_TIP.into(), Mismatch::Limits)?;

        let (own_token, no_metadata_hash) = (0, 0);
        let mut bytes = payload.method.clone();
        bytes.extend(vec![0; custom_extensions.into()]);
        (era(payload.block_number), Compact(payload.nonce), Compact(payload.tip))
            .encode_to(&mut bytes);
        if chain.is_hub {
            bytes.extend([own_token, no_metadata_hash]);
        }
        let Payload { spec_version, transaction_version, genesis_hash, block_hash, .. } = payload;
        (spec_version, transaction_version, genesis_hash, block_hash).encode_to(&mut bytes);
        if chain.is_hub {
            bytes.push(no_metadata_hash);
        }
        Ok(hashed_if_long(bytes))
    }

    fn check_contract_call(&self, chain: TestChain, call: &[u8]) -> Result<(), Mismatch> {
        let mut arguments = call.strip_prefix(&[CALL]).ok_or(Mismatch::Call)?;
        let call = ContractCall::decode_all(&mut arguments).map_err(|_| Mismatch::Call)?;
        require(call.contract == self.game.contract, Mismatch::Contract)?;

        let (is_ordered, price, most) = match self.action {
            // Only the server knows the beacon's round and signature, and the contract checks both.
            Action::Settle => (call.data.starts_with(&selector("settle")), 0, SETTLEMENT),
            _ => {
                let ordered = self.action.call(self.game.version, self.prices.stake.0);
                let ordered = ordered.ok_or(Mismatch::Call)?;
                (call.data == ordered.data, self.prices.amount(ordered.value), ORDINARY)
            }
        };
        require(is_ordered, Mismatch::Call)?;
        require(call.value.0.checked_mul(chain.unit) == Some(price), Mismatch::Value)?;
        let is_modest = call.picoseconds.0 <= most.milliseconds * 1_000_000_000
            && call.proof_bytes.0 <= most.megabytes << 20
            && call.deposit.0 <= most.deposit / chain.unit;
        require(is_modest, Mismatch::Limits)
    }
}

/// A chain expects the signature of a long transaction to be of its hash.
pub fn hashed_if_long(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.len() > 256 { blake2(&bytes).to_vec() } else { bytes }
}

/// Substrate's encoding of a [`LIFETIME`] that starts at block `born`.
fn era(born: u32) -> u16 {
    (((born % LIFETIME) << 4) | (LIFETIME.ilog2() - 1)) as u16
}

fn require(holds: bool, otherwise: Mismatch) -> Result<(), Mismatch> {
    holds.then_some(()).ok_or(otherwise)
}
