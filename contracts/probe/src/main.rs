//! A constructor that tries what the game needs of a runtime. It is only ever dry-run.
//!
//! It reverts if a stored value outlives its removal. Then it emits an event, whose length is its
//! input, as a little-endian `u32`.
#![cfg_attr(not(feature = "std"), no_std, no_main)]

#[cfg(feature = "std")]
fn main() {}

#[cfg(not(feature = "std"))]
mod on_chain {
    use ink::env::{clear_contract_storage, get_contract_storage, set_contract_storage};
    use pallet_revive_uapi::{HostFn, HostFnImpl as Host, ReturnFlags};

    const KEY: u32 = 0;

    #[ink::polkavm_export(abi = ink::polkavm_derive::default_abi)]
    pub extern "C" fn deploy() {
        // ink! removes a value by calling a precompile. On a runtime that lacks the precompile,
        // that is a call to an address with no code, which succeeds and does nothing.
        set_contract_storage(&KEY, &true);
        clear_contract_storage(&KEY);
        if !matches!(get_contract_storage::<_, bool>(&KEY), Ok(None)) {
            Host::return_value(ReturnFlags::REVERT, &[]);
        }

        let mut length = [0; 4];
        Host::call_data_copy(&mut length, 0);
        Host::deposit_event(&[], &ink::prelude::vec![0; u32::from_le_bytes(length) as usize]);
    }

    #[ink::polkavm_export(abi = ink::polkavm_derive::default_abi)]
    pub extern "C" fn call() {}
}
