//! A hostile contract for tests, which reverts after a call has succeeded, refuses payments, and
//! tries to re-enter.
//!
//! Its input is a 20-byte target, a mode, and data to call the target with:
//!
//! | Mode | |
//! |---|---|
//! | 0 | Call the target with the payment, and return as it did. |
//! | 1 | The same, but then revert. |
//! | 2 | From now on, when paid, call the target with the data, and remember whether that worked. |
//! | 3 | From now on, refuse payments. |
//! | 4 | Return 1 if a call from mode 2 worked, 0 if it failed, and nothing if none was made. |
//!
//! ink! can't receive a plain payment, so this uses the host's functions directly.
#![cfg_attr(not(feature = "std"), no_std, no_main)]

#[cfg(feature = "std")]
fn main() {}

#[cfg(not(feature = "std"))]
mod on_chain {
    use pallet_revive_uapi::{CallFlags, HostFn, HostFnImpl as Host, ReturnFlags, StorageFlags};

    const WHEN_PAID: &[u8] = b"when paid";
    const RE_ENTERED: &[u8] = b"re-entered";

    #[ink::polkavm_export(abi = ink::polkavm_derive::default_abi)]
    pub extern "C" fn deploy() {}

    #[ink::polkavm_export(abi = ink::polkavm_derive::default_abi)]
    pub extern "C" fn call() {
        let (mut input, mut output, mut value) = ([0; 400], [0; 400], [0; 32]);
        let input = &mut input[..Host::call_data_size() as usize];
        Host::call_data_copy(input, 0);
        Host::value_transferred(&mut value);
        let output = &mut &mut output[..];

        let flags = |succeeded| if succeeded { ReturnFlags::empty() } else { ReturnFlags::REVERT };
        match input.get(20) {
            Some(&mode @ (0 | 1)) => {
                let succeeded = forward(input, &value, output);
                Host::return_value(flags(succeeded && mode == 0), output)
            }
            Some(2 | 3) => _ = Host::set_storage(StorageFlags::empty(), WHEN_PAID, input),
            Some(_) => {
                let found = Host::get_storage(StorageFlags::empty(), RE_ENTERED, output).is_ok();
                Host::return_value(flags(true), if found { output } else { &[] })
            }
            None if Host::get_storage(StorageFlags::empty(), WHEN_PAID, output).is_err() => {}
            None if output[20] == 3 => Host::return_value(flags(false), &[]),
            None => {
                let worked = forward(output, &[0; 32], &mut &mut [][..]);
                Host::set_storage(StorageFlags::empty(), RE_ENTERED, &[worked.into()]);
            }
        }
    }

    fn forward(order: &[u8], value: &[u8; 32], output: &mut &mut [u8]) -> bool {
        let (target, rest) = order.split_first_chunk().expect("a target");
        let (all, data) = (u64::MAX, &rest[1..]);
        Host::call(
            CallFlags::ALLOW_REENTRY,
            target,
            all,
            all,
            &[u8::MAX; 32],
            value,
            data,
            Some(output),
        )
        .is_ok()
    }
}
