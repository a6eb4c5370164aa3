//! Amounts as people write them. They never pass through a float.

use crate::{Error, Result};
use chimera_rules::protocol::{Amount, TOKEN};

const DECIMALS: usize = TOKEN.ilog10() as usize;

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
        let upper = text.trim().to_ascii_uppercase();
        let length = upper.strip_suffix(&self.symbol.to_ascii_uppercase()).unwrap_or(&upper).len();
        let amount = parse_amount(&text.trim()[..length])?;
        self.to_native(amount).map(|_| amount)
    }

    pub(crate) fn to_native(&self, amount: Amount) -> Result<u128> {
        if !amount.is_multiple_of(self.ratio) {
            let (amount, decimals) = (self.format(amount), self.decimals);
            let problem = format!("{amount} is too precise. Use at most {decimals} decimals.");
            return Err(Error::BadAmount(problem));
        }
        Ok(amount / self.ratio)
    }

    pub(crate) fn to_amount(&self, native: u128) -> Amount {
        native.saturating_mul(self.ratio)
    }
}

/// An exact number of tokens, with no trailing zeros: `1.5`.
pub fn format_amount(amount: Amount) -> String {
    let text = format!("{}.{:0DECIMALS$}", amount / TOKEN, amount % TOKEN);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// Reads a number of tokens: `1.5`, `1,5`, `.5` or `1 000`. It refuses `1,000` as ambiguous.
pub fn parse_amount(text: &str) -> Result<Amount> {
    let text = text.trim();
    let bad = |problem: &str| Error::BadAmount(format!("`{text}` {problem}."));
    if text.starts_with('-') {
        return Err(bad("is negative. Give an amount of zero or more"));
    }
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if fraction.contains(['.', ',']) {
        return Err(bad("has more than one separator. Write thousands without one, as in 1000.5"));
    }
    let is_space = |letter: char| letter.is_whitespace() || letter == '_';
    let groups: Vec<_> = whole.split(is_space).filter(|group| !group.is_empty()).collect();
    let (whole, fraction) = (groups.concat(), fraction.replace(is_space, ""));
    let digits = format!("{whole}{fraction}");
    // `1 5` is likelier a lost separator than fifteen.
    let misgrouped = groups.iter().skip(1).any(|group| group.len() != 3);
    if digits.is_empty() || misgrouped || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(bad("is not an amount. Give a number of tokens, such as 1.5"));
    }
    let could_be_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if text.contains(',') && fraction.len() == 3 && could_be_thousands {
        return Err(bad(&format!("could mean {digits} or {whole}.{fraction}. Write one of those")));
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > DECIMALS {
        return Err(bad("has more than 18 decimals. Round it"));
    }
    format!("{whole}{fraction:0<DECIMALS$}").parse().map_err(|_| bad("is too large. Check it"))
}
