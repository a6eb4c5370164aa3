//! Deck text, and whether a deck may be played.

use crate::{
    Result,
    cards::{Held, collection},
};
use chimera_play::{MightCap, json::DeckText};
use chimera_rules::{
    Deck, DeckLimits, Set, Sha2, Slot, Tactic,
    elemental::Tier,
    ladder,
    protocol::{CardId, Lineup},
};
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

/// A fight's rules for decks. A match's set is `natomon`.
#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
pub struct Terms {
    set: Set,
    #[tsify(optional, type = "Tier | null")]
    tier_cap: Option<Tier>,
    #[tsify(optional, type = "number | null")]
    might_cap: Option<u32>,
    /// How many Elementals the other side has brought.
    #[tsify(optional, type = "number | null")]
    squad: Option<u8>,
}

impl From<Terms> for DeckLimits {
    fn from(Terms { set, tier_cap, might_cap, squad }: Terms) -> Self {
        Self { set, tier_cap, might_cap, squad }
    }
}

/// The terms of a set's ladder, or `undefined` if the set has none.
#[wasm_bindgen(js_name = ladderTerms)]
pub fn ladder_terms(set: &str) -> Result<Option<Ts<Terms>>> {
    let Ok(DeckLimits { set, tier_cap, might_cap, squad }) = ladder::limits(set.parse()?) else {
        return Ok(None);
    };
    Ok(Some(Terms { set, tier_cap, might_cap, squad }.into_ts()?))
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

impl Draft {
    pub fn lineup(&self) -> std::result::Result<Lineup, chimera_play::Fault> {
        collection(&self.cards).lineup(&self.deck, self.terms.into())
    }
}

/// Why a deck can't be played.
#[derive(Serialize, Tsify)]
pub struct Fault {
    /// The cards at fault.
    cards: Vec<CardId>,
    /// The cause, and what to do.
    message: String,
}

/// Why the deck can't be played, or `undefined` if it is legal.
#[wasm_bindgen(js_name = checkDeck)]
pub fn check_deck(draft: Ts<Draft>) -> Result<Option<Ts<Fault>>> {
    let Err(fault) = draft.to_rust()?.lineup() else { return Ok(None) };
    Ok(Some(Fault { message: fault.to_string(), cards: fault.cards }.into_ts()?))
}

/// The deck's might, even if that is above the cap. A Gabimon has none, nor has a deck that could
/// play in no fight.
#[wasm_bindgen(js_name = deckMight)]
pub fn deck_might(draft: Ts<Draft>) -> Result<Option<u32>> {
    let Draft { deck, cards, terms } = draft.to_rust()?;
    let lineup = collection(&cards).lineup(&deck, DeckLimits::of(terms.set));
    Ok(lineup.ok().and_then(|lineup| lineup.might::<Sha2>()))
}

/// A typed cap on might, or `undefined` for `none`.
#[wasm_bindgen(js_name = parseMightCap)]
pub fn parse_might_cap(text: &str) -> Result<Option<u32>> {
    Ok(text.parse::<MightCap>()?.0)
}

/// Throws if offering this deck would give the stake away.
#[wasm_bindgen(js_name = checkStake)]
pub fn check_stake(draft: Ts<Draft>, stake: &str, opponent: Option<String>) -> Result<()> {
    let Draft { deck, terms, .. } = draft.to_rust()?;
    let opponent = opponent.map(|address| address.parse()).transpose()?;
    Ok(chimera_play::check_stake(terms.set, deck.0.len(), stake.parse()?, opponent)?)
}
