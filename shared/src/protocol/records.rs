//! The records that the contract stores, and that its messages take and return.

use super::{Address, Amount, Beacon, CardId, DuelId, RequestId, Time};
use crate::{
    Card, Condition, Deck, Outcome, Playable, Seed, Set,
    elemental::{Recipe, Tier},
};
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
    /// The highest settled request. The next one is the queue's head.
    pub settled: RequestId,
    /// Cards that exist or are paid for, indexed by [`Set`].
    pub supply: [u16; 3],
    /// Cards ever made, indexed by [`Set`]. Elementals, which have no pool, are not counted.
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
    /// Whether the deployment's owner has proposed another beacon.
    pub beacon_proposed: bool,
    /// Requests up to this one were made under an earlier beacon.
    pub rebound_through: RequestId,
    /// The current beacon's round that settles the requests up to `rebound_through`.
    pub rebound_round: u64,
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

/// A card's offer as the buyer saw it. A purchase is refused if any field has changed.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Listing {
    pub price: Amount,
    /// The card's unclaimed prize.
    pub prize: Amount,
    /// The card's [`Condition::wear`].
    pub wear: u8,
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

/// The terms on which an opener offers a duel.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Terms {
    /// The set that both decks come from.
    pub set: Set,
    /// See [`super::commitment`].
    pub commitment: [u8; 32],
    /// What each side puts up.
    pub stake: Amount,
    /// The only account that may accept, if any.
    pub opponent: Option<Address>,
    /// The highest tier that either side may play. Only for Elementals.
    pub tier_cap: Option<Tier>,
}

/// A duel's record. The contract keeps it after the end, so that a player needs no indexer to
/// replay the fight.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Duel {
    /// Side 0.
    pub opener: Address,
    /// Side 1, once known.
    pub accepter: Option<Address>,
    pub terms: Terms,
    /// The highest card id when the duel was opened. The opener may play no later card.
    pub newest_card: CardId,
    /// The last second to accept or, once accepted, to reveal.
    pub deadline: Time,
    /// Each side's deck, or an empty one until that side has shown it.
    pub lineups: [Lineup; 2],
    pub stage: DuelStage,
}

#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum DuelStage {
    Open,
    Accepted,
    Revealed {
        request: RequestId,
    },
    Fought {
        seed: Seed,
        outcome: Outcome,
    },
    /// Nobody accepted in time.
    Expired,
    /// The opener did not reveal in time.
    Forfeited,
}

named_enum! {
    /// A [`DuelStage`] without its data: the `status` of a duel in JSON, in filters and in the index.
    DuelStatus {
        Open = "open", Accepted = "accepted", Revealed = "revealed", Fought = "fought",
        Expired = "expired", Forfeited = "forfeited",
    }
}

impl DuelStatus {
    /// Whether the duel waits for a player, and so has a deadline. In both statuses, the opener's
    /// deck is still sealed.
    pub const fn awaits_player(self) -> bool {
        matches!(self, Self::Open | Self::Accepted)
    }
}

impl DuelStage {
    pub const fn status(&self) -> DuelStatus {
        match self {
            Self::Open => DuelStatus::Open,
            Self::Accepted => DuelStatus::Accepted,
            Self::Revealed { .. } => DuelStatus::Revealed,
            Self::Fought { .. } => DuelStatus::Fought,
            Self::Expired => DuelStatus::Expired,
            Self::Forfeited => DuelStatus::Forfeited,
        }
    }

    pub const fn name(&self) -> &'static str {
        self.status().name()
    }
}

/// An entry of the queue.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Request {
    /// The account that asked, which gets any new cards.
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
        burned: alloc::vec::Vec<CardId>,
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
}

/// A replacement beacon that the deployment's owner has proposed.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Proposal {
    pub beacon: Beacon,
    /// The time from which anyone may adopt the beacon.
    pub effective_at: Time,
}
