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
        const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;
        // Each mask has the positions of the digits in which one of the four bits is set.
        let [mut ones, mut twos, mut fours, mut eights] = [0; 4];
        for quarter in self.0.as_chunks().0.iter().rev() {
            let digits = u64::from_be_bytes(*quarter);
            ones = ones << 1 | digits & LOWEST_BITS;
            twos = twos << 1 | digits >> 1 & LOWEST_BITS;
            fours = fours << 1 | digits >> 2 & LOWEST_BITS;
            eights = eights << 1 | digits >> 3 & LOWEST_BITS;
        }
        let by_low_bits = |among: u64| {
            let [without, with] = [among & !twos, among & twos];
            [without & !ones, without & ones, with & !ones, with & ones]
        };
        DigitPositions([
            by_low_bits(!eights & !fours),
            by_low_bits(!eights & fours),
            by_low_bits(eights & !fours),
            by_low_bits(eights & fours),
        ])
    }
}

impl fmt::Display for Dna {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

/// For each hex digit, a bit mask of the positions that hold it, so that searching for a pattern
/// takes only a few shifts and ANDs.
///
/// The DNA's four quarters are interleaved, so that a mask is built 16 digits at a time: the digit at
/// `place` in `quarter` has bit `4 × (15 − place) + quarter`.
pub(super) struct DigitPositions([[u64; 4]; 4]);

impl DigitPositions {
    pub(super) fn has_any(&self, patterns: &Patterns) -> bool {
        (patterns.shared_start == 0 || self.has(patterns.shared_start))
            && patterns.runs.iter().take_while(|&&run| run != 0).any(|&run| self.has(run))
    }

    #[inline(always)]
    fn has(&self, run: u32) -> bool {
        let positions_of = |digit: usize| self.0.as_flattened()[digit & 15];
        let (mut starts, mut rest) = (positions_of(run as usize), run as usize >> 4);
        while rest > 1 && starts != 0 {
            // One position back. Before a quarter's first digit is the previous quarter's last.
            starts = (starts << 4 | starts >> 61) & positions_of(rest);
            rest >>= 4;
        }
        starts != 0
    }
}

/// Up to ten runs of hex digits to search a DNA for. Each is stored behind a leading 1, which keeps
/// its leading zeros: `0e` is `0x10e`. A 0 ends the list.
pub(super) struct Patterns {
    pub runs: [u32; 10],
    /// The two digits with which every run starts, or 0. Most DNAs lack them, and so all the runs.
    shared_start: u32,
}

impl Patterns {
    /// Reads runs of lower-case hex digits, separated by single spaces.
    pub(super) const fn new(text: &str) -> Self {
        let (mut runs, mut current, mut at) = ([0; 10], 0, 0);
        while at < text.len() {
            match (text.as_bytes()[at] as char).to_digit(16) {
                Some(digit) if runs[current] == 0 => runs[current] = 16 | digit,
                Some(digit) => runs[current] = runs[current] << 4 | digit,
                None => current += 1,
            }
            at += 1;
        }
        let mut shared_start = if current > 0 { first_two_digits(runs[0]) } else { 0 };
        while current > 0 {
            if first_two_digits(runs[current]) != shared_start {
                shared_start = 0;
            }
            current -= 1;
        }
        Self { runs, shared_start }
    }
}

const fn first_two_digits(run: u32) -> u32 {
    run >> (run.ilog2() - 8)
}
