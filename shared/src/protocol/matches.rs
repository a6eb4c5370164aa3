//! A match's record and events. The contract and the indexer change a record only by its events.

use super::{Address, Amount, CardId, Lineup, Time};
use crate::{Outcome, Side, transcript::Proof};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// Matches have a sequence of their own, from 1.
pub type MatchId = u32;

/// The shortest [`MatchTerms::window`], in seconds.
pub const MIN_WINDOW: u32 = 2 * 60;
/// The window of a match whose opener names none, in seconds.
pub const DEFAULT_WINDOW: u32 = 5 * 60;
/// The longest window, in seconds.
pub const MAX_WINDOW: u32 = 7 * super::DAY;
/// The blocks that must pass, besides the window, before anyone forfeits. If the chain halts just
/// as a clock starts, the player can still answer when it resumes.
pub const DEADLINE_BLOCKS: u32 = 30;
/// The most records that one call of `matches` returns.
pub const MATCHES_PER_PAGE: u32 = 32;

/// The terms on which an opener offers a match.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct MatchTerms {
    /// See [`super::commitment`].
    pub commitment: [u8; 32],
    /// What each side puts up.
    pub stake: Amount,
    /// The only account that may accept, if any.
    pub opponent: Option<Address>,
    /// The Ethereum address of the key that signs the opener's moves.
    pub key: Address,
    /// The most fame that each deck's cards may have in all.
    pub fame_cap: Option<u32>,
    /// The seconds that the opener has to reveal, and that a hurried side has to move.
    pub window: u32,
}

/// Side 1 of a match.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Accepter {
    pub account: Address,
    /// The Ethereum address of the key that signs the accepter's moves.
    pub key: Address,
    pub lineup: Lineup,
}

/// A block's time and number. A deadline has passed only when both have.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Moment {
    pub time: Time,
    pub block: u32,
}

impl Moment {
    /// Whether `deadline` has passed at this moment.
    pub(super) const fn is_past(self, deadline: Self) -> bool {
        self.time > deadline.time && self.block > deadline.block
    }
}

/// A match's record, which the contract keeps after the end.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Match {
    /// Side 0.
    pub opener: Address,
    pub terms: MatchTerms,
    /// The highest card id when the match was opened. The opener may play no later card.
    pub newest_card: CardId,
    pub stage: MatchStage,
}

/// The steps of a match, each with what is known by then.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum MatchStage {
    /// `expires` is the last second to accept.
    Open { expires: Time },
    /// `due` is the opener's deadline to reveal.
    Accepted { accepter: Accepter, due: Moment },
    /// `lineup` is the opener's.
    Revealed { accepter: Accepter, lineup: Lineup, recorded: Recorded, play: Play },
    /// Nobody accepted in time.
    Expired,
    /// The opener did not reveal in time.
    Unrevealed { accepter: Accepter },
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

/// How a revealed match stands.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Play {
    /// No clock runs.
    Free,
    /// The side that must send the next message forfeits after `due`.
    Hurried {
        due: Moment,
    },
    Settled {
        outcome: Outcome,
    },
    /// The clock ran out.
    Forfeited,
}

named_enum! {
    /// A match's `status` in JSON, in filters and in the index.
    MatchStatus {
        Open = "open", Accepted = "accepted", Playing = "playing", Settled = "settled",
        Expired = "expired", Forfeited = "forfeited",
    }
}

impl MatchStatus {
    /// Whether the match has been paid out.
    pub const fn has_ended(self) -> bool {
        matches!(self, Self::Settled | Self::Expired | Self::Forfeited)
    }
}

#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum MatchEvent {
    Opened {
        opener: Address,
        terms: MatchTerms,
        newest_card: CardId,
        expires: Time,
    },
    /// The match can still be accepted until `expires`.
    Cancelled {
        expires: Time,
    },
    Accepted {
        accepter: Accepter,
        due: Moment,
    },
    Revealed {
        lineup: Lineup,
    },
    /// A longer transcript was recorded, which stops any clock.
    Advanced {
        proof: Proof,
    },
    Hurried {
        against: Side,
        due: Moment,
    },
    /// Follows the `Advanced` that finished the fight. The winner gains `outcome.fame`.
    Settled {
        outcome: Outcome,
        settler: Address,
    },
    /// `forfeited_by` is `None` if the match expired unaccepted.
    Closed {
        forfeited_by: Option<Side>,
    },
}

impl Match {
    /// The record that an `Opened` event creates. `None` for any other event.
    pub fn opened_by(event: &MatchEvent) -> Option<Self> {
        let &MatchEvent::Opened { opener, terms, newest_card, expires } = event else {
            return None;
        };
        Some(Self { opener, terms, newest_card, stage: MatchStage::Open { expires } })
    }

