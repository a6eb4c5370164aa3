//! What cards become, in the forge and in the Battle Center.

use crate::Result;
use chimera_play::{forge, json::decode_entrant};
use chimera_rules::Sha2;
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// What fusing or evolving these `encoded` cards would give. Throws if they break a rule of the forge.
#[wasm_bindgen(js_name = forgeOutlook)]
pub fn forge_outlook(cards: Vec<String>) -> Result<String> {
    let cards = cards.iter().map(|card| decode_entrant(card).map_err(JsError::new));
    Ok(forge::outlook(&cards.collect::<Result<Vec<_>>>()?)?)
}

/// The level of an `encoded` monster once it has won a challenge.
#[wasm_bindgen(js_name = levelAfterWin)]
pub fn level_after_win(card: &str) -> Result<Option<u8>> {
    let entrant = decode_entrant(card).map_err(JsError::new)?;
    Ok(entrant.card.level::<Sha2>(entrant.condition.promoted()))
}
