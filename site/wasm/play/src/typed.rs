//! Amounts, addresses and names as people type them.

use crate::Result;
use chimera_play::{address, amount};
use chimera_rules::protocol::{TOKEN, check_name};
use wasm_bindgen::prelude::wasm_bindgen;

/// An amount in the contract's unit as an exact number of tokens, such as `1.5`.
#[wasm_bindgen(js_name = formatAmount)]
pub fn format_amount(units: &str) -> Result<String> {
    Ok(amount::format(units.parse()?))
}

/// A typed number of tokens, in the contract's unit. `decimals` is how many the chain itself keeps.
#[wasm_bindgen(js_name = parseAmount)]
pub fn parse_amount(text: &str, symbol: &str, decimals: u32) -> Result<String> {
    let unit = TOKEN / 10_u128.saturating_pow(decimals);
    Ok(amount::parse_payment(text, symbol, unit)?.to_string())
}

/// Hex or SS58, as the 20-byte address in lower-case hex.
#[wasm_bindgen(js_name = parseAddress)]
pub fn parse_address(text: &str) -> Result<String> {
    Ok(address::parse(text)?.to_string())
}

/// Like `parseAddress`, for an address that will receive something: mixed case must pass its checksum.
#[wasm_bindgen(js_name = parseRecipient)]
pub fn parse_recipient(text: &str) -> Result<String> {
    Ok(text.parse::<address::Recipient>()?.address().to_string())
}

/// Checks an account's name, and trims its spaces. An empty name means none.
#[wasm_bindgen(js_name = parseName)]
pub fn parse_name(text: &str) -> Result<String> {
    check_name(text.trim())?;
    Ok(text.trim().into())
}
