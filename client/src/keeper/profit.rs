//! Whether settling pays. A game's fees are fixed for good, and a chain's prices are not.

use chimera_rules::protocol::Amount;
use std::collections::VecDeque;

/// Enough settlements that an occasional lost race doesn't show as a loss.
const SETTLEMENTS_COUNTED: usize = 20;

/// What each of the latest settlements earned and spent.
#[derive(Default)]
pub struct Profit(VecDeque<(Amount, Amount)>);

impl Profit {
    pub fn add(&mut self, earned: Amount, spent: Amount) {
        self.0.push_front((earned, spent));
        self.0.truncate(SETTLEMENTS_COUNTED);
    }

    /// How much more the latest settlements spent than they earned, or zero.
    pub fn loss(&self) -> Amount {
        let earned: Amount = self.0.iter().map(|(earned, _)| earned).sum();
        let spent: Amount = self.0.iter().map(|(_, spent)| spent).sum();
        spent.saturating_sub(earned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_gains_do_not_hide_new_losses() {
        let mut profit = Profit::default();
        profit.add(1000, 1);
        (1..SETTLEMENTS_COUNTED).for_each(|_| profit.add(0, 1));
        assert_eq!(profit.loss(), 0);
        profit.add(0, 1);
        assert_eq!(profit.loss(), 20);
    }
}
