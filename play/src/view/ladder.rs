//! The JSON of an entry to a ladder, and of its fight.

use super::{Replay, Slot, slots};
use crate::{Event, ids};
use chimera_rules::{
    Seed, Set, Sha2, Side, ladder,
    protocol::{Address, Defence, Lineup, Player},
};
use serde::Serialize;
use utoipa::ToSchema;

/// A settled entry. Its deck took a seat, whatever came of its fight.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LadderEntry {
    /// The request's id, which is also that of the seat and of the fight.
    pub id: u32,
    pub set: Set,
    pub entrant: Address,
    /// Null if there was no seat to meet.
    #[schema(required)]
    pub fight: Option<LadderFight>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LadderFight {
    #[serde(flatten)]
    pub summary: LadderSummary,
    /// Each side's cards, in the order in which they fought.
    #[schema(min_items = 2, max_items = 2)]
    pub lineups: [Vec<Slot>; 2],
    pub replay: Replay,
}

/// A fight on a ladder. In each pair, the entrant comes first and the rival second.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LadderSummary {
    /// The id of the entrant's request.
    pub id: u32,
    pub set: Set,
    pub entrant: Address,
    pub rival: Address,
    /// The id of the rival's seat.
    pub seat: u32,
    /// Each side's deck as it was listed.
    #[schema(min_items = 2, max_items = 2)]
    pub decks: [String; 2],
    #[schema(min_items = 2, max_items = 2)]
    pub might: [u32; 2],
    pub seed: Seed,
    /// Null for a draw.
    #[schema(required)]
    pub winner: Option<Side>,
}

/// The listed decks of the fight that `event` tells of.
fn decks(event: &Event) -> Option<[&Lineup; 2]> {
    let Event::LadderEntered { entrant, defence, .. } = event else { return None };
    Some([&entrant.lineup, &defence.as_ref()?.rival.lineup])
}

impl LadderEntry {
    /// `None` for any other event. `seed` is that of the entry's settlement.
    pub fn of(event: &Event, seed: Seed) -> Option<Self> {
        let Event::LadderEntered { request: id, set, entrant: Player { account, .. }, .. } = *event
        else {
            return None;
        };
        Some(Self { id, set, entrant: account, fight: LadderFight::of(event, seed) })
    }
}

impl LadderFight {
    pub fn of(event: &Event, seed: Seed) -> Option<Self> {
        let (summary, decks) = (LadderSummary::of(event, seed)?, decks(event)?);
        let lineups = ladder::as_fought::<Sha2, _>(decks, seed).each_ref().map(slots);
        let mut log = Vec::new();
        let outcome = ladder::fight::<Sha2, _>(decks, seed, &mut log);
        Some(Self { summary, lineups, replay: super::replay(&outcome, &log) })
    }
}

impl LadderSummary {
    pub fn of(event: &Event, seed: Seed) -> Option<Self> {
        let Event::LadderEntered { request, set, entrant, defence } = event else { return None };
        let (Defence { seat, rival, outcome }, decks) = (defence.as_ref()?, decks(event)?);
        Some(Self {
            id: *request,
            set: *set,
            entrant: entrant.account,
            rival: rival.account,
            seat: *seat,
            decks: decks.map(|deck| ids(deck).to_string()),
            might: decks.map(|deck| deck.might::<Sha2>().unwrap_or(0)),
            seed,
            winner: outcome.winner,
        })
    }
}
