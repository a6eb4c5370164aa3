//! 32-byte hashes, and the functions that make them.

pub(crate) use chimera_play::calls::blake2;

use chimera_play::json::{from_hex, to_hex};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use sha3::{Digest, Keccak256};
use std::{fmt, str::FromStr};
use utoipa::ToSchema;

/// The hash of a block, a transaction or code. It prints as lower-case hex with `0x`.
#[derive(
    Clone, Copy, Default, DeserializeFromStr, Eq, Hash, PartialEq, SerializeDisplay, ToSchema,
)]
#[schema(value_type = String, pattern = "^0x[0-9a-f]{64}$")]
pub struct Hash(pub [u8; 32]);

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&to_hex(&self.0))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hash {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        from_hex(text).map(Self)
    }
}

pub(crate) fn keccak(bytes: &[u8]) -> [u8; 32] {
    Keccak256::digest(bytes).into()
}
