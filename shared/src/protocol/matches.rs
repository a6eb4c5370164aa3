//! A match's record and events. The contract and the indexer change a record only by its events.

use super::{Address, Amount, CardId, Lineup, Time};
use crate::{Outcome, Side, transcript::Proof};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// Matches have a sequence of their own, from 1.
pub type MatchId = u32;

/// The shortest window, in seconds.
pub const MIN_WINDOW: u32 = 2 * 60;
/// The window of a match whose opener names none, in seconds.
pub const DEFAULT_WINDOW: u32 = 5 * 60;
/// The longest window, in seconds.
pub const MAX_WINDOW: u32 = 7 * super::DAY;
/// The blocks that must pass before anyone forfeits, so that a chain which halts as a clock starts
/// still gives the player a chance to answer.
pub const DEADLINE_BLOCKS: u32 = 30;
/// The most records that one call of `matches` returns.
pub const MATCHES_PER_PAGE: u32 = 32;

/// What an opener offers.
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
    /// Who staked.
    pub account: Address,
    /// The Ethereum address of the key that signs their moves.
    pub key: Address,
    /// Their deck.
    pub lineup: Lineup,
}

/// A block's time and number. As a deadline, it has passed once both have.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Moment {
    pub time: Time,
    pub block: u32,
}

impl Moment {
    /// Whether a `deadline` has passed by now.
    pub const fn is_past(self, deadline: Self) -> bool {
        self.time > deadline.time && self.block > deadline.block
    }
}

/// A match. It is kept after its end.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Match {
    /// Side 0.
    pub opener: Address,
    /// What was offered.
    pub terms: MatchTerms,
    /// The highest card id when it was opened. The opener may play no later card.
    pub newest_card: CardId,
    /// How far it has come.
    pub stage: MatchStage,
}

/// The steps of a match, each with what is known by then.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum MatchStage {
    /// `expires` is the last second to accept.
    Open { expires: Time },
    /// The reveal is `due`.
    Accepted { accepter: Accepter, due: Moment },
    /// `lineup` is the opener's.
    Revealed { accepter: Accepter, lineup: Lineup, recorded: Recorded, play: Play },
    /// Nobody accepted in time.
    Expired,
    /// The opener did not reveal in time.
    Unrevealed { accepter: Accepter },
}

/// The longest transcript that the contract has been sent. It is too long to store.
#[derive(Clone, Copy, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Recorded {
    /// Its number of messages.
    pub length: u16,
    /// The block whose `Advanced` event carries it, or 0.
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

/// What happens to a match.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum MatchEvent {
    Opened {
        opener: Address,
        terms: MatchTerms,
        newest_card: CardId,
        expires: Time,
    },
    /// It is still open, until the new expiry.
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
    /// It stops any clock.
    Advanced {
        proof: Proof,
    },
    Hurried {
        against: Side,
        due: Moment,
    },
    /// It follows the `Advanced` that finished the fight. The winner gains `outcome.fame`.
    Settled {
        outcome: Outcome,
        settler: Address,
    },
    /// Nobody forfeits a match that expired.
    Closed {
        forfeited_by: Option<Side>,
    },
}

impl Match {
    /// The record that an `Opened` event makes. Any other event makes none.
    pub fn opened_by(event: &MatchEvent) -> Option<Self> {
        let &MatchEvent::Opened { opener, terms, newest_card, expires } = event else {
            return None;
        };
        Some(Self { opener, terms, newest_card, stage: MatchStage::Open { expires } })
    }

    /// Changes the record as an event of `block` says. One that its stage can't have changes nothing.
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

    /// Its stage, without the data.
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

    /// Side 1, once there is one.
    pub const fn accepter(&self) -> Option<&Accepter> {
        match &self.stage {
            MatchStage::Accepted { accepter, .. }
            | MatchStage::Revealed { accepter, .. }
            | MatchStage::Unrevealed { accepter } => Some(accepter),
            MatchStage::Open { .. } | MatchStage::Expired => None,
        }
    }

    /// The account of a side, once it has one.
    pub fn player(&self, side: Side) -> Option<Address> {
        match side {
            Side::First => Some(self.opener),
            Side::Second => Some(self.accepter()?.account),
        }
    }

    /// The side of an account. A key says nothing of that, since anyone can name another's.
    pub fn side_of(&self, account: Address) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.player(side) == Some(account))
    }

    /// The key of a side, once it has one.
    pub fn key(&self, side: Side) -> Option<Address> {
        match side {
            Side::First => Some(self.terms.key),
            Side::Second => Some(self.accepter()?.key),
        }
    }

    /// The deck of a side, once it is known.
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

    /// The longest transcript that the contract has been sent.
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
