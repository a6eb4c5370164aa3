//! Cards as pages pass them in.

use chimera_play::{
    Collection,
    json::{Encoded, Money},
};
use chimera_rules::protocol::Entrant;
use serde::Deserialize;
use serde_with::serde_as;
use tsify::Tsify;

/// The fields that are read from a card. Any card from the API has this shape.
#[serde_as]
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Held {
    #[serde_as(as = "Encoded")]
    #[tsify(type = "string")]
    pub encoded: Entrant,
    #[tsify(optional, type = "string | null")]
    price: Option<Money>,
    /// How many pending fights the item is in, which `encoded` does not count yet.
    #[serde(default)]
    #[tsify(optional)]
    fights_under_way: u8,
}

pub fn collection(cards: &[Held]) -> Collection {
    let mut collection = Collection::default();
    for card in cards {
        let mut entrant = card.encoded;
        for _ in 0..card.fights_under_way {
            entrant.condition = entrant.condition.worn(&entrant.card);
        }
        collection.add(entrant, card.price.is_some());
    }
    collection
}
