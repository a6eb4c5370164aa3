//! Elo ratings. They exist only in the index, and decide nothing on-chain.

use chimera_rules::Side;

/// The rating of an account that has no result yet.
pub(crate) const START: i64 = 1500;
const K: f64 = 32.0;

/// The ratings after a duel or a match. The change is rounded once, so one side gains what the other loses.
pub(crate) fn after([first, second]: [i64; 2], winner: Option<Side>) -> [i64; 2] {
    let expected = 1.0 / (1.0 + 10_f64.powf((second - first) as f64 / 400.0));
    let score = match winner {
        Some(Side::First) => 1.0,
        Some(Side::Second) => 0.0,
        None => 0.5,
    };
    let gain = (K * (score - expected)).round() as i64;
    [first + gain, second - gain]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upset_moves_ratings_most() {
        assert_eq!(after([START; 2], Some(Side::First)), [1516, 1484]);
        assert_eq!(after([START; 2], None), [START; 2]);
        // A lead of 400 points is odds of 10 to 1.
        assert_eq!(after([1800, 1400], Some(Side::First)), [1803, 1397]);
        assert_eq!(after([1800, 1400], None), [1787, 1413]);
        assert_eq!(after([1800, 1400], Some(Side::Second)), [1771, 1429]);
    }
}
