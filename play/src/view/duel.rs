//! The JSON of the contract's record of a duel.

use crate::{ids, json::Money};
use chimera_rules::{
    Outcome, Seed, Set, Side,
    elemental::Tier,
    protocol::{Address, Duel, DuelId, DuelStage, DuelStatus, RequestId},
};
use serde::Serialize;
use utoipa::ToSchema;

/// Side 0 is the opener, and side 1 the accepter.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DuelSummary {
    pub id: u32,
    pub set: Set,
    pub status: DuelStatus,
    pub opener: Address,
    #[schema(required)]
    pub accepter: Option<Address>,
    /// The only account that may accept.
    #[schema(required)]
    pub opponent: Option<Address>,
    pub stake: Money,
    #[schema(required)]
    pub tier_cap: Option<Tier>,
    /// The last second to accept or, once accepted, to reveal.
    pub deadline: u64,
    /// Each side's deck, or null until that side has shown it.
    #[schema(min_items = 2, max_items = 2)]
    pub decks: [Option<String>; 2],
    /// The winning side, which is 1 after a forfeit. Null for a draw, and until the end.
    #[schema(required)]
    pub winner: Option<Side>,
    #[schema(required)]
    pub winner_address: Option<Address>,
}

impl DuelSummary {
    pub fn new(id: DuelId, duel: &Duel) -> Self {
        let winner = match duel.stage {
            DuelStage::Fought { outcome, .. } => outcome.winner,
            DuelStage::Forfeited => Some(Side::Second),
            _ => None,
        };
        let players = [Some(duel.opener), duel.accepter];
        let known =
            duel.lineups.each_ref().map(|lineup| Some(lineup).filter(|deck| !deck.0.is_empty()));
        Self {
            id,
            set: duel.terms.set,
            status: duel.stage.status(),
            opener: duel.opener,
            accepter: duel.accepter,
            opponent: duel.terms.opponent,
            stake: Money(duel.terms.stake),
            tier_cap: duel.terms.tier_cap,
            deadline: duel.deadline,
            decks: known.map(|lineup| lineup.map(|lineup| ids(lineup).to_string())),
            winner,
            winner_address: winner.and_then(|side| players[side.index()]),
        }
    }

    /// Whether the deadline has passed at `now`, after which the duel can only be closed.
    pub fn is_overdue(&self, now: u64) -> bool {
        self.status.awaits_player() && now > self.deadline
    }
}

/// A summary, plus the fields that only a revealed or a fought duel has. At other stages those
/// fields are left out.
#[derive(Clone, Debug, Serialize)]
pub struct DuelRecord {
    #[serde(flatten)]
    summary: DuelSummary,
    #[serde(flatten)]
    stage: Option<StageFields>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum StageFields {
    Revealed { request: RequestId },
    Fought { seed: Seed, turns: u16, hp_left: [u32; 2], fame: u32 },
}

impl DuelRecord {
    pub fn new(id: DuelId, duel: &Duel) -> Self {
        let stage = match duel.stage {
            DuelStage::Revealed { request } => Some(StageFields::Revealed { request }),
            DuelStage::Fought { seed, outcome: Outcome { turns, hp_left, fame, .. } } => {
                Some(StageFields::Fought { seed, turns, hp_left, fame })
            }
            _ => None,
        };
        Self { summary: DuelSummary::new(id, duel), stage }
    }
}
