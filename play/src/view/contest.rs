//! The JSON of the contract's record of a duel or a match.

use super::{MoveView, Replay, Slot, battle::moves, slots};
use crate::{
    Contest, Fight, ids,
    json::{Money, to_hex},
};
use chimera_rules::{
    Set, Sha2, Side,
    elemental::Tier,
    protocol::{Address, ContestStatus, Kind, Settings},
    transcript::Transcript,
};
use serde::Serialize;
use utoipa::ToSchema;

/// A duel or a match. In each pair, the opener comes first and the accepter second.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ContestSummary {
    pub kind: Kind,
    pub id: u32,
    pub set: Set,
    pub status: ContestStatus,
    pub opener: Address,
    #[schema(required)]
    pub accepter: Option<Address>,
    /// The only account that may accept.
    #[schema(required)]
    pub opponent: Option<Address>,
    pub stake: Money,
    #[schema(required)]
    pub tier_cap: Option<Tier>,
    /// The most might that either deck may have.
    #[schema(required)]
    pub might_cap: Option<u32>,
    /// The hash by which an accepter names this offer. Null in an older game.
    #[schema(required)]
    pub offer: Option<String>,
    /// Each side's deck as it was listed, or null until that side has shown one.
    #[schema(min_items = 2, max_items = 2)]
    pub decks: [Option<String>; 2],
    /// Each deck's might. Null for Gabimon, and until the deck is known.
    #[schema(min_items = 2, max_items = 2)]
    pub might: [Option<u32>; 2],
    /// The last second to accept, or of a match's running clock. Null for a match that has neither.
    #[schema(required)]
    pub deadline: Option<u64>,
    /// The winning side. Null for a draw, for a refund, and until the end.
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

    /// The seconds that a hurried side of a match has to move. Null for a duel.
    #[schema(required)]
    pub window: Option<u32>,
    /// The address of the key that signs each side's moves in a match.
    #[schema(min_items = 2, max_items = 2)]
    pub keys: [Option<Address>; 2],
    /// The side that a match's clock runs against, or ran out against.
    #[schema(required)]
    pub late_side: Option<Side>,
    /// During a match's last call, the block from which a close ends it.
    #[schema(required)]
    pub last_call_ends: Option<u32>,
    /// The number of messages in the longest transcript that the contract has been sent.
    pub length: u16,

    /// Only in an older game: what the opener published in place of their deck.
    #[schema(required)]
    pub commitment: Option<String>,
    /// Only in an older game: the most fame that each deck of a match may have.
    #[schema(required)]
    pub fame_cap: Option<u32>,
}

impl ContestSummary {
    pub fn new(contest: &Contest, settings: &Settings) -> Self {
        let (terms, lineups) = (contest.terms, Side::BOTH.map(|side| contest.lineup(side)));
        let is_duel = contest.id.kind == Kind::Duel;
        Self {
            kind: contest.id.kind,
            id: contest.id.number,
            set: terms.set,
            status: contest.status(),
            opener: contest.opener.account,
            accepter: contest.account(Side::Second),
            opponent: terms.opponent,
            stake: Money(terms.stake),
            tier_cap: terms.tier_cap,
            might_cap: terms.might_cap,
            offer: contest.offer_hash().map(|hash| to_hex(&hash)),
            decks: lineups.map(|lineup| Some(ids(lineup?).to_string())),
            might: lineups.map(|lineup| lineup?.might::<Sha2>()),
            deadline: contest.deadline().or(is_duel.then_some(contest.expires)),
            winner: contest.winner(),
            winner_address: contest.winner().and_then(|side| contest.account(side)),
            fame: contest.outcome().map_or(0, |outcome| outcome.fame),
            payouts: contest.payouts(settings).map(Money),
            window: terms.window(),
            keys: Side::BOTH.map(|side| contest.key(side)),
            late_side: contest.late_side(),
            last_call_ends: contest.last_call_ends(),
            length: contest.recorded().length,
            commitment: contest.seal.map(|seal| to_hex(&seal.commitment)),
            fame_cap: contest.seal.and_then(|seal| seal.fame_cap),
        }
    }
}

/// What the chain knows of a contest's fight.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ContestFight {
    /// Each side's cards as they entered the contest, or an empty list until that side has shown
    /// them. Once a duel is fought, they are in the order in which they fought.
    #[schema(min_items = 2, max_items = 2)]
    pub lineups: [Vec<Slot>; 2],
    /// The steps of a match's recorded transcript. A duel has none.
    pub moves: Vec<MoveView>,
    /// Null until the fight is over.
    #[schema(required)]
    pub replay: Option<Replay>,
}

impl ContestFight {
    /// `transcript` is the one that a match has recorded, and a duel ignores it.
    pub fn new(contract: Address, contest: &Contest, transcript: &Transcript) -> Self {
        if let Some((seed, lineups)) = contest.as_fought() {
            let replay = Some(Replay::of_duel(lineups.each_ref(), seed));
            return Self { lineups: lineups.each_ref().map(slots), moves: Vec::new(), replay };
        }
        let known = contest.lineups().zip(contest.verifier(contract));
        let fight = known.map(|(decks, verifier)| Fight::of(decks, &verifier.context, transcript));
        Self {
            lineups: Side::BOTH.map(|side| contest.lineup(side).map(slots).unwrap_or_default()),
            moves: fight.as_ref().map(moves).unwrap_or_default(),
            replay: fight.as_ref().and_then(Replay::of_fight),
        }
    }
}
