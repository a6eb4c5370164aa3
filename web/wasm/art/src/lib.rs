//! Draws cards in the browser, since fetching the pictures of a deck would tell the server the deck.
//!
//! It is a module of its own because it is large, and only the pages that show a secret deck need it.

use chimera_play::json::decode_entrant;
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// A card's face as SVG, from its `encoded` field.
#[wasm_bindgen(js_name = drawCard)]
pub fn draw_card(encoded: &str) -> Result<String, JsError> {
    let entrant = decode_entrant(encoded).map_err(JsError::new)?;
    Ok(chimera_art::svg(&entrant.card, entrant.condition))
}
