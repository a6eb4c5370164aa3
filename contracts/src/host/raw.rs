//! The pallet's own functions, for bytes that ink! would wrap in its encoding.

use super::Reentry;
use alloc::{vec, vec::Vec};
use chimera_rules::protocol::Address;
use pallet_revive_uapi::{CallFlags, HostFn, HostFnImpl as Host, ReturnFlags};

/// Returns whether the call succeeded. The callee's answer is copied to `output`, cut to fit.
pub fn call(callee: Address, input: &[u8], mut output: &mut [u8], reentry: Reentry) -> bool {
    let flags = match reentry {
        Reentry::Allowed => CallFlags::ALLOW_REENTRY,
        Reentry::Refused => CallFlags::empty(),
    };
    let (no_limit, no_value) = (&[u8::MAX; 32], &[0; 32]);
    let output = Some(&mut output);
    Host::call(flags, &callee.0, u64::MAX, u64::MAX, no_limit, no_value, input, output).is_ok()
}

pub fn has_code(address: Address) -> bool {
    Host::code_size(&address.0) > 0
}

/// The whole input, with its selector.
pub fn input() -> Vec<u8> {
    let mut input = vec![0; Host::call_data_size() as usize];
    Host::call_data_copy(&mut input, 0);
    input
}

pub fn log(topics: &[[u8; 32]], data: &[u8]) {
    Host::deposit_event(topics, data);
}

/// Ends the call at once, so ink! does not write the root storage back.
pub fn finish(output: &[u8]) -> ! {
    Host::return_value(ReturnFlags::empty(), output)
}

/// Ends the call at once, and undoes all that it did.
pub fn revert(output: &[u8]) -> ! {
    Host::return_value(ReturnFlags::REVERT, output)
}
