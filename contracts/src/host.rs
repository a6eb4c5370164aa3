//! What the chain provides, in the rules crate's types.

use chimera_rules::{
    Hasher,
    beacon::{MODULUS, Point, Primitives},
    protocol::{Address, Amount, Time},
};
use ink::env::{self, DefaultEnvironment, hash::Keccak256};

pub fn caller() -> Address {
    Address(env::caller().0)
}

pub fn address() -> Address {
    Address(env::address().0)
}

/// In seconds.
pub fn now() -> Time {
    env::block_timestamp::<DefaultEnvironment>()
}

pub fn block_number() -> u32 {
    env::block_number::<DefaultEnvironment>()
}

/// What came with the call. No chain has issued enough to reach the fallback.
pub fn payment() -> Amount {
    env::transferred_value().try_into().unwrap_or(0)
}

/// The receiver runs, but the pallet refuses its calls back into this contract.
pub fn pay(to: Address, amount: Amount) -> bool {
    env::transfer::<DefaultEnvironment>(to.0.into(), amount.into()).is_ok()
}

/// Ethereum's precompiles. ink!'s own wrappers ignore their failure, or trap on it.
pub struct Precompiles;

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

// These two fail only for lack of weight. Going on without their result would let a settler choose
// an outcome by choosing a limit, so that must trap.

impl Hasher for Precompiles {
    fn sha256(bytes: &[u8]) -> [u8; 32] {
        call(SHA256, bytes).expect("enough weight")
    }
}

impl Primitives for Precompiles {
    fn keccak256(&self, bytes: &[u8]) -> [u8; 32] {
        let mut digest = [0; 32];
        env::hash_bytes::<Keccak256>(bytes, &mut digest);
        digest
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
    call_into(&address, input, &mut output).then_some(output)
}

#[cfg(not(feature = "std"))]
fn call_into(address: &[u8; 20], input: &[u8], mut output: &mut [u8]) -> bool {
    use pallet_revive_uapi::{CallFlags, HostFn, HostFnImpl};
    let (no_limit, no_value) = (&[u8::MAX; 32], &[0; 32]);
    let output = Some(&mut output);
    HostFnImpl::call(
        CallFlags::empty(),
        address,
        u64::MAX,
        u64::MAX,
        no_limit,
        no_value,
        input,
        output,
    )
    .is_ok()
}

/// The `std` build only prints metadata, and has no chain to call.
#[cfg(feature = "std")]
fn call_into(_: &[u8; 20], _: &[u8], _: &mut [u8]) -> bool {
    false
}
