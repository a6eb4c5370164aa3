//! DNA, and the search for patterns in it.

use crate::{Hasher, traits::decimal};
use core::fmt;

/// The SHA-256 of a height in decimal, read as 64 hex digits: the genes.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Dna(pub(super) [u8; 32]);

impl Dna {
    pub fn of<H: Hasher>(height: u32) -> Self {
        Self(H::sha256(decimal(height, &mut [0; 10])))
    }

    /// The hex digit at `position`, from 0 to 15. Positions wrap at 64.
    pub fn gene(&self, position: usize) -> u32 {
        let byte = self.0[position / 2 % 32];
        u32::from(if position.is_multiple_of(2) { byte >> 4 } else { byte & 15 })
    }

    pub(super) fn index(&self) -> DigitPositions {
        let (mut positions, mut bit) = ([0; 16], 1_u64);
        for byte in self.0 {
            positions[usize::from(byte >> 4)] |= bit;
            positions[usize::from(byte & 15)] |= bit << 1;
            bit <<= 2;
        }
        DigitPositions(positions)
    }
}

impl fmt::Display for Dna {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

/// For each hex digit, a bit mask of the positions that hold it, so that searching for a pattern
/// takes only a few shifts and ANDs.
pub(super) struct DigitPositions([u64; 16]);

impl DigitPositions {
    pub(super) fn has_any(&self, patterns: &Patterns) -> bool {
        patterns.0.iter().take_while(|&&pattern| pattern != 0).any(|&pattern| {
            let (mut starts, mut rest) = (self.0[pattern as usize & 15], pattern >> 4);
            while rest > 1 && starts != 0 {
                starts = starts >> 1 & self.0[rest as usize & 15];
                rest >>= 4;
            }
            starts != 0
        })
    }
}

/// Up to ten runs of hex digits to search a DNA for. Each is stored behind a leading 1, which keeps
/// its leading zeros: `0e` is `0x10e`. A 0 ends the list.
pub(super) struct Patterns(pub [u32; 10]);

impl Patterns {
    /// Reads runs of lower-case hex digits, separated by single spaces.
    pub(super) const fn new(text: &str) -> Self {
        let (mut patterns, mut current, mut at) = ([0; 10], 0, 0);
        while at < text.len() {
            match (text.as_bytes()[at] as char).to_digit(16) {
                Some(digit) if patterns[current] == 0 => patterns[current] = 16 | digit,
                Some(digit) => patterns[current] = patterns[current] << 4 | digit,
                None => current += 1,
            }
            at += 1;
        }
        Self(patterns)
    }
}