    /// Applies an event that was emitted in `block`. An event that is impossible at the current
    /// stage is ignored.
    pub fn apply(&mut self, event: &MatchEvent, block: u32) {
        use {MatchEvent as Event, MatchStage as Stage};
        match (&mut self.stage, event) {
            (Stage::Open { expires }, Event::Cancelled { expires: sooner }) => *expires = *sooner,
            (Stage::Open { .. }, Event::Accepted { accepter, due }) => {
                self.stage = Stage::Accepted { accepter: accepter.clone(), due: *due };
            }
            (Stage::Open { .. }, Event::Closed { .. }) => self.stage = Stage::Expired,
            (Stage::Accepted { accepter, .. }, Event::Revealed { lineup }) => {
                let (accepter, lineup, recorded) =
                    (accepter.clone(), lineup.clone(), Recorded::default());
                self.stage = Stage::Revealed { accepter, lineup, recorded, play: Play::Free };
            }
            (Stage::Accepted { accepter, .. }, Event::Closed { .. }) => {
                self.stage = Stage::Unrevealed { accepter: accepter.clone() };
            }
            (Stage::Revealed { recorded, play, .. }, Event::Advanced { proof }) => {
                (*recorded, *play) = (Recorded { length: proof.length(), block }, Play::Free);
            }
            (Stage::Revealed { play, .. }, &Event::Hurried { due, .. }) => {
                *play = Play::Hurried { due }
            }
            (Stage::Revealed { play, .. }, &Event::Settled { outcome, .. }) => {
                *play = Play::Settled { outcome };
            }
            (Stage::Revealed { play, .. }, Event::Closed { .. }) => *play = Play::Forfeited,
            _ => {}
        }
    }

    pub const fn status(&self) -> MatchStatus {
        match &self.stage {
            MatchStage::Open { .. } => MatchStatus::Open,
            MatchStage::Accepted { .. } => MatchStatus::Accepted,
            MatchStage::Revealed { play, .. } => match play {
                Play::Free | Play::Hurried { .. } => MatchStatus::Playing,
                Play::Settled { .. } => MatchStatus::Settled,
                Play::Forfeited => MatchStatus::Forfeited,
            },
            MatchStage::Expired => MatchStatus::Expired,
            MatchStage::Unrevealed { .. } => MatchStatus::Forfeited,
        }
    }

    pub(super) const fn accepter(&self) -> Option<&Accepter> {
        match &self.stage {
            MatchStage::Accepted { accepter, .. }
            | MatchStage::Revealed { accepter, .. }
            | MatchStage::Unrevealed { accepter } => Some(accepter),
            MatchStage::Open { .. } | MatchStage::Expired => None,
        }
    }

    /// A side's account. `None` for side 1 until someone accepts.
    pub fn player(&self, side: Side) -> Option<Address> {
        match side {
            Side::First => Some(self.opener),
            Side::Second => Some(self.accepter()?.account),
        }
    }

    /// Finds a player's side by account. A key can't identify a side, since a player can name the
    /// opponent's key as their own.
    pub fn side_of(&self, account: Address) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.player(side) == Some(account))
    }

    /// The address of the key that signs a side's moves. `None` for side 1 until someone accepts.
    pub fn key(&self, side: Side) -> Option<Address> {
        match side {
            Side::First => Some(self.terms.key),
            Side::Second => Some(self.accepter()?.key),
        }
    }

    /// A side's deck. `None` until that side has accepted or revealed.
    pub fn lineup(&self, side: Side) -> Option<&Lineup> {
        match side {
            Side::First => Some(self.lineups()?[0]),
            Side::Second => Some(&self.accepter()?.lineup),
        }
    }

    /// Both decks, once the opener's is revealed.
    pub const fn lineups(&self) -> Option<[&Lineup; 2]> {
        match &self.stage {
            MatchStage::Revealed { accepter, lineup, .. } => Some([lineup, &accepter.lineup]),
            _ => None,
        }
    }

    /// All zeros until the first advance.
    pub fn recorded(&self) -> Recorded {
        match self.stage {
            MatchStage::Revealed { recorded, .. } => recorded,
            _ => Recorded::default(),
        }
    }

    /// How the fight ended, if the match was settled.
    pub const fn outcome(&self) -> Option<Outcome> {
        match self.stage {
            MatchStage::Revealed { play: Play::Settled { outcome }, .. } => Some(outcome),
            _ => None,
        }
    }
}
