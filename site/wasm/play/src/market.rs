//! Selling cards, drawing the tournament and cancelling offers.

use crate::Result;
use chimera_play::market;
use chimera_rules::protocol::{CANCEL_NOTICE, Fees, Settings};
use wasm_bindgen::prelude::wasm_bindgen;

/// What is left for prizes once the pot has paid a draw's fee. Throws if no draw should be requested.
#[wasm_bindgen(js_name = potAfterDraw)]
pub fn pot_after_draw(entrants: u16, pot: &str, fee: &str) -> Result<String> {
    // Of all the settings, only the draw's fee bears on the answer.
    let settings = Settings {
        fees: Fees { base: 0, card: 0, draw: fee.parse()? },
        prices: [0; 3],
        bond: 0,
        royalty: 0,
        pot_share: 0,
        delay: 0,
        tournament_period: 0,
    };
    Ok(market::pot_after_draw(entrants, pot.parse()?, &settings)?.to_string())
}

/// The most cards in one `claim_many` or `offer_many`, under this protocol `version`.
#[wasm_bindgen(js_name = batchSize)]
pub fn batch_size(version: u32) -> usize {
    market::batch_size(version)
}

/// How many seconds a cancelled duel or match can still be accepted.
#[wasm_bindgen(js_name = cancelNotice)]
pub fn cancel_notice() -> u32 {
    CANCEL_NOTICE
}
