//! The result of a dry run, whose shape has changed between releases of pallet-revive.

use super::{Call, Dynamic, Fields, Runtime, Weight};
use crate::{Error, Result, message::refusal};
use chimera_rules::protocol::Address;

const REVERTED: u128 = 1;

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
    /// The most that was held at any moment, which a limit must cover.
    pub peak_deposit: u128,
}

impl Runtime {
    /// Reads the answer to [`Call::dry_run_input`].
    pub fn execution(&self, call: &Call, answer: &[u8]) -> Result<Execution> {
        let method = if call.contract().is_some() { "call" } else { "instantiate" };
        let report = self.decode(answer, self.dry_run_type(method)?)?;
        let mut contract = call.contract().unwrap_or_default();
        let output = match report.field(&["result"])?.variant()? {
            ("Ok", Some(mut returned)) => {
                if call.contract().is_none() {
                    contract = Address(returned.field(&["addr"])?.array()?);
                    returned = returned.field(&["result"])?;
                }
                let data = returned.field(&["data"])?.bytes()?;
                let reverted = returned.field(&["flags"])?.number()? & REVERTED != 0;
                if reverted { Err(refusal(&call.data, &data)) } else { Ok(data) }
            }
            (_, Some(error)) => Err(Error::Dispatch(self.error_name(error)?)),
            (_, None) => return Err(Error::unreadable("a dry run's result")),
        };
        let deposit = charge(report.field(&["storage_deposit"])?)?;
        Ok(Execution {
            output,
            contract,
            // Where both exist, `gas_consumed` is a price and not a weight.
            consumed: report.field(&["weight_consumed", "gas_consumed"])?.weight()?,
            required: report.field(&["weight_required", "gas_required"])?.weight()?,
            deposit,
            peak_deposit: report
                .field(&["max_storage_deposit"])
                .map_or(Ok(0), charge)?
                .max(deposit),
        })
    }

    pub(super) fn dry_run_type(&self, method: &str) -> Result<u32> {
        let api = self.metadata.runtime_api_trait_by_name("ReviveApi");
        let method = api.and_then(|api| api.method_by_name(method));
        Ok(method.ok_or_else(|| Error::unreadable("the chain's ReviveApi"))?.output_ty())
    }
}

fn charge(deposit: &Dynamic) -> Result<u128> {
    match deposit.variant()? {
        ("Charge", Some(amount)) => amount.number(),
        _ => Ok(0),
    }
}
