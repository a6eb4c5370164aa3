//! The JSON of the contract's record of a match.

use super::{MoveView, Replay, Slot, battle::moves, slots};
use crate::{
    Fight, ids,
    json::{Money, to_hex},
};
use chimera_rules::{
    Side,
    protocol::{Address, Match, MatchId, MatchStatus, Settings},
    transcript::{Native, Transcript},
};
use serde::Serialize;
use utoipa::ToSchema;

/// Side 0 is the opener, and side 1 the accepter.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MatchSummary {
    pub id: u32,
    pub status: MatchStatus,
    pub opener: Address,
    #[schema(required)]
    pub accepter: Option<Address>,
    /// The only account that may accept.
    #[schema(required)]
    pub opponent: Option<Address>,
    pub stake: Money,
    #[schema(required)]
    pub fame_cap: Option<u32>,
    /// The seconds that the opener has to reveal, and that a hurried side has to move.
    pub window: u32,
    pub commitment: String,
    /// The address of the key that signs each side's moves.
    #[schema(min_items = 2, max_items = 2)]
    pub keys: [Option<Address>; 2],
    /// The last second to accept, to reveal or to move. Null while no clock runs.
    #[schema(required)]
    pub deadline: Option<u64>,
    /// The side that will forfeit at the deadline, or that has forfeited.
    #[schema(required)]
    pub late_side: Option<Side>,
    /// The number of messages in the longest transcript that the contract has been sent.
    pub length: u16,
    /// Each side's deck, or null until that side has shown it.
    #[schema(min_items = 2, max_items = 2)]
    pub decks: [Option<String>; 2],
    /// The winning side. Null for a draw, and until the end.
    #[schema(required)]
    pub winner: Option<Side>,
    #[schema(required)]
    pub winner_address: Option<Address>,
    /// The fame that the winner earned.
    pub fame: u32,
    /// What each side was credited at the end, including any of its own stake and bond that came
    /// back.
    #[schema(min_items = 2, max_items = 2)]
    pub payouts: [Money; 2],
}

impl MatchSummary {
    pub fn new(id: MatchId, record: &Match, settings: &Settings) -> Self {
        let terms = &record.terms;
        Self {
            id,
            status: record.status(),
            opener: record.opener,
            accepter: record.player(Side::Second),
            opponent: terms.opponent,
            stake: Money(terms.stake),
            fame_cap: terms.fame_cap,
            window: terms.window,
            commitment: to_hex(&terms.commitment),
            keys: Side::BOTH.map(|side| record.key(side)),
            deadline: record.deadline().map(|deadline| deadline.time),
            late_side: record.late_side(),
            length: record.recorded().length,
            decks: Side::BOTH.map(|side| record.lineup(side).map(|lineup| ids(lineup).to_string())),
            winner: record.winner(),
            winner_address: record.winner().and_then(|side| record.player(side)),
            fame: record.outcome().map_or(0, |outcome| outcome.fame),
            payouts: record.payouts(settings).map(Money),
        }
    }
}

/// What the chain knows of a match's fight.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MatchFight {
    /// Each side's cards as they entered the match, or an empty list until that side has shown
    /// them.
    #[schema(min_items = 2, max_items = 2)]
    pub lineups: [Vec<Slot>; 2],
    /// The steps of the recorded transcript.
    pub moves: Vec<MoveView>,
    /// Null unless the match was settled.
    #[schema(required)]
    pub replay: Option<Replay>,
}

impl MatchFight {
    /// `transcript` must be the one that [`Match::recorded`] points to.
    pub fn new(contract: Address, id: MatchId, record: &Match, transcript: &Transcript) -> Self {
        let known = record.lineups().zip(record.verifier::<Native>(contract, id));
        let fight = known.map(|(decks, verifier)| Fight::of(decks, &verifier.context, transcript));
        Self {
            lineups: Side::BOTH.map(|side| record.lineup(side).map(slots).unwrap_or_default()),
            moves: fight.as_ref().map(moves).unwrap_or_default(),
            replay: fight.as_ref().and_then(Replay::of_fight),
        }
    }
}
