//! What the contract stores, which is also what its read-only messages return.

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
    /// How many cards have been burned.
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
    /// Whether the owner has proposed another beacon.
    pub beacon_proposed: bool,
    /// Requests up to this one were made under an earlier beacon.
    pub rebound_through: RequestId,
    /// The round that settles those requests.
    pub rebound_round: u64,
}

/// A card on the ledger.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct CardRecord {
    /// Who holds it.
    pub owner: Address,
    /// What its traits are derived from.
    pub card: Card,
    /// What fights have done to it.
    pub condition: Condition,
    /// Who else may transfer it.
    pub approved: Option<Address>,
    /// Its price, while it is for sale.
    pub price: Option<Amount>,
}

impl CardRecord {
    /// The card with this `id`, without what belongs to its owner.
    pub const fn entrant(&self, id: CardId) -> Entrant {
        Entrant { id, card: self.card, condition: self.condition }
    }
}

/// What the contract knows of an address.
#[derive(Clone, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Account {
    /// How many cards it holds.
    pub cards: u32,
    /// What it may withdraw.
    pub credit: Amount,
    /// What it has earned by winning Natomon duels and matches.
    pub fame: u64,
}

/// What a buyer saw. A purchase is refused if any of it has changed.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Listing {
    /// The price.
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

/// What an opener offers.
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

/// A duel. It is kept after its end, so that a player needs no indexer to replay it.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Duel {
    /// Side 0.
    pub opener: Address,
    /// Side 1, once known.
    pub accepter: Option<Address>,
    /// What was offered.
    pub terms: Terms,
    /// The highest card id when it was opened. The opener may play no later card.
    pub newest_card: CardId,
    /// The last second to accept or, once accepted, to reveal.
    pub deadline: Time,
    /// Each side's deck. It is empty until it is known.
    pub lineups: [Lineup; 2],
    /// How far it has come.
    pub stage: DuelStage,
}

/// The steps of a duel.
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
    /// Whether the duel waits for a player, and so has a deadline. The opener's deck is sealed.
    pub const fn awaits_player(self) -> bool {
        matches!(self, Self::Open | Self::Accepted)
    }
}

impl DuelStage {
    /// Which step it is.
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

    /// The name of its [`DuelStatus`].
    pub const fn name(&self) -> &'static str {
        self.status().name()
    }
}

/// An entry of the queue.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Request {
    /// Who gets the cards that it makes.
    pub by: Address,
    /// The beacon round whose signature seeds it.
    pub round: u64,
    /// What its settler is credited.
    pub fee: Amount,
    /// What it does.
    pub work: Work,
}

/// Everything that rolls dice.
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

/// A beacon that the owner has proposed.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Proposal {
    /// The replacement.
    pub beacon: Beacon,
    /// From when anyone may adopt it.
    pub effective_at: Time,
}
