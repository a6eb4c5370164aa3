//! SHA-256, which the contract gets more cheaply from a precompile.

use sha2::{Digest, Sha256};

pub trait Hasher {
    fn sha256(bytes: &[u8]) -> [u8; 32];
}

/// SHA-256 in software, for everything but the contract.
#[derive(Clone, Copy, Debug)]
pub struct Sha2;

impl Hasher for Sha2 {
    fn sha256(bytes: &[u8]) -> [u8; 32] {
        Sha256::digest(bytes).into()
    }
}
