//! All that the contract emits, under any protocol.

use crate::{
    BlockEvents, ContractEvent, Error, EventRecord, Hash, Result,
    hash::{blake2, keccak},
};
use chimera_rules::protocol::{Address, CardId, Event, EventV2, psp34::Id};
use codec::{Decode, DecodeAll, Encode};
use std::sync::LazyLock;

/// A [`ContractEvent`], with the same encoding, or an event that a later protocol has added.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
#[allow(clippy::large_enum_variant)]
#[non_exhaustive]
pub enum AnyEvent {
    Game(Event),
    Transfer { from: Option<Address>, to: Option<Address>, id: CardId },
    Approval { owner: Address, operator: Address, id: Option<CardId>, approved: bool },
    GameV2(EventV2),
}

/// A [`BlockEvents`] that leaves no protocol's events out.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct BlockLog {
    /// The block's number.
    pub number: u32,
    /// The block's hash.
    pub hash: Hash,
    /// Each event, in order, after its [`EventRecord::extrinsic`].
    pub events: Vec<(u32, AnyEvent)>,
}

pub(crate) static TOPICS: LazyLock<[[u8; 32]; 4]> = LazyLock::new(|| {
    [
        "Game(Event)",
        "Transfer(Option<Address>,Option<Address>,Id)",
        "Approval(Address,Address,Option<Id>,bool)",
        "GameV2(EventV2)",
    ]
    .map(|signature| blake2(signature.as_bytes()))
});

static ERC721_TOPICS: LazyLock<[[u8; 32]; 3]> = LazyLock::new(|| {
    [
        "Transfer(address,address,uint256)",
        "Approval(address,address,uint256)",
        "ApprovalForAll(address,address,bool)",
    ]
    .map(|signature| keccak(signature.as_bytes()))
});

impl AnyEvent {
    /// Reads the `topics` and `data` of a `Revive.ContractEmitted`. It is `None` for an ERC-721 log,
    /// which only repeats the `Transfer` or `Approval` before it.
    pub fn decode(topics: &[[u8; 32]], data: &[u8]) -> Result<Option<Self>> {
        if topics.first().is_some_and(|topic| ERC721_TOPICS.contains(topic)) {
            return Ok(None);
        }
        let event = Self::decode_known(topics, data);
        event.map(Some).ok_or_else(|| Error::unreadable("a contract's event"))
    }

    fn decode_known(topics: &[[u8; 32]], mut data: &[u8]) -> Option<Self> {
        let [game, transfer, approval, game_v2] = &*TOPICS;
        let topic = topics.first()?;
        if topic == game {
            Event::decode_all(&mut data).ok().map(Self::Game)
        } else if topic == game_v2 {
            EventV2::decode_all(&mut data).ok().map(Self::GameV2)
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

    pub(crate) fn into_v1(self) -> Option<ContractEvent> {
        Some(match self {
            Self::Game(event) => ContractEvent::Game(event),
            Self::Transfer { from, to, id } => ContractEvent::Transfer { from, to, id },
            Self::Approval { owner, operator, id, approved } => {
                ContractEvent::Approval { owner, operator, id, approved }
            }
            Self::GameV2(_) => return None,
        })
    }
}

impl From<ContractEvent> for AnyEvent {
    fn from(event: ContractEvent) -> Self {
        match event {
            ContractEvent::Game(event) => Self::Game(event),
            ContractEvent::Transfer { from, to, id } => Self::Transfer { from, to, id },
            ContractEvent::Approval { owner, operator, id, approved } => {
                Self::Approval { owner, operator, id, approved }
            }
        }
    }
}

impl BlockLog {
    /// For blocks from a source other than a node.
    pub fn new(number: u32, hash: Hash, events: Vec<(u32, AnyEvent)>) -> Self {
        Self { number, hash, events }
    }
}

impl From<BlockEvents> for BlockLog {
    fn from(BlockEvents { number, hash, events }: BlockEvents) -> Self {
        let events = events.into_iter().map(|record| (record.extrinsic, record.event.into()));
        Self { number, hash, events: events.collect() }
    }
}

/// It leaves out what protocol 1 has no event for.
impl From<BlockLog> for BlockEvents {
    fn from(BlockLog { number, hash, events }: BlockLog) -> Self {
        let record = |(extrinsic, event): (u32, AnyEvent)| {
            Some(EventRecord { extrinsic, event: event.into_v1()? })
        };
        Self { number, hash, events: events.into_iter().filter_map(record).collect() }
    }
}
