//! Cards as pages pass them in.

use chimera_play::{
    Collection,
    json::{Encoded, Money},
};
use chimera_rules::protocol::Entrant;
use serde::Deserialize;
use serde_with::serde_as;
use tsify::Tsify;

/// Any of the API's cards will do. Only these fields are read.
#[serde_as]
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Held {
    #[serde_as(as = "Encoded")]
    #[tsify(type = "string")]
    pub encoded: Entrant,
    #[tsify(optional, type = "string | null")]
    price: Option<Money>,
}

pub fn collection(cards: &[Held]) -> Collection {
    let mut collection = Collection::default();
    for card in cards {
        collection.add(card.encoded, card.price.is_some());
    }
    collection
}
