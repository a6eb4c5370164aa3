//! Cards as pages pass them in.

use chimera_play::{Collection, json::Encoded};
use chimera_rules::protocol::Entrant;
use serde::Deserialize;
use serde_with::serde_as;
use tsify::Tsify;

/// The field that is read from a card. Any card from the API has this shape.
#[serde_as]
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Held {
    #[serde_as(as = "Encoded")]
    #[tsify(type = "string")]
    pub encoded: Entrant,
}

pub fn collection(cards: &[Held]) -> Collection {
    cards.iter().map(|card| card.encoded).collect()
}
