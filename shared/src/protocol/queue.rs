//! The queue's requests, and how long they may wait for their dice.

use super::{Address, Amount, CardId, DAY, DuelId, Lineup};
use crate::{Set, elemental::Recipe};
use alloc::vec::Vec;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// Once the head's round is overdue by more than these seconds, no request may join the queue.
pub const STALLED_AFTER: u32 = 60 * 60;
/// Once the head's round is overdue by these seconds, anyone may void the queue.
pub const VOIDABLE_AFTER: u32 = 30 * DAY;
/// The work that one call may settle or refund, in [`Work::budget_units`]. The largest request fits
/// twice, and the whole budget fits an extrinsic's proof limit.
pub const BUDGET_PER_CALL: u32 = 64;

/// An entry of the queue.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Request {
    /// The account that paid the fee, and that gets any new cards. For a duel, it is the opener.
    pub by: Address,
    /// The beacon round whose signature seeds the request's dice.
    pub round: u64,
    /// Credited to whoever settles the request.
    pub fee: Amount,
    pub work: Work,
}

/// What a request does. Everything that needs the beacon's dice is one of these.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Work {
    Mint {
        set: Set,
        count: u8,
    },
    /// A fusion or an evolution of the `burned` cards.
    Craft {
        recipe: Recipe,
        burned: Vec<CardId>,
    },
    Duel {
        duel: DuelId,
    },
    Challenge {
        lineup: Lineup,
    },
    /// The entrants are the first `entrants` Gabimon in mint order.
    Draw {
        tournament: u32,
        entrants: u16,
        pot: Amount,
    },
    /// `might` is the lineup's. The entrant pays for working it out, so that no settler must.
    Ladder {
        set: Set,
        lineup: Lineup,
        might: u32,
    },
}

impl Work {
    /// A unit is about four storage accesses.
    pub fn budget_units(&self) -> u32 {
        match self {
            Self::Mint { count, .. } => 2 + u32::from(*count),
            Self::Craft { .. } | Self::Duel { .. } | Self::Challenge { .. } => 3,
            Self::Ladder { .. } => 5,
            Self::Draw { .. } => 24,
        }
    }
}
