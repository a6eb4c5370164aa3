//! Ethereum's precompiles, called directly because ink!'s wrappers either ignore a failure or trap
//! on it.

use super::{Reentry, raw};
use chimera_rules::{
    Hasher,
    beacon::{MODULUS, Point, Primitives},
    protocol::Address,
    transcript::{Cryptography, Signature},
};
use ink::env::{self, hash::Keccak256};

pub struct Precompiles;

const ECRECOVER: u8 = 1;
const SHA256: u8 = 2;
const MODEXP: u8 = 5;
const G1_ADD: u8 = 6;
const PAIRING: u8 = 8;

impl Precompiles {
    pub fn add(points: &[Point; 2]) -> Option<Point> {
        call(G1_ADD, points.as_flattened())
    }

    /// Whether the product of the pairings is 1, or `None` if a point is not in its group.
    pub fn pairing(pairs: &[&[u8]]) -> Option<bool> {
        call::<32>(PAIRING, &pairs.concat()).map(|word| word[31] == 1)
    }
}

// The precompiles below fail only when the call runs out of weight, and must then trap. Going on
// without a result would let a settler choose an outcome by choosing a weight limit.

impl Hasher for Precompiles {
    fn sha256(bytes: &[u8]) -> [u8; 32] {
        call(SHA256, bytes).expect("enough weight")
    }
}

impl Cryptography for Precompiles {
    fn keccak256(bytes: &[u8]) -> [u8; 32] {
        let mut digest = [0; 32];
        env::hash_bytes::<Keccak256>(bytes, &mut digest);
        digest
    }

    fn recover(digest: &[u8; 32], signature: &Signature) -> Option<Address> {
        let mut v = [0; 32];
        v[31] = signature.v;
        let input = [*digest, v, signature.r, signature.s];
        let word: [u8; 32] = call(ECRECOVER, input.as_flattened()).expect("enough weight");
        // For a bad signature the precompile succeeds with no output, which leaves zeros.
        Some(Address(*word.last_chunk()?)).filter(|&key| key != Address::default())
    }
}

impl Primitives for Precompiles {
    fn keccak256(&self, bytes: &[u8]) -> [u8; 32] {
        <Self as Cryptography>::keccak256(bytes)
    }

    fn pow(&self, base: &[u8; 32], exponent: &[u8; 32]) -> [u8; 32] {
        let mut length = [0; 32];
        length[31] = 32;
        let input = [length, length, length, *base, *exponent, MODULUS];
        call(MODEXP, input.as_flattened()).expect("enough weight")
    }
}

fn call<const N: usize>(precompile: u8, input: &[u8]) -> Option<[u8; N]> {
    let (mut address, mut output) = ([0; 20], [0; N]);
    address[19] = precompile;
    raw::call(Address(address), input, &mut output, Reentry::Refused).then_some(output)
}
