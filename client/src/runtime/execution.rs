//! The result of a dry run, whose shape has changed between releases of pallet-revive.

use super::{Call, Dynamic, Runtime, Weight};
use crate::{Error, Result};
use chimera_rules::protocol::Address;
use scale_info::TypeDef;
use subxt::ext::scale_decode::DecodeAsType;

const REVERTED: u32 = 1;

#[derive(Debug)]
pub struct Execution {
    /// What the contract returned, unless it reverted or could not run.
    pub output: Result<Vec<u8>>,
    /// The contract that was called or made.
    pub contract: Address,
    pub consumed: Weight,
    pub required: Weight,
    /// The deposit that stays, in the chain's own unit.
    pub deposit: u128,
    /// The deposit that comes back, for storage that the call frees.
    pub refund: u128,
    /// The highest deposit held during the call, which the deposit limit must cover.
    pub peak_deposit: u128,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Report<T> {
    storage_deposit: Deposit,
    result: Result<T, Dynamic>,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Returned {
    flags: u32,
    data: Vec<u8>,
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Instantiated {
    result: Returned,
    addr: [u8; 20],
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
enum Deposit {
    Charge(u128),
    Refund(u128),
}

#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Weights {
    weight_consumed: Weight,
    weight_required: Weight,
}

/// Older releases' names for [`Weights`]. In newer ones, `gas_consumed` is a price and not a weight.
#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Gas {
    gas_consumed: Weight,
    gas_required: Weight,
}

/// Older releases don't report the peak deposit.
#[derive(DecodeAsType)]
#[decode_as_type(crate_path = "subxt::ext::scale_decode")]
struct Peak {
    max_storage_deposit: Deposit,
}

impl Runtime {
    /// Reads the answer to [`Runtime::dry_run`].
    pub fn execution(&self, call: &Call, answer: &[u8]) -> Result<Execution> {
        let api = self.revive_api(call.method());
        let (shape, answer) = (self.output_type(&api)?, api.output(answer)?);
        let (deposit, result) = match call.contract() {
            Some(Address(addr)) => {
                let Report { storage_deposit, result } = self.decode(answer, shape)?;
                (storage_deposit, result.map(|result| Instantiated { result, addr }))
            }
            None => {
                self.decode(answer, shape).map(|it: Report<_>| (it.storage_deposit, it.result))?
            }
        };
        let made = result.as_ref().ok().map(|made| Address(made.addr));
        let output = match result.map(|made| made.result) {
            Ok(Returned { flags, data }) if flags & REVERTED == 0 => Ok(data),
            Ok(Returned { data, .. }) => Err(Error::Reverted(data)),
            Err(error) => Err(Error::Dispatch(self.error_name(&error))),
        };
        let (consumed, required) = if self.has_field(shape, "weight_consumed") {
            self.decode(answer, shape)
                .map(|it: Weights| (it.weight_consumed, it.weight_required))?
        } else {
            self.decode(answer, shape).map(|it: Gas| (it.gas_consumed, it.gas_required))?
        };
        let peak = if self.has_field(shape, "max_storage_deposit") {
            charge(self.decode::<Peak>(answer, shape)?.max_storage_deposit)
        } else {
            0
        };
        let refund = if let Deposit::Refund(amount) = deposit { amount } else { 0 };
        let (contract, deposit) = (call.contract().or(made).unwrap_or_default(), charge(deposit));
        Ok(Execution {
            output,
            contract,
            consumed,
            required,
            deposit,
            refund,
            peak_deposit: peak.max(deposit),
        })
    }

    fn has_field(&self, type_id: u32, name: &str) -> bool {
        match self.metadata.types().resolve(type_id).map(|shape| &shape.type_def) {
            Some(TypeDef::Composite(shape)) => {
                shape.fields.iter().any(|field| field.name.as_deref() == Some(name))
            }
            _ => false,
        }
    }
}

fn charge(deposit: Deposit) -> u128 {
    match deposit {
        Deposit::Charge(amount) => amount,
        Deposit::Refund(_) => 0,
    }
}
