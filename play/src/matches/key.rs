//! The key that signs one match's moves, and can do nothing else.

use chimera_rules::{
    protocol::Address,
    transcript::{Cryptography, Native, Signature},
};
use k256::ecdsa::SigningKey;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::fmt;

/// A secp256k1 key. In JSON it is its secret, in hex.
#[derive(Clone, Eq, PartialEq)]
pub struct MatchKey(SigningKey);

impl MatchKey {
    /// `random` must be new random bytes.
    pub fn new(mut random: [u8; 32]) -> Self {
        // About one value in 2^128 is not a valid key.
        loop {
            match SigningKey::from_slice(&random) {
                Ok(key) => return Self(key),
                Err(_) => random = Native::keccak256(&random),
            }
        }
    }

    pub fn address(&self) -> Address {
        Native::address(self.0.verifying_key())
    }

    /// Signs a digest, in the one form that [`Signature::is_by`] accepts.
    pub fn sign(&self, digest: &[u8; 32]) -> Signature {
        // Signing fails only if `r` or `s` comes out as zero, which is too unlikely ever to happen.
        let (signature, recovery) =
            self.0.sign_prehash_recoverable(digest).expect("a usable nonce");
        let (r, s) = signature.split_bytes();
        Signature { r: r.into(), s: s.into(), v: 27 + recovery.to_byte() }
    }
}

/// Shows only the address, so that no log gets the secret.
impl fmt::Debug for MatchKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MatchKey").field(&self.address()).finish()
    }
}

impl Serialize for MatchKey {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&crate::json::to_hex(&self.0.to_bytes()))
    }
}

impl<'de> Deserialize<'de> for MatchKey {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let bytes = chimera_rules::parse_hex::<32>(&String::deserialize(from)?).ok();
        let key = bytes.and_then(|bytes| SigningKey::from_slice(&bytes).ok());
        key.map(Self).ok_or_else(|| Error::custom("its key is not 32 bytes of a secp256k1 key"))
    }
}
