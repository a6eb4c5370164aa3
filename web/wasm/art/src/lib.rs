//! Draws cards in the browser, since fetching the pictures of a deck would tell the server the deck.
//!
//! It is a module of its own because it is large, and only the pages that show a secret deck need it.

use chimera_play::json::decode_entrant;
use chimera_rules::Set;
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// A card's face as SVG, from its `encoded` field.
#[wasm_bindgen(js_name = drawCard)]
pub fn draw_card(encoded: &str) -> Result<String, JsError> {
    let entrant = decode_entrant(encoded).map_err(JsError::new)?;
    Ok(chimera_art::svg(&entrant.card, entrant.condition))
}

/// The Natomon of this height as SVG, with no frame.
#[wasm_bindgen(js_name = drawPortrait)]
pub fn draw_portrait(height: &str) -> Result<String, JsError> {
    let card = chimera_art::named(Set::Natomon, height);
    Ok(chimera_art::portrait(&card.ok_or_else(|| JsError::new("That is no Natomon's height."))?))
}
