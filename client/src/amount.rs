//! [`chimera_play::amount`], for a chain's token and with this crate's error.

pub use chimera_play::amount::format as format_amount;

use crate::Result;
use chimera_play::amount;
use chimera_rules::protocol::Amount;

/// A chain's own token.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Token {
    /// Such as `PAS`.
    pub symbol: String,
    /// How many decimals the chain itself keeps.
    pub decimals: u32,
    /// The chain's smallest unit, as an [`Amount`]. Every payment is a multiple of it.
    pub ratio: Amount,
}

impl Token {
    /// Such as `1.5 PAS`.
    pub fn format(&self, amount: Amount) -> String {
        format!("{} {}", format_amount(amount), self.symbol)
    }

    /// As [`parse_amount`], but it allows the symbol, and refuses what the chain could not pay.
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

/// Reads a number of tokens: `1.5`, `1,5`, `.5` or `1 000`. It refuses `1,000` as ambiguous.
pub fn parse_amount(text: &str) -> Result<Amount> {
    Ok(amount::parse(text)?)
}
