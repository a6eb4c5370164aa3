//! What the chain provides, in the rules crate's types.

#[cfg(not(feature = "std"))]
mod memory;
mod precompiles;
#[cfg_attr(feature = "std", path = "no_chain.rs")]
pub mod raw;

pub use precompiles::Precompiles;

use chimera_rules::protocol::{Address, Amount, Moment, Time};
use ink::env::{self, DefaultEnvironment};

/// Whether a callee may call back into this contract.
#[derive(Clone, Copy)]
pub enum Reentry {
    Allowed,
    Refused,
}

pub fn caller() -> Address {
    Address(env::caller().0)
}

pub fn address() -> Address {
    Address(env::address().0)
}

pub fn now() -> Time {
    env::block_timestamp::<DefaultEnvironment>()
}

pub fn block_number() -> u32 {
    env::block_number::<DefaultEnvironment>()
}

pub fn moment() -> Moment {
    Moment { time: now(), block: block_number() }
}

/// The value sent with the call. No chain has issued enough tokens to overflow an `Amount`.
pub fn payment() -> Amount {
    env::transferred_value().try_into().unwrap_or(0)
}

/// Returns whether `to` took the payment. A recipient's code runs, but the pallet refuses its calls
/// back into this contract.
pub fn pay(to: Address, amount: Amount) -> bool {
    env::transfer::<DefaultEnvironment>(to.0.into(), amount.into()).is_ok()
}
