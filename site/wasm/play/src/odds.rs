//! Odds and suggestions. They take long enough that pages call them in a worker.

use crate::{
    Result,
    cards::{Held, collection},
    decks::{Draft, Terms},
};
use chimera_play::{
    Estimate, Played, RECENT_DUELS, Rival, Rivals, ids, json::DeckText, ladder::Seated,
};
use chimera_rules::{
    Deck, DeckLimits, Slot, Tactic,
    protocol::{Address, CardId, DuelId, Lineup},
};
use codec::{DecodeAll, Encode};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use tsify::{Ts, Tsify};
use wasm_bindgen::{JsError, prelude::wasm_bindgen};

/// The rivals that the player asked for, which tells the page what to fetch.
#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Against {
    Random,
    /// The decks of the set's latest `duels` fought duels.
    Recent {
        duels: usize,
    },
    /// The seats of the set's ladder.
    Ladder,
    Deck {
        deck: String,
        cards: Vec<CardId>,
    },
    Account {
        address: Address,
    },
}

/// Reads `random`, `recent`, `ladder`, a deck or an address.
#[wasm_bindgen(js_name = parseAgainst)]
pub fn parse_against(text: &str) -> Result<Ts<Against>> {
    use chimera_play::Against::*;
    let against = match text.parse().map_err(|error: String| JsError::new(&error))? {
        Recent => Against::Recent { duels: RECENT_DUELS },
        Deck(deck) => {
            Against::Deck { deck: deck.to_string(), cards: deck.cards().copied().collect() }
        }
        Account(address) => Against::Account { address },
        Ladder => Against::Ladder,
        Random => Against::Random,
    };
    Ok(against.into_ts()?)
}

/// What the page has fetched for an `Against`, or the deck of the offer that it shows.
#[serde_as]
#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Opposition {
    Random,
    /// The decks of `player` are left out.
    Recent {
        duels: Vec<Fought>,
        player: Address,
    },
    Deck {
        #[serde_as(as = "DeckText")]
        #[tsify(type = "string")]
        deck: Deck<CardId>,
        cards: Vec<Held>,
    },
    Account {
        cards: Vec<Held>,
    },
    Offer {
        lineup: Vec<HeldSlot>,
    },
    /// The seats are newest first, and `player` is the entrant.
    Ladder {
        seats: Vec<HeldSeat>,
        player: Address,
    },
}

/// An item of `/v1/ladder` has this shape.
#[derive(Deserialize, Tsify)]
pub struct HeldSeat {
    id: u32,
    account: Address,
    lineup: Vec<HeldSlot>,
}

/// A fought duel. An answer of `/v1/duels/{id}` has this shape.
#[derive(Deserialize, Tsify)]
pub struct Fought {
    id: DuelId,
    opener: Address,
    #[tsify(type = "Address | null")]
    accepter: Option<Address>,
    #[tsify(type = "HeldSlot[][]")]
    lineups: [Vec<HeldSlot>; 2],
}

#[derive(Deserialize, Tsify)]
pub struct HeldSlot {
    card: Held,
    items: Vec<Held>,
    tactic: Tactic,
}

fn lineup(slots: Vec<HeldSlot>) -> Lineup {
    let slots = slots.into_iter().map(|HeldSlot { card, items, tactic }| Slot {
        card: card.encoded,
        items: items.iter().map(|item| item.encoded).collect(),
        tactic,
    });
    Deck(slots.collect())
}

/// The rivals to pass to `estimate` and `suggest`, or nothing if none could be met under `terms`.
/// It throws if a named deck is illegal.
#[wasm_bindgen(js_name = findRivals)]
pub fn find_rivals(opposition: Ts<Opposition>, terms: Ts<Terms>) -> Result<Option<Vec<u8>>> {
    let limits = DeckLimits::from(terms.to_rust()?);
    let rivals = match opposition.to_rust()? {
        Opposition::Random => Rivals::Random,
        Opposition::Recent { duels, player } => {
            let played = |Fought { id, opener, accepter, lineups }| Played {
                id,
                players: [Some(opener), accepter],
                lineups: lineups.map(lineup),
            };
            Rivals::met_in(duels.into_iter().map(played), Some(player), limits)
        }
        Opposition::Deck { deck, cards } => Rivals::one(&deck, &collection(&cards), limits)?,
        Opposition::Account { cards } => Rivals::likely_from(&collection(&cards), limits),
        Opposition::Offer { lineup: slots } => {
            Rivals::Decks(vec![Rival { played: None, lineup: lineup(slots) }])
        }
        Opposition::Ladder { seats, player } => {
            let seated = |HeldSeat { id, account, lineup: slots }| Seated {
                id,
                account,
                lineup: lineup(slots),
            };
            Rivals::on_ladder(seats.into_iter().map(seated).collect(), player)
        }
    };
    Ok((!rivals.is_empty()).then(|| rivals.encode()))
}

fn decoded(mut rivals: &[u8]) -> Result<Rivals> {
    Rivals::decode_all(&mut rivals).map_err(|_| JsError::new("Those are not rivals."))
}

#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct Odds(Estimate);

/// A deck's odds against these rivals. Throws if the deck is illegal.
#[wasm_bindgen]
pub fn estimate(draft: Ts<Draft>, rivals: &[u8]) -> Result<Option<Ts<Odds>>> {
    let draft = draft.to_rust()?;
    let estimate = chimera_play::estimate(&draft.lineup()?, &decoded(rivals)?, draft.terms.into());
    Ok(estimate.map(|estimate| Odds(estimate).into_ts()).transpose()?)
}

/// The percentage of duels that a Gabimon wins against accepters who pick their answer to it.
/// `undefined` for the other sets. Throws if the deck is illegal.
#[wasm_bindgen(js_name = oddsAgainstCounter)]
pub fn odds_against_counter(draft: Ts<Draft>) -> Result<Option<u32>> {
    Ok(chimera_play::odds_against_counter(&draft.to_rust()?.lineup()?))
}

#[derive(Deserialize, Tsify)]
#[serde(transparent)]
pub struct Cards(Vec<Held>);

/// The deck that does best against these rivals. If there is none, it throws what to do about that.
#[wasm_bindgen]
pub fn suggest(cards: Ts<Cards>, rivals: &[u8], terms: Ts<Terms>) -> Result<String> {
    let (cards, limits) = (collection(&cards.to_rust()?.0), terms.to_rust()?.into());
    Ok(ids(&chimera_play::suggest(&cards, &decoded(rivals)?, limits)?).to_string())
}
