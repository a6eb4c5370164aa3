//! The tips for which a pool takes a transaction in place of a stuck one with the same nonce.

use chimera_rules::protocol::{Amount, TOKEN};

/// A pool ranks by tip over weight. This is a hundred of the Hub's smallest unit, which outranks
/// any transaction of the game that has no tip, however much lighter that is.
const LEAST_TIP: Amount = TOKEN / 100_000_000;
/// A fraction of one transaction's fee.
pub const GREATEST_TIP: Amount = TOKEN / 1000;

/// The tip to offer after `last` was not enough, unless that would be too much.
pub fn next_tip(last: Amount) -> Option<Amount> {
    Some(last.saturating_mul(4).max(LEAST_TIP)).filter(|&tip| tip <= GREATEST_TIP)
}
