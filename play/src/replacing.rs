//! When a transaction is stuck, and the tips for which a pool takes another in its place.

use chimera_rules::protocol::{Amount, TOKEN};

/// A transaction is stuck once this many blocks have passed it over. The Hub takes up to three.
pub const BLOCKS_TO_INCLUDE: u32 = 5;
/// An instant development chain makes that many blocks in a moment.
const LEAST_SECONDS: u64 = 4;
/// A pool ranks by tip over weight. This is a hundred of the Hub's smallest unit, which outranks
/// any transaction of the game that has no tip, however much lighter that is.
const LEAST_TIP: Amount = TOKEN / 100_000_000;
/// A fraction of one transaction's fee.
const GREATEST_TIP: Amount = TOKEN / 1000;

/// Whether a transaction has waited too long. Nothing is stuck on a chain that has halted.
pub fn is_stuck(blocks: u32, seconds: u64) -> bool {
    blocks >= BLOCKS_TO_INCLUDE && seconds >= LEAST_SECONDS
}

/// The tip to offer after `last` was not enough, unless that would be too much.
pub fn next_tip(last: Amount) -> Option<Amount> {
    Some(last.saturating_mul(4).max(LEAST_TIP)).filter(|&tip| tip <= GREATEST_TIP)
}

/// The tip after so many raises from nothing, or the highest that there is.
pub fn tip_after(raises: u8) -> Amount {
    (0..raises).fold(0, |tip, _| next_tip(tip).unwrap_or(tip))
}
