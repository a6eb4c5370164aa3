//! What the contract emitted in a block, and the decoder that makes [`Event`]s of the chain's bytes.

use crate::{
    Error, Hash, Result,
    hash::{blake2, keccak},
};
use chimera_play::Event;
use chimera_rules::protocol::{Time, psp34::Id};
use codec::DecodeAll;
use std::sync::LazyLock;

/// One contract's events in a block. Reverted calls leave none.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct BlockLog {
    pub number: u32,
    pub hash: Hash,
    /// The events in order, each with the index of the transaction that emitted it.
    pub events: Vec<(u32, Event)>,
}

impl BlockLog {
    /// The transaction index of a call that the chain made by itself, as a scheduler does.
    pub(crate) const NO_EXTRINSIC: u32 = u32::MAX;

    /// The previous block with events (or 0) and this block's time, unless this block has no events.
    pub fn link(&self) -> Option<(u32, Time)> {
        match self.events.first()?.1 {
            Event::Linked { previous, time } => Some((previous, time)),
            _ => None,
        }
    }

    /// Like [`BlockLog::link`], but fails unless the link names an earlier block, so that a walk
    /// must end.
    pub fn earlier_link(&self) -> Result<(u32, Time)> {
        let link = self.link().filter(|&(previous, _)| previous < self.number);
        link.ok_or_else(|| Error::unreadable(format!("block {}'s link", self.number)))
    }

    /// Every block with events that is later than `after`, in order. Each names the one before it,
    /// so they are found from the `latest` without reading idle blocks.
    pub async fn linked_back<E: From<Error>, F: Future<Output = Result<Self, E>>>(
        latest: u32,
        after: u32,
        fetch: impl Fn(u32) -> F,
    ) -> Result<Vec<Self>, E> {
        let (mut blocks, mut next) = (Vec::new(), latest);
        while next > after {
            let block = fetch(next).await?;
            (next, _) = block.earlier_link()?;
            blocks.push(block);
        }
        blocks.reverse();
        Ok(blocks)
    }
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

static ETHEREUM_TOPICS: LazyLock<[[u8; 32]; 4]> = LazyLock::new(|| {
    [
        "Transfer(address,address,uint256)",
        "Approval(address,address,uint256)",
        "ApprovalForAll(address,address,bool)",
        "MetadataUpdate(uint256)",
    ]
    .map(|signature| keccak(signature.as_bytes()))
});

/// Reads the `topics` and `data` of a `Revive.ContractEmitted`. An Ethereum log gives `None`, since
/// it only repeats the event before it.
pub fn decode_event(topics: &[[u8; 32]], data: &[u8]) -> Result<Option<Event>> {
    if topics.first().is_some_and(|topic| ETHEREUM_TOPICS.contains(topic)) {
        return Ok(None);
    }
    decode_known(topics, data).map(Some).ok_or_else(|| Error::unreadable("a contract's event"))
}

fn decode_known(topics: &[[u8; 32]], mut data: &[u8]) -> Option<Event> {
    let [game, transfer, approval, game_v2] = &*TOPICS;
    let topic = topics.first()?;
    if topic == game {
        Event::of_game(data)
    } else if topic == game_v2 {
        Event::of_game_v2(data)
    } else if topic == transfer {
        let (from, to, id): (_, _, Id) = DecodeAll::decode_all(&mut data).ok()?;
        Some(Event::Transfer { from, to, id: id.card()? })
    } else if topic == approval {
        let (owner, operator, id, approved): (_, _, Option<Id>, _) =
            DecodeAll::decode_all(&mut data).ok()?;
        let id = match id {
            Some(id) => Some(id.card()?),
            None => None,
        };
        Some(Event::Approval { owner, operator, id, approved })
    } else {
        None
    }
}
