//! Selling cards, drawing the tournament and cancelling duels.

use crate::Result;
use chimera_play::market;
use chimera_rules::protocol::CANCEL_NOTICE;
use wasm_bindgen::prelude::wasm_bindgen;

/// What is left for prizes once the pot has paid a draw's fee. Throws if no draw should be requested.
#[wasm_bindgen(js_name = potAfterDraw)]
pub fn pot_after_draw(entrants: u16, pot: &str, fee: &str) -> Result<String> {
    Ok(market::pot_after_draw(entrants, pot.parse()?, fee.parse()?)?.to_string())
}

/// The risk of offering a card of `set` under this protocol `version`, if there is one.
#[wasm_bindgen(js_name = listingWarning)]
pub fn listing_warning(version: u32, set: &str) -> Result<Option<String>> {
    Ok(market::listing_warning(version, set.parse()?).map(String::from))
}

/// The most cards in one `claim_many` or `offer_many`, under this protocol `version`.
#[wasm_bindgen(js_name = batchSize)]
pub fn batch_size(version: u32) -> usize {
    market::batch_size(version)
}

/// How many seconds a cancelled duel can still be accepted.
#[wasm_bindgen(js_name = cancelNotice)]
pub fn cancel_notice() -> u32 {
    CANCEL_NOTICE
}
