//! The source of all luck: the xoshiro256++ generator, and the three kinds of roll.

use codec::{Decode, Encode, Input};
use scale_info::TypeInfo;

/// The generator's starting state. Never all zeros, from which it would only ever roll zero.
#[derive(Clone, Copy, Encode, Eq, Hash, PartialEq, TypeInfo)]
pub struct Seed([u8; 32]);

impl Seed {
    /// `None` if every byte is zero.
    pub fn new(bytes: [u8; 32]) -> Option<Self> {
        bytes.iter().any(|&byte| byte != 0).then_some(Self(bytes))
    }

    /// A hash as a seed. An all-zero hash, which nobody can find, is replaced and not refused,
    /// because settling must never fail.
    pub fn from_hash(hash: [u8; 32]) -> Self {
        Self::new(hash).unwrap_or(Self([1; 32]))
    }

    pub fn to_bytes(self) -> [u8; 32] {
        self.0
    }
}

impl Decode for Seed {
    fn decode<I: Input>(input: &mut I) -> Result<Self, codec::Error> {
        Self::new(Decode::decode(input)?).ok_or_else(|| "an all-zero seed".into())
    }
}

/// The rolls that follow from a seed.
#[derive(Clone, Debug)]
pub struct Dice([u64; 4]);

impl Dice {
    /// Reads the seed as four little-endian words.
    pub fn new(seed: Seed) -> Self {
        let (words, _) = seed.0.as_chunks();
        Self(core::array::from_fn(|index| u64::from_le_bytes(words[index])))
    }

    /// A number from 0 to `bound - 1`. Even `below(1)` uses up a roll.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.below_inline(bound as usize) as u32
    }

    /// For loops of thousands of rolls, which can then keep the state in registers.
    #[inline(always)]
    pub(crate) fn below_inline(&mut self, bound: usize) -> usize {
        let [a, b, c, d] = self.0;
        let roll = a.wrapping_add(d).rotate_left(23).wrapping_add(a);
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 17), d.rotate_left(45)];
        ((u128::from(roll) * bound as u128) >> 64) as usize
    }

    /// True `percent` times in 100. Even a certain result uses up a roll.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// Fisher–Yates, from the last entry down.
    pub fn shuffle<T>(&mut self, mut entries: &mut [T]) {
        while let bound @ 2.. = entries.len()
            && let [earlier @ .., last] = entries
        {
            // A roll of the last entry's own place leaves it there.
            if let Some(other) = earlier.get_mut(self.below_inline(bound)) {
                core::mem::swap(other, last);
            }
            entries = earlier;
        }
    }

    /// An index into `weights`, with a chance in proportion to its weight.
    pub fn pick(&mut self, weights: &[u8]) -> usize {
        let roll = self.below(weights.iter().map(|&weight| u32::from(weight)).sum());
        let mut span_end = 0;
        let holds_roll = |&weight: &u8| {
            span_end += u32::from(weight);
            roll < span_end
        };
        weights.iter().position(holds_roll).unwrap_or(0)
    }
}
