//! The contract's code, and which code can be trusted.

use crate::{Hash, hash::keccak};

pub const CODE: &[u8] = include_bytes!("../../contracts/dist/chimera.polkavm");

/// The hash under which a chain keeps [`CODE`].
pub fn code_hash() -> Hash {
    Hash(keccak(CODE))
}

/// The code hashes of the released contracts of protocols 1 and 2.
const RELEASED: [&str; 2] = [
    "0x316e28d4d3d9b9424f5db42a32292cac065d4f7da9315c2af5755e0d4ee39721",
    "0x112e1f4e18f4d87b6295a96c55508a23b45f8b330fcd9371b07bb44a7657a9f3",
];

/// Whether this is the hash of [`CODE`] or of a released contract. Any other code can claim to be
/// the game, and keep what it is paid.
pub fn is_known_code(hash: Hash) -> bool {
    hash == code_hash() || RELEASED.contains(&hash.to_string().as_str())
}
