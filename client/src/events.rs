//! What the contract emits.

use crate::{Error, Hash, Result, hash::blake2};
use chimera_rules::protocol::{Address, CardId, Event, psp34::Id};
use codec::{Decode, DecodeAll, Encode};
use std::sync::LazyLock;

/// One of the contract's three kinds of event.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
#[allow(missing_docs, clippy::large_enum_variant)]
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

/// All that one contract emitted in a block, in order.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct BlockEvents {
    /// The block's number.
    pub number: u32,
    /// The block's hash.
    pub hash: Hash,
    /// Reverted calls leave none.
    pub events: Vec<EventRecord>,
}

pub(crate) static TOPICS: LazyLock<[[u8; 32]; 3]> = LazyLock::new(|| {
    [
        "Game(Event)",
        "Transfer(Option<Address>,Option<Address>,Id)",
        "Approval(Address,Address,Option<Id>,bool)",
    ]
    .map(|signature| blake2(signature.as_bytes()))
});

impl ContractEvent {
    /// Reads the `topics` and `data` of a `Revive.ContractEmitted`.
    pub fn decode(topics: &[[u8; 32]], data: &[u8]) -> Result<Self> {
        Self::decode_known(topics, data).ok_or_else(|| Error::unreadable("a contract's event"))
    }

    fn decode_known(topics: &[[u8; 32]], mut data: &[u8]) -> Option<Self> {
        let [game, transfer, approval] = &*TOPICS;
        let topic = topics.first()?;
        if topic == game {
            Event::decode_all(&mut data).ok().map(Self::Game)
        } else if topic == transfer {
            let (from, to, id): (_, _, Id) = DecodeAll::decode_all(&mut data).ok()?;
            Some(Self::Transfer { from, to, id: id.card()? })
        } else if topic == approval {
            let (owner, operator, id, approved): (_, _, Option<Id>, _) =
                DecodeAll::decode_all(&mut data).ok()?;
            let id = match id {
                Some(id) => Some(id.card()?),
                None => None,
            };
            Some(Self::Approval { owner, operator, id, approved })
        } else {
            None
        }
    }
}
