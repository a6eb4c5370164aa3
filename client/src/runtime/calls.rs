//! The calls that Chimera sends.

use super::{Runtime, Weight};
use crate::{AccountId, Error, Result};
use chimera_rules::protocol::Address;
use codec::{Compact, DecodeAll, Encode};
use subxt::{
    ext::{frame_decode::extrinsics::encode_call_data, scale_encode::EncodeAsFields},
    utils::MultiAddress,
};

/// A call to a contract, or the creation of one.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Call {
    target: Target,
    /// In the chain's own unit.
    pub value: u128,
    pub data: Vec<u8>,
}

#[derive(Clone, Debug, Eq, PartialEq)]
enum Target {
    Contract(Address),
    New { code: Vec<u8>, salt: [u8; 32] },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub weight: Weight,
    /// In the chain's own unit.
    pub deposit: u128,
}

impl Call {
    pub fn message(contract: Address, value: u128, data: Vec<u8>) -> Self {
        Self { target: Target::Contract(contract), value, data }
    }

    pub fn instantiate(code: Vec<u8>, salt: [u8; 32], value: u128, data: Vec<u8>) -> Self {
        Self { target: Target::New { code, salt }, value, data }
    }

    /// `None` for the creation of a contract.
    pub fn contract(&self) -> Option<Address> {
        match self.target {
            Target::Contract(address) => Some(address),
            Target::New { .. } => None,
        }
    }

    /// The method of `ReviveApi` that dry-runs this call.
    pub(super) fn method(&self) -> &'static str {
        if self.contract().is_some() { "call" } else { "instantiate" }
    }
}

impl Runtime {
    /// The runtime API that dry-runs a call without limits, and that API's input.
    pub fn dry_run(&self, call: &Call, origin: AccountId) -> (String, Vec<u8>) {
        const UPLOAD: u8 = 0;
        let Call { value, data, target } = call;
        let limits = (None::<Weight>, None::<u128>);
        let arguments = match target {
            Target::Contract(to) => (origin.0, to, value, limits, data).encode(),
            Target::New { code, salt } => {
                (origin.0, value, limits, (UPLOAD, code), data, Some(salt)).encode()
            }
        };
        let api = self.revive_api(call.method());
        (api.name(), api.input(&arguments))
    }

    pub fn encode_call(&self, call: &Call, Limits { weight, deposit }: Limits) -> Result<Vec<u8>> {
        let (value, weight, data) = (call.value, (weight.ref_time, weight.proof_size), &call.data);
        match &call.target {
            Target::Contract(to) => {
                self.encode("Revive", "call", (to.0, value, weight, deposit, data))
            }
            Target::New { code, salt } => {
                let arguments = (value, weight, deposit, code, data, Some(salt));
                self.encode("Revive", "instantiate_with_code", arguments)
            }
        }
    }

    /// `map_account` does nothing where `AutoMap` is on, though older accounts are unmapped there.
    /// `batch_map_accounts` works either way, and for free, on the runtimes that have it.
    pub fn encode_mapping(&self, account: AccountId) -> Result<Vec<u8>> {
        match self.maps_in_batches() {
            true => self.encode("Revive", "batch_map_accounts", (vec![account.0],)),
            false => self.encode("Revive", "map_account", ()),
        }
    }

    /// The deposit that mapping an account takes, in the chain's own unit.
    pub fn mapping_deposit(&self) -> Result<u128> {
        const ADDRESS_AND_ACCOUNT: u128 = 20 + 32;
        if self.maps_in_batches() {
            return Ok(0);
        }
        Ok(self.constant("Revive", "DepositPerItem")?
            + self.storage_deposit(0, ADDRESS_AND_ACCOUNT)?)
    }

    fn maps_in_batches(&self) -> bool {
        let revive = self.metadata.pallet_by_name("Revive");
        revive.is_some_and(|pallet| pallet.call_variant_by_name("batch_map_accounts").is_some())
    }

    pub fn encode_transfer(&self, to: AccountId, value: u128) -> Result<Vec<u8>> {
        self.encode("Balances", "transfer_keep_alive", (MultiAddress::<_, ()>::Id(to.0), value))
    }

    /// The lightest call that there is, for a transaction that only uses up its nonce.
    pub fn encode_nothing(&self) -> Result<Vec<u8>> {
        self.encode("System", "remark", (Vec::<u8>::new(),))
    }

    /// Reads a `Revive.call`, and no other.
    pub fn decode_call(&self, bytes: &[u8]) -> Option<Call> {
        let pallet = self.metadata.pallet_by_name("Revive")?;
        let indices = [pallet.call_index(), pallet.call_variant_by_name("call")?.index];
        let (contract, Compact(value), _, _, data): (
            Address,
            Compact<u128>,
            Weight,
            Compact<u128>,
            Vec<u8>,
        ) = DecodeAll::decode_all(&mut bytes.strip_prefix(&indices)?).ok()?;
        Some(Call::message(contract, value, data))
    }

    fn encode(&self, pallet: &str, call: &str, arguments: impl EncodeAsFields) -> Result<Vec<u8>> {
        encode_call_data(pallet, call, &arguments, &*self.metadata, self.metadata.types())
            .map_err(|error| Error::unreadable(format!("the shape of {pallet}.{call} ({error})")))
    }
}
