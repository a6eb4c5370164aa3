//! A contest's record and events. A contest is a duel or a match, and the contract and the indexer
//! change its record only by its events.

use super::{Address, Amount, Lineup, RequestId, Time};
use crate::{Outcome, Seed, Set, Side, elemental::Tier, transcript::Proof};
use codec::{Decode, Encode};
use core::fmt;
use scale_info::TypeInfo;

named_enum! {
    /// Decks and dice decide a duel. In a match, the players choose at each step.
    Kind { Duel = "duel", Match = "match" }
}

/// Duels and matches each count from 1.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, Hash, Ord, PartialEq, PartialOrd, TypeInfo)]
pub struct ContestId {
    pub kind: Kind,
    pub number: u32,
}

impl Kind {
    pub const fn id(self, number: u32) -> ContestId {
        ContestId { kind: self, number }
    }
}

impl fmt::Display for ContestId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.number)
    }
}

/// What an opener offers, besides their deck.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Terms {
    /// The set that both decks come from.
    pub set: Set,
    /// What each side puts up.
    pub stake: Amount,
    /// The only account that may accept, if any.
    pub opponent: Option<Address>,
    /// The highest tier that either side may play. Only for Elementals.
    pub tier_cap: Option<Tier>,
    /// The most might that either deck may have. Not for Gabimon.
    pub might_cap: Option<u32>,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Mode {
    Duel,
    Match {
        /// The Ethereum address of the key that signs the opener's moves.
        key: Address,
        /// The seconds that a hurried side has to move.
        window: u32,
    },
}

impl Terms {
    pub const fn kind(&self) -> Kind {
        match self.mode {
            Mode::Duel => Kind::Duel,
            Mode::Match { .. } => Kind::Match,
        }
    }

    /// In seconds. `None` for a duel.
    pub const fn window(&self) -> Option<u32> {
        match self.mode {
            Mode::Duel => None,
            Mode::Match { window, .. } => Some(window),
        }
    }
}

/// One side of a contest.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Player {
    pub account: Address,
    /// The deck in its listed order, as its cards were when the player joined.
    pub lineup: Lineup,
}

/// The contract keeps a record after the end, so that a player needs no indexer to replay the fight.
///
/// A fought duel of six fused Elementals with every term set fills a stored value's 416 bytes, so
/// a duel's record has no room for another field.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct ContestRecord {
    pub terms: Terms,
    /// Side 0.
    pub opener: Player,
    /// Side 1.
    pub accepter: Option<Player>,
    /// The last second to accept.
    pub expires: Time,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Stage {
    Open,
    /// Nobody accepted in time.
    Expired,
    /// An accepted duel waits for its dice.
    Queued {
        request: RequestId,
    },
    Fought {
        seed: Seed,
        outcome: Outcome,
    },
    /// The duel's dice never came, and its request was refunded.
    Voided,
    /// An accepted match. `key` signs the accepter's moves.
    Paired {
        key: Address,
        recorded: Recorded,
        play: Play,
    },
}

/// Where to find the longest transcript that the contract has been sent. The transcript itself is
/// too long to store.
#[derive(Clone, Copy, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Recorded {
    /// The transcript's number of messages.
    pub length: u16,
    /// The block whose `Advanced` event carries the transcript, or 0 before the first advance.
    pub block: u32,
}

/// How an accepted match stands. A clock runs against the side that must send the next message.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Play {
    /// No clock runs.
    Free,
    /// After the second `due`, a close starts the last call.
    Hurried {
        due: Time,
    },
    /// From block `ends`, a close ends the match.
    LastCall {
        due: Time,
        ends: u32,
    },
    Settled {
        outcome: Outcome,
    },
    /// The match was closed after its last call.
    TimedOut,
}

named_enum! {
    /// A contest's `status` in JSON, in filters and in the index. Only an older game has a duel that
    /// is `revealed` or `forfeited`, or a match that is `accepted`.
    ContestStatus {
        Open = "open", Accepted = "accepted", Playing = "playing", Settled = "settled",
        Expired = "expired", Forfeited = "forfeited", Revealed = "revealed", Fought = "fought",
        Voided = "voided",
    }
}

impl ContestStatus {
    /// The statuses that a contest of this kind can have, in the order in which it may reach them.
    pub const fn all_of(kind: Kind) -> &'static [Self] {
        use ContestStatus::*;
        match kind {
            Kind::Duel => &[Open, Accepted, Revealed, Fought, Expired, Forfeited, Voided],
            Kind::Match => &[Open, Accepted, Playing, Settled, Expired, Forfeited],
        }
    }

    /// Whether the contest has been paid out.
    pub const fn has_ended(self) -> bool {
        !matches!(self, Self::Open | Self::Accepted | Self::Revealed | Self::Playing)
    }
}

