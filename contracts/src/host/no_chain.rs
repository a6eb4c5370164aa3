//! Stands in for `raw.rs` in the `std` build, which only prints metadata and runs no message.

use super::Reentry;
use chimera_rules::protocol::Address;

pub fn call(_: Address, _: &[u8], _: &mut [u8], _: Reentry) -> bool {
    unreachable!()
}

pub fn has_code(_: Address) -> bool {
    unreachable!()
}

pub fn input() -> Vec<u8> {
    unreachable!()
}

pub fn log(_: &[[u8; 32]], _: &[u8]) {
    unreachable!()
}

pub fn finish(_: &[u8]) -> ! {
    unreachable!()
}

pub fn revert(_: &[u8]) -> ! {
    unreachable!()
}
