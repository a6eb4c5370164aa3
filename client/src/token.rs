//! A chain's own token, and amounts of it.

use crate::Result;
use chimera_play::amount;
use chimera_rules::protocol::Amount;

#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Token {
    /// Such as `PAS`.
    pub symbol: String,
    /// The chain's own decimals. An amount with more digits can't be paid exactly.
    pub decimals: u32,
    /// The chain's smallest unit, as an [`Amount`]. Every payment is a multiple of it.
    pub ratio: Amount,
}

impl Token {
    /// Such as `1.5 PAS`.
    pub fn format(&self, amount: Amount) -> String {
        format!("{} {}", amount::format(amount), self.symbol)
    }

    /// Reads an amount, with or without the symbol, and refuses one that the chain could not pay.
    pub fn parse(&self, text: &str) -> Result<Amount> {
        Ok(amount::parse_payment(text, &self.symbol, self.ratio)?)
    }

    pub(crate) fn to_native(&self, amount: Amount) -> Result<u128> {
        Ok(amount::in_units(amount, &self.symbol, self.ratio)?)
    }

    pub(crate) fn to_amount(&self, native: u128) -> Amount {
        native.saturating_mul(self.ratio)
    }
}
