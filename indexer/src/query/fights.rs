//! What duels and challenges share: lineups and replays.

use super::cards::Face;
use chimera_rules::{
    Outcome,
    log::Entry,
    protocol::{self, Lineup},
};
use serde::Serialize;
use serde_json::{Value, json};
use std::convert::Infallible;
use utoipa::ToSchema;

/// A card as it was when it entered the fight.
#[derive(Debug, Serialize, ToSchema)]
struct Entrant {
    id: u32,
    #[serde(flatten)]
    face: Face,
}

/// A fighter and what it holds.
#[derive(Debug, Serialize, ToSchema)]
pub struct Slot {
    card: Entrant,
    items: Vec<Entrant>,
    /// `first`, `second` or `best`.
    tactic: &'static str,
}

/// `winner`, `turns`, `hp_left`, `fame`, and `steps`: the fight's log, each entry with its `text`.
#[derive(Debug, Serialize, ToSchema)]
#[schema(value_type = Object)]
pub struct Replay(Value);

impl Replay {
    pub fn of(fight: impl FnOnce(&mut Vec<Entry>) -> Outcome) -> Self {
        let mut log = Vec::new();
        let outcome = fight(&mut log);
        Self(json!(chimera_art::describe::replay(&outcome, &log)))
    }
}

pub fn slots(lineup: &Lineup) -> Vec<Slot> {
    let entrant = |entrant: &protocol::Entrant| Entrant {
        id: entrant.id,
        face: Face::of(&entrant.card, entrant.condition),
    };
    let slots = lineup.0.iter().map(|slot| Slot {
        card: entrant(&slot.card),
        items: slot.items.iter().map(entrant).collect(),
        tactic: slot.tactic.name(),
    });
    slots.collect()
}

/// As `chimera duel` takes it.
pub fn deck_text(lineup: &Lineup) -> String {
    let Ok(deck) = lineup.try_map(|entrant| Ok::<_, Infallible>(entrant.id));
    deck.to_string()
}
