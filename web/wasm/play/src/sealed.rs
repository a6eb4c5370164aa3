//! What would spoil a sealed deck.

use crate::{
    Result,
    cards::{Held, collection},
};
use chimera_play::{
    json::DeckText,
    sealed::{self, Contest},
};
use chimera_rules::{
    Deck,
    protocol::{CardId, DuelId},
};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// What the player is about to do: part with cards, accept a duel or a match or fight a challenge
/// with a deck, reveal a duel, or seal a deck.
#[serde_as]
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Part(Vec<CardId>),
    Fight(
        #[serde_as(as = "DeckText")]
        #[tsify(type = "string")]
        Deck<CardId>,
    ),
    Reveal(DuelId),
    Seal(
        #[serde_as(as = "DeckText")]
        #[tsify(type = "string")]
        Deck<CardId>,
    ),
}

/// A deck that has yet to be revealed. `duel` is null while its opening is on its way.
#[serde_as]
#[derive(Deserialize, Tsify)]
pub struct Sealed {
    #[tsify(type = "DuelId | null")]
    duel: Option<DuelId>,
    /// Whether `duel` is a match's id.
    #[serde(default)]
    #[tsify(optional)]
    is_match: bool,
    #[serde_as(as = "DeckText")]
    #[tsify(type = "string")]
    deck: Deck<CardId>,
}

/// `cards` are the player's. Those that the step does not touch may be left out.
#[derive(Deserialize, Tsify)]
pub struct Plan {
    step: Step,
    sealed: Vec<Sealed>,
    cards: Vec<Held>,
}

#[derive(Serialize, Tsify)]
pub struct Warnings {
    risks: Vec<Risk>,
    /// What to say after them, if any spoils a deck.
    #[tsify(type = "string | null")]
    penalty: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Risk {
    cards: Vec<CardId>,
    /// Whether it could make a sealed deck illegal. If not, it only gives part of one away.
    spoils: bool,
    message: String,
}

/// What to tell the player before a step.
#[wasm_bindgen]
pub fn warnings(plan: Ts<Plan>) -> Result<Ts<Warnings>> {
    let Plan { step, sealed, cards } = plan.to_rust()?;
    let step = match &step {
        Step::Part(cards) => sealed::Step::Part(cards),
        Step::Fight(deck) => sealed::Step::Fight(deck),
        Step::Reveal(duel) => sealed::Step::Reveal(Contest::Duel, *duel),
        Step::Seal(deck) => sealed::Step::Seal(deck),
    };
    let typed = |Sealed { duel: id, is_match, deck }| sealed::Sealed {
        contest: if is_match { Contest::Match } else { Contest::Duel },
        id,
        deck,
    };
    let decks: Vec<_> = sealed.into_iter().map(typed).collect();
    let risks: Vec<_> = sealed::risks(step, &decks, &collection(&cards))
        .into_iter()
        .map(|sealed::Risk { cards, spoils, message, .. }| Risk { cards, spoils, message })
        .collect();
    let penalty = risks.iter().any(|risk| risk.spoils).then(|| sealed::PENALTY.into());
    Ok(Warnings { risks, penalty }.into_ts()?)
}
