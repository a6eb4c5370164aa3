//! Reading and writing amounts in tokens. No float is used, so nothing is rounded.

use chimera_rules::protocol::{Amount, TOKEN};

const DECIMALS: usize = TOKEN.ilog10() as usize;

/// A larger amount must be a mistake: no chain that the game runs on has many more tokens in all.
const LARGEST_PAYMENT: Amount = 1_000_000_000 * TOKEN;

/// A sentence that says what is wrong with an amount, and what to do.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct AmountError(String);

/// An exact number of tokens, with no trailing zeros: `1.5`.
pub fn format(amount: Amount) -> String {
    let text = format!("{}.{:0DECIMALS$}", amount / TOKEN, amount % TOKEN);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// Reads a number of tokens: `1.5`, `1,5`, `.5` or `1 000`. `1,000` is refused as ambiguous.
pub fn parse(text: &str) -> Result<Amount, AmountError> {
    let text = text.trim();
    let bad = |problem: &str| AmountError(format!("`{text}` {problem}."));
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
    // Spaces may only group thousands: `1 5` is more likely a mistyped 1.5 than 15.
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

/// Reads a number of tokens, which may end in the token's `symbol`. Refuses more than a billion
/// tokens, and any amount that is not a multiple of `unit`, the least that the chain can pay.
pub fn parse_payment(text: &str, symbol: &str, unit: Amount) -> Result<Amount, AmountError> {
    let upper = text.trim().to_ascii_uppercase();
    let length = upper.strip_suffix(&symbol.to_ascii_uppercase()).unwrap_or(&upper).len();
    let number = text.trim()[..length].trim();
    // A whole number is checked first, because a price copied from JSON is in 10^-18 tokens, and
    // could overflow in `parse`.
    if let Ok(units) = number.parse::<Amount>()
        && units > LARGEST_PAYMENT / TOKEN
    {
        return Err(AmountError(format!(
            "`{number}` is more than a billion tokens. JSON and the API count in 10^-18 tokens: \
             if it was copied from there, write {}.",
            format(units)
        )));
    }
    let amount = parse(number)?;
    if amount > LARGEST_PAYMENT {
        let advice = "Give tokens, and not the 10^-18 tokens that JSON and the API count in";
        return Err(AmountError(format!("`{number}` is more than a billion tokens. {advice}.")));
    }
    in_units(amount, symbol, unit).map(|_| amount)
}

/// Converts `amount` to the chain's smallest `unit`, and refuses an amount that would need
/// rounding.
pub fn in_units(amount: Amount, symbol: &str, unit: Amount) -> Result<u128, AmountError> {
    let unit = unit.max(1);
    if !amount.is_multiple_of(unit) {
        let (amount, decimals) = (format(amount), TOKEN.ilog10().saturating_sub(unit.ilog10()));
        let advice = format!("Use at most {decimals} decimals");
        return Err(AmountError(format!("{amount} {symbol} is too precise. {advice}.")));
    }
    Ok(amount / unit)
}
