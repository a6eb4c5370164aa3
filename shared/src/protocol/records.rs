//! The records that the contract stores, and that its messages take and return.

use super::{Address, Amount, Beacon, CardId, DuelId, RequestId, Time};
use crate::{Card, Condition, Deck, Playable};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// The contract's counters.
#[derive(Clone, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Status {
    /// The latest block in which the contract emitted events.
    pub latest_link: u32,
    /// The highest card id so far.
    pub cards: CardId,
    pub burned: u32,
    /// The highest duel id so far.
    pub duels: DuelId,
    /// The highest request id so far.
    pub requests: RequestId,
    /// The highest request that is settled or refunded. The next one is the queue's head.
    pub settled: RequestId,
    /// Cards that exist or are paid for, indexed by set. Cards that are burned for a fusion or an
    /// evolution count in place of its result until it is settled, since a refund would restore them.
    pub supply: [u16; 3],
    /// Cards ever made, indexed by set. Elementals, which have no pool, are not counted.
    pub drawn: [u16; 3],
    /// The latest beacon round that was verified.
    pub verified_round: u64,
    /// The prize money of the next tournament.
    pub pot: Amount,
    /// How many draws have been requested.
    pub tournaments: u32,
    /// The request of the latest draw, which is pending while it is above `settled`.
    pub last_draw: RequestId,
    /// The earliest time for the next draw.
    pub next_draw_at: Time,
}

/// A card on the ledger.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct CardRecord {
    pub owner: Address,
    pub card: Card,
    pub condition: Condition,
    /// An account that may transfer the card for its owner.
    pub approved: Option<Address>,
    /// `None` unless the card is for sale.
    pub price: Option<Amount>,
}

impl CardRecord {
    /// The card as it would enter a fight, without its owner, approval or price.
    pub const fn entrant(&self, id: CardId) -> Entrant {
        Entrant { id, card: self.card, condition: self.condition }
    }
}

/// What the contract knows of an address.
#[derive(Clone, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Account {
    /// How many cards the address holds.
    pub cards: u32,
    /// Money that the address may withdraw.
    pub credit: Amount,
    /// Earned by winning Natomon duels and matches.
    pub fame: u64,
}

/// A card's offer as the buyer saw it. A purchase is refused if either field has changed.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Listing {
    pub price: Amount,
    /// The card's [`Condition::wear`].
    pub wear: u8,
}

/// One card of an `offer_many`.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Offer {
    pub id: CardId,
    /// `None` withdraws the offer.
    pub price: Option<Amount>,
}

/// A card as it was when it entered a fight.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Entrant {
    pub id: CardId,
    pub card: Card,
    pub condition: Condition,
}

/// A deck copied from the ledger, so that a fight never reads the ledger again.
pub type Lineup = Deck<Entrant>;

impl Playable for Entrant {
    fn card(&self) -> &Card {
        &self.card
    }

    fn condition(&self) -> Condition {
        self.condition
    }
}

/// The game whose cards a successor copies, as it was when the successor named it.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Predecessor {
    pub contract: Address,
    /// Recorded because an older game's owner can replace its beacon later.
    pub beacon: Beacon,
    /// The highest card id. The successor opens once its own `Status::cards` has reached this.
    pub cards: CardId,
}
