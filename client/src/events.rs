//! What the contract emits under protocol 1. `log.rs` has the same with what later ones add.

use crate::{AnyEvent, Error, Hash, Result};
use chimera_rules::protocol::{Address, CardId, Event};
use codec::{Decode, Encode};

/// One of protocol 1's three kinds of event.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
#[allow(clippy::large_enum_variant)]
pub enum ContractEvent {
    Game(Event),
    /// `from` is `None` for a mint, and `to` for a burn.
    Transfer {
        from: Option<Address>,
        to: Option<Address>,
        id: CardId,
    },
    /// `id` is `None` for all of the owner's cards.
    Approval {
        owner: Address,
        operator: Address,
        id: Option<CardId>,
        approved: bool,
    },
}

/// An event, and the transaction that emitted it.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct EventRecord {
    /// The transaction's index in its block.
    pub extrinsic: u32,
    /// What happened.
    pub event: ContractEvent,
}

impl EventRecord {
    /// The `extrinsic` of a call that the chain made by itself, as a scheduler does.
    pub const NO_EXTRINSIC: u32 = u32::MAX;
}

/// One contract's events of protocol 1 in a block, in order.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct BlockEvents {
    /// The block's number.
    pub number: u32,
    /// The block's hash.
    pub hash: Hash,
    /// Reverted calls leave none.
    pub events: Vec<EventRecord>,
}

impl ContractEvent {
    /// Reads the `topics` and `data` of a `Revive.ContractEmitted`. Any other kind is an error.
    pub fn decode(topics: &[[u8; 32]], data: &[u8]) -> Result<Self> {
        let event = AnyEvent::decode(topics, data)?.and_then(AnyEvent::into_v1);
        event.ok_or_else(|| Error::unreadable("a later protocol's event as one of protocol 1"))
    }
}
