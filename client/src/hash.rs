//! 32-byte hashes, and the functions that make them.

use blake2::{Blake2b, Digest, digest::consts::U32};
use serde::{Deserialize, Serialize};
use sha3::Keccak256;
use std::{fmt, str::FromStr};

/// The hash of a block, a transaction or code. It prints as lower-case hex with `0x`.
#[derive(Clone, Copy, Default, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Hash(#[serde(with = "prefixed_hex")] pub [u8; 32]);

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&to_hex(self.0))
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

pub(crate) fn blake2(bytes: &[u8]) -> [u8; 32] {
    Blake2b::<U32>::digest(bytes).into()
}

pub(crate) fn keccak(bytes: &[u8]) -> [u8; 32] {
    Keccak256::digest(bytes).into()
}

pub(crate) fn to_hex(bytes: impl AsRef<[u8]>) -> String {
    format!("0x{}", hex::encode(bytes))
}

/// Takes either letter case, with or without `0x`.
pub(crate) fn from_hex<T: hex::FromHex>(text: &str) -> Result<T, T::Error> {
    let text = text.trim();
    T::from_hex(text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text))
}

/// Bytes as a `0x` string, for `#[serde(with)]`.
pub(crate) mod prefixed_hex {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(bytes: impl AsRef<[u8]>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&super::to_hex(bytes))
    }

    pub fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: hex::FromHex<Error = hex::FromHexError>,
    {
        super::from_hex(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}
