//! Cards and fights with their names filled in. [`chimera_play::view`] has these as types.

pub use chimera_play::view::{Replay, Step, replay};

use chimera_play::view::Face;
use chimera_rules::{Card, Condition};
use serde_json::{Map, Value, json};

/// The fields of the card's [`Face`].
pub fn card(card: &Card, condition: Condition) -> Map<String, Value> {
    match json!(Face::new(card, condition)) {
        Value::Object(fields) => fields,
        _ => unreachable!("a face is an object"),
    }
}
