//! drand's BLS scheme on BN254: the point that a round's signature signs (RFC 9380).
//!
//! The caller adds and pairs the points: the contract has precompiles for both, and clients have a
//! curve library.

use crate::protocol::Beacon;
use crypto_bigint::{Encoding, U256, modular::ConstMontyForm};
use hex_literal::hex;

/// A point of G1: x, then y, big-endian.
pub type Point = [u8; 64];
pub type Signature = Point;
/// A point of G2, in the order of Ethereum's pairing precompile.
pub type PublicKey = [u8; 128];

/// The League of Entropy's evmnet.
pub const EVMNET: Beacon = Beacon {
    key: hex!(
        "07e1d1d335df83fa98462005690372c643340060d205306a9aa8106b6bd0b382"
        "0557ec32c2ad488e4d4f6008f89a346f18492092ccc0d594610de2732c8b808f"
        "0095685ae3a85ba243747b1b2f426049010f6b73a0cf1d389351d5aaaa1047f6"
        "297d3a4f9749b33eb2d904c9d9ebf17224150ddd7abd7567a9bec6c74480ee0b"
    ),
    genesis: 1_727_521_075,
    period: 3,
};

/// A signature is valid when `e(signature, NEGATED_G2) × e(round's point, key) = 1`.
pub const NEGATED_G2: PublicKey = hex!(
    "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"
    "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"
    "275dc4a288d1afb3cbb1ac09187524c7db36395df7be3b99e673b13a075a65ec"
    "1d9befcd05a5323e6da4d435f3b617cdb3af83285c2df711ef39c01571827f9d"
);

/// The field's modulus, big-endian.
pub const MODULUS: [u8; 32] =
    hex!("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");

mod field {
    use crypto_bigint::{U256, impl_modulus};

    impl_modulus!(
        Modulus,
        U256,
        "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47"
    );
}
type Field = ConstMontyForm<field::Modulus, { U256::LIMBS }>;

/// p − 2: raising to this power inverts.
const INVERSE: [u8; 32] = hex!("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd45");
/// (p + 1) / 4: raising to this power gives a square root, if there is one.
const SQUARE_ROOT: [u8; 32] =
    hex!("0c19139cb84c680a6e14116da060561765e05aa45a1c72a34f082305b61f3f52");

// The constants of the Shallue–van de Woestijne map for y² = x³ + 3 and Z = 1:
// 4, −1/2, the even root of −12, and −16/3.
const C1: Field = Field::new(&U256::from_u8(4));
const C2: Field = constant("183227397098d014dc2822db40c0ac2ecbc0b548b438e5469e10460b6c3e7ea3");
const C3: Field = constant("00000000000000016789af3a83522eb353c98fc6b36d713d5d8d1cc5dffffffa");
const C4: Field = constant("10216f7ba065e00de81ac1e7808072c9dd2b2385cd7b438469602eb24829a9bd");
const B: Field = Field::new(&U256::from_u8(3));
const TWO_TO_192: Field = Field::new(&U256::ONE.shl_vartime(192));

/// The domain tag, followed by its length.
const TAG: &[u8] = b"BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_NUL_\x2b";

/// The costly operations, which the contract takes from the chain.
pub trait Primitives {
    fn keccak256(&self, bytes: &[u8]) -> [u8; 32];

    /// `base` to the power `exponent`, modulo [`MODULUS`]. All are big-endian.
    fn pow(&self, base: &[u8; 32], exponent: &[u8; 32]) -> [u8; 32] {
        to_bytes(&from_bytes(base).pow(&U256::from_be_slice(exponent)))
    }
}

/// Two points whose sum is the point that the beacon signs in `round`.
pub fn round_points(round: u64, primitives: &impl Primitives) -> [Point; 2] {
    let uniform = expand(&primitives.keccak256(&round.to_be_bytes()), primitives);
    let point = |wide: &[u8]| {
        let (high, low) = wide.split_at(24);
        map_to_curve(&(mul(&from_bytes(high), &TWO_TO_192) + from_bytes(low)), primitives)
    };
    [point(&uniform[..48]), point(&uniform[48..])]
}

/// Whether `point` is on the curve, with both coordinates below [`MODULUS`]. The point at infinity
/// is refused.
///
/// A seed is the hash of a signature's bytes, so a second encoding of one signature would let a
/// settler choose between two seeds.
pub fn is_on_curve(point: &Point) -> bool {
    let (x, y) = point.split_at(32);
    let y_value = from_bytes(y);
    x < &MODULUS[..] && y < &MODULUS[..] && mul(&y_value, &y_value) == curve(&from_bytes(x))
}

/// RFC 9380's `expand_message_xmd`, to 96 bytes.
fn expand(message: &[u8; 32], primitives: &impl Primitives) -> [u8; 96] {
    let root = primitives.keccak256(&[&[0; 136][..], message, &[0, 96, 0], TAG].concat());
    let (mut uniform, mut block) = ([0; 96], [0; 32]);
    for (number, chunk) in (1..=3).zip(uniform.chunks_exact_mut(32)) {
        block.iter_mut().zip(root).for_each(|(byte, mask)| *byte ^= mask);
        block = primitives.keccak256(&[&block[..], &[number], TAG].concat());
        chunk.copy_from_slice(&block);
    }
    uniform
}

fn map_to_curve(u: &Field, primitives: &impl Primitives) -> Point {
    let pow = |base: &Field, exponent| from_bytes(&primitives.pow(&to_bytes(base), exponent));
    let scaled = mul(&mul(u, u), &C1);
    let (plus, minus) = (Field::ONE + scaled, Field::ONE - scaled);
    let inverse = pow(&mul(&plus, &minus), &INVERSE);
    let offset = mul(&mul(u, &minus), &mul(&inverse, &C3));
    let ratio = mul(&mul(&plus, &plus), &inverse);

    // The map guarantees that one of these candidates is the x of a point on the curve.
    let (mut x, mut y) = (Field::ZERO, Field::ZERO);
    for candidate in [C2 - offset, C2 + offset, mul(&mul(&ratio, &ratio), &C4) + Field::ONE] {
        let square = curve(&candidate);
        (x, y) = (candidate, pow(&square, &SQUARE_ROOT));
        if mul(&y, &y) == square {
            break;
        }
    }
    if (to_bytes(u)[31] ^ to_bytes(&y)[31]) & 1 == 1 {
        y = -y;
    }
    let mut point = [0; 64];
    point[..32].copy_from_slice(&to_bytes(&x));
    point[32..].copy_from_slice(&to_bytes(&y));
    point
}

fn curve(x: &Field) -> Field {
    mul(&mul(x, x), x) + B
}

const fn constant(hex: &str) -> Field {
    Field::new(&U256::from_be_hex(hex))
}

// Never inlined: PolkaVM refuses a basic block of over 1,000 instructions.
#[inline(never)]
fn mul(a: &Field, b: &Field) -> Field {
    a * b
}

/// Reads up to 32 big-endian bytes.
#[inline(never)]
fn from_bytes(bytes: &[u8]) -> Field {
    let mut padded = [0; 32];
    padded[32 - bytes.len()..].copy_from_slice(bytes);
    Field::new(&U256::from_be_slice(&padded))
}

#[inline(never)]
fn to_bytes(value: &Field) -> [u8; 32] {
    Encoding::to_be_bytes(&value.retrieve())
}
