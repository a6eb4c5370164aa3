//! Elo ratings. They exist only in the index, and decide nothing on-chain.

use chimera_rules::Side;

/// The rating of an account that has no result yet.
pub const START: i64 = 1500;
const K: f64 = 32.0;

/// How many points stronger its might makes side 0 on a ladder, so that stronger cards alone earn
/// nothing there.
pub fn edge_of_might([first, second]: [u32; 2]) -> f64 {
    640.0 * (f64::from(first.max(1)) / f64::from(second.max(1))).ln()
}

/// The ratings after a fight in which side 0 counts as `edge` points stronger than its rating. The
/// change is rounded once, so one side gains what the other loses.
pub fn after([first, second]: [i64; 2], edge: f64, winner: Option<Side>) -> [i64; 2] {
    let expected = 1.0 / (1.0 + 10_f64.powf(((second - first) as f64 - edge) / 400.0));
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
        assert_eq!(after([START; 2], 0.0, Some(Side::First)), [1516, 1484]);
        assert_eq!(after([START; 2], 0.0, None), [START; 2]);
        // A lead of 400 points is odds of 10 to 1.
        assert_eq!(after([1800, 1400], 0.0, Some(Side::First)), [1803, 1397]);
        assert_eq!(after([1800, 1400], 0.0, None), [1787, 1413]);
        assert_eq!(after([1800, 1400], 0.0, Some(Side::Second)), [1771, 1429]);
    }

    #[test]
    fn might_counts_as_rating() {
        let after_win = |mights| after([START; 2], edge_of_might(mights), Some(Side::First));
        assert_eq!(after_win([700, 700]), [1516, 1484]);
        // Twice the might is 444 points, or odds of 13 to 1.
        assert_eq!(after_win([1400, 700]), [1502, 1498]);
        assert_eq!(after_win([700, 1400]), [1530, 1470]);
    }
}
