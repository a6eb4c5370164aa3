//! BLS on BN254, computed natively.

use crate::hash::keccak;
use chimera_rules::{
    beacon::{NEGATED_G2, Point, Primitives, PublicKey, Signature, round_points},
    protocol::Beacon,
};
use substrate_bn::{AffineG1, AffineG2, Fq, Fq2, Fr, G1, G2, Group, Gt, pairing_batch};

struct Native;

impl Primitives for Native {
    fn keccak256(&self, bytes: &[u8]) -> [u8; 32] {
        keccak(bytes)
    }
}

/// Whether `signature` is the beacon's for `round`, as the contract would judge it.
pub fn verify(beacon: &Beacon, round: u64, signature: &Signature) -> bool {
    let pairs = || {
        Some([
            (read_g1(signature)?, read_g2(&NEGATED_G2)?),
            (round_point(round), read_g2(&beacon.key)?),
        ])
    };
    pairs().is_some_and(|pairs| pairing_batch(&pairs) == Gt::one())
}

pub(super) fn sign(secret: Fr, round: u64) -> Signature {
    let point = AffineG1::from_jacobian(round_point(round) * secret);
    point.map_or([0; 64], |point| write(&[point.x(), point.y()]))
}

pub(super) fn public_key(secret: Fr) -> PublicKey {
    AffineG2::from_jacobian(G2::one() * secret).map_or([0; 128], |key| {
        write(&[key.x().imaginary(), key.x().real(), key.y().imaginary(), key.y().real()])
    })
}

fn round_point(round: u64) -> G1 {
    let [first, second] = round_points(round, &Native)
        .map(|point| read_g1(&point).expect("the map to the curve gives points on it"));
    first + second
}

fn read_g1(point: &Point) -> Option<G1> {
    Some(AffineG1::new(read(point, 0)?, read(point, 1)?).ok()?.into())
}

fn read_g2(key: &PublicKey) -> Option<G2> {
    let (x, y) = (Fq2::new(read(key, 1)?, read(key, 0)?), Fq2::new(read(key, 3)?, read(key, 2)?));
    Some(AffineG2::new(x, y).ok()?.into())
}

/// `None` for a coordinate that is not below the field's modulus.
fn read(bytes: &[u8], index: usize) -> Option<Fq> {
    Fq::from_slice(bytes.chunks(32).nth(index)?).ok()
}

fn write<const N: usize>(coordinates: &[Fq]) -> [u8; N] {
    let mut bytes = [0; N];
    for (coordinate, chunk) in coordinates.iter().zip(bytes.chunks_exact_mut(32)) {
        coordinate.to_big_endian(chunk).expect("a coordinate is 32 bytes");
    }
    bytes
}