/// A `Credited` follows an event that ends a contest, for each payout.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum ContestEvent {
    Opened {
        terms: Terms,
        opener: Player,
        expires: Time,
    },
    /// The contest can still be accepted until `expires`.
    Cancelled {
        expires: Time,
    },
    /// `stage` is `Queued` for a duel, whose `Requested` comes first, and `Paired` for a match.
    Accepted {
        accepter: Player,
        stage: Stage,
    },
    /// The duel's winner gains `outcome.fame`.
    Fought {
        request: RequestId,
        seed: Seed,
        outcome: Outcome,
    },
    Voided,
    /// A longer transcript was recorded, which clears any clock and last call.
    Advanced {
        proof: Proof,
    },
    Hurried {
        against: Side,
        due: Time,
    },
    /// From block `ends`, a close ends the match.
    LastCall {
        ends: u32,
    },
    /// Follows the `Advanced` that finished a match's fight. The winner gains `outcome.fame`.
    Settled {
        outcome: Outcome,
        settler: Address,
    },
    /// `forfeited_by` is `None` for a refund: nobody accepted, or the match never began.
    Closed {
        forfeited_by: Option<Side>,
    },
}

impl ContestRecord {
    /// The record that an `Opened` event with these fields creates.
    pub const fn opened(terms: Terms, opener: Player, expires: Time) -> Self {
        Self { terms, opener, accepter: None, expires, stage: Stage::Open }
    }

    /// Applies an event that was emitted in `block`. An event that is impossible at the current
    /// stage is ignored.
    pub fn apply(&mut self, event: &ContestEvent, block: u32) {
        use ContestEvent as Event;
        match (&mut self.stage, event) {
            (Stage::Open, Event::Cancelled { expires }) => self.expires = *expires,
            (Stage::Open, Event::Accepted { accepter, stage }) => {
                (self.accepter, self.stage) = (Some(accepter.clone()), *stage);
            }
            (Stage::Open, Event::Closed { .. }) => self.stage = Stage::Expired,
            (Stage::Queued { .. }, &Event::Fought { seed, outcome, .. }) => {
                self.stage = Stage::Fought { seed, outcome };
            }
            (Stage::Queued { .. }, Event::Voided) => self.stage = Stage::Voided,
            (Stage::Paired { recorded, play, .. }, event) => match (*play, event) {
                (_, Event::Advanced { proof }) => {
                    (*recorded, *play) = (Recorded { length: proof.length(), block }, Play::Free);
                }
                (_, &Event::Hurried { due, .. }) => *play = Play::Hurried { due },
                (Play::Hurried { due }, &Event::LastCall { ends }) => {
                    *play = Play::LastCall { due, ends };
                }
                (_, &Event::Settled { outcome, .. }) => *play = Play::Settled { outcome },
                (_, Event::Closed { .. }) => *play = Play::TimedOut,
                _ => {}
            },
            _ => {}
        }
    }

    /// `None` for side 1 until someone accepts.
    pub const fn player(&self, side: Side) -> Option<&Player> {
        match side {
            Side::First => Some(&self.opener),
            Side::Second => self.accepter.as_ref(),
        }
    }

    pub fn account(&self, side: Side) -> Option<Address> {
        Some(self.player(side)?.account)
    }

    /// Finds a player's side by account. A key can't identify a side, since a player can name the
    /// opponent's key as their own.
    pub fn side_of(&self, account: Address) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.account(side) == Some(account))
    }

    /// The address of the key that signs a side's moves in a match.
    pub const fn key(&self, side: Side) -> Option<Address> {
        match (side, self.terms.mode, self.stage) {
            (Side::First, Mode::Match { key, .. }, _)
            | (Side::Second, Mode::Match { .. }, Stage::Paired { key, .. }) => Some(key),
            _ => None,
        }
    }

    /// Both decks as they were listed, once the contest is accepted.
    pub fn lineups(&self) -> Option<[&Lineup; 2]> {
        Some([&self.opener.lineup, &self.accepter.as_ref()?.lineup])
    }

    /// All zeros until a match's first advance.
    pub fn recorded(&self) -> Recorded {
        match self.stage {
            Stage::Paired { recorded, .. } => recorded,
            _ => Recorded::default(),
        }
    }

    /// How the fight ended, if the contest was decided by one.
    pub const fn outcome(&self) -> Option<Outcome> {
        match self.stage {
            Stage::Fought { outcome, .. }
            | Stage::Paired { play: Play::Settled { outcome }, .. } => Some(outcome),
            _ => None,
        }
    }
}
