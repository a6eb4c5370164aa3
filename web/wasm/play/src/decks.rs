//! Deck text, and whether a deck may be played.

use crate::{
    Result,
    cards::{Held, collection},
};
use chimera_play::{DeckRules, json::DeckText};
use chimera_rules::{Deck, Set, Sha2, Slot, Tactic, elemental::Tier, natomon, protocol::CardId};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// A deck's fighters, in order.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Places(Vec<Place>);

#[derive(Deserialize, Serialize, Tsify)]
pub struct Place {
    card: CardId,
    items: Vec<CardId>,
    tactic: Tactic,
}

/// Reads `MONSTER+ITEM:TACTIC,MONSTER`. It does not check that the deck is legal.
#[wasm_bindgen(js_name = readDeck)]
pub fn read_deck(text: &str) -> Result<Ts<Places>> {
    let Deck(slots) = text.parse()?;
    let places =
        slots.into_iter().map(|Slot { card, items, tactic }| Place { card, items, tactic });
    Ok(Places(places.collect()).into_ts()?)
}

/// The inverse of `readDeck`.
#[wasm_bindgen(js_name = writeDeck)]
pub fn write_deck(places: Ts<Places>) -> Result<String> {
    let places = places.to_rust()?.0.into_iter();
    let slots = places.map(|Place { card, items, tactic }| Slot { card, items, tactic });
    Ok(Deck(slots.collect()).to_string())
}

/// A fight's rules for decks. A duel from the API has this shape. A match's set is `natomon`.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Terms {
    set: Set,
    #[tsify(optional, type = "Tier | null")]
    tier_cap: Option<Tier>,
    #[tsify(optional, type = "number | null")]
    fame_cap: Option<u32>,
}

impl From<Terms> for DeckRules {
    fn from(terms: Terms) -> Self {
        Self::new(terms.set, terms.tier_cap).with_fame_cap(terms.fame_cap)
    }
}

/// A deck, and its player's cards. Cards that are not in the deck may be left out.
#[serde_as]
#[derive(Deserialize, Tsify)]
pub struct Draft {
    #[serde_as(as = "DeckText")]
    #[tsify(type = "string")]
    pub deck: Deck<CardId>,
    pub cards: Vec<Held>,
    pub terms: Terms,
}

/// Why a deck can't be played.
#[derive(Serialize, Tsify)]
pub struct Fault {
    /// The cards at fault.
    cards: Vec<CardId>,
    /// The cause, and what to do.
    message: String,
    /// The message for a deck that is already sealed, and so can't be changed.
    at_reveal: String,
    /// Whether the same deck could yet become legal.
    curable: bool,
}

/// A Natomon deck's fame, as a match's cap counts it. Cards that are not among `cards` count for nothing.
#[wasm_bindgen(js_name = deckFame)]
pub fn deck_fame(draft: Ts<Draft>) -> Result<u32> {
    let Draft { deck, cards, .. } = draft.to_rust()?;
    let own = collection(&cards);
    let fame = |&card| natomon::deck_fame::<Sha2, _>(&Deck::single(card));
    Ok(deck.cards().filter_map(|&id| own.card(id)).map(fame).sum())
}

/// Why the deck can't be played, or `undefined` if it is legal.
#[wasm_bindgen(js_name = checkDeck)]
pub fn check_deck(draft: Ts<Draft>) -> Result<Option<Ts<Fault>>> {
    let Draft { deck, cards, terms } = draft.to_rust()?;
    let Err(fault) = collection(&cards).lineup(&deck, terms.into()) else { return Ok(None) };
    let (message, at_reveal, curable) = (fault.to_string(), fault.at_reveal(), fault.is_curable());
    Ok(Some(Fault { cards: fault.cards, message, at_reveal, curable }.into_ts()?))
}
