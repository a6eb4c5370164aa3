//! A match's cryptography in software.

use super::{Cryptography, Signature};
use crate::{Hasher, Sha2, protocol::Address};
use k256::ecdsa::{self, RecoveryId, VerifyingKey};
use sha3::{Digest, Keccak256};

/// [`Cryptography`] for everything but the contract.
#[derive(Clone, Copy, Debug)]
pub struct Native;

impl Native {
    /// A key's Ethereum address, which is how a match's record names the key.
    pub fn address(key: &VerifyingKey) -> Address {
        let hash = Self::keccak256(&key.to_encoded_point(false).as_bytes()[1..]);
        Address(core::array::from_fn(|index| hash[12 + index]))
    }
}

impl Hasher for Native {
    fn sha256(bytes: &[u8]) -> [u8; 32] {
        Sha2::sha256(bytes)
    }
}

impl Cryptography for Native {
    fn keccak256(bytes: &[u8]) -> [u8; 32] {
        Keccak256::digest(bytes).into()
    }

    fn recover(digest: &[u8; 32], &Signature { r, s, v }: &Signature) -> Option<Address> {
        let signature = ecdsa::Signature::from_scalars(r, s).ok()?;
        let recovery = RecoveryId::from_byte(v.checked_sub(27)?)?;
        Some(Self::address(&VerifyingKey::recover_from_prehash(digest, &signature, recovery).ok()?))
    }
}
