//! Events, and the links between the blocks that have them.
//!
//! Each is declared to ink! for the metadata, and logged here with the bytes that ink! would give it.
//! Emitting through ink! would add two more encoders to the code, and a hash for long topics.

use crate::host::{self, raw};
use chimera_rules::protocol::{self, CardId, Event, encode, psp34::Id};
use ink::{Address, abi::Ink};

type Topic = [u8; 32];

/// The first topic, which says what kind of event follows.
pub fn signature<E: ink::env::Event<Ink>>() -> Topic {
    const { E::SIGNATURE_TOPIC.expect("none of them is anonymous") }
}

/// A field's encoding, padded with zeros. A field that is none is all zeros.
#[inline(never)]
fn topic(encoded: &[u8]) -> Topic {
    let mut topic = [0; 32];
    topic[..encoded.len()].copy_from_slice(encoded);
    topic
}

/// Something that happened in the game. Transfers and approvals have events of their own.
#[ink::event]
pub struct Game {
    event: Event,
}

/// A card was minted (`from` is none), moved or burned (`to` is none).
#[ink::event]
pub struct Transfer {
    #[ink(topic)]
    from: Option<Address>,
    #[ink(topic)]
    to: Option<Address>,
    #[ink(topic)]
    id: Id,
}

/// An operator gained or lost the right to move one card, or all of an owner's (`id` is none).
#[ink::event]
pub struct Approval {
    #[ink(topic)]
    owner: Address,
    #[ink(topic)]
    operator: Address,
    #[ink(topic)]
    id: Option<Id>,
    approved: bool,
}

impl crate::game::Game {
    #[inline(never)]
    pub fn emit(&mut self, event: Event) {
        self.link_block();
        raw::log(&[signature::<Game>()], &encode(&event));
    }

    pub fn emit_transfer(
        &mut self,
        from: Option<protocol::Address>,
        to: Option<protocol::Address>,
        id: CardId,
    ) {
        self.link_block();
        let id = Id::U32(id);
        let [from_topic, to_topic] = [from, to].map(|it| topic(&it.unwrap_or_default().0));
        let topics = [signature::<Transfer>(), from_topic, to_topic, topic(&encode(&id))];
        raw::log(&topics, &encode(&(from, to, id)));
    }

    #[inline(never)]
    pub fn emit_approval(
        &mut self,
        owner: protocol::Address,
        operator: protocol::Address,
        id: Option<CardId>,
        approved: bool,
    ) {
        self.link_block();
        let id = id.map(Id::U32);
        let id_topic = topic(&id.as_ref().map(encode).unwrap_or_default());
        let topics = [signature::<Approval>(), topic(&owner.0), topic(&operator.0), id_topic];
        raw::log(&topics, &encode(&(owner, operator, id, approved)));
    }

    /// Before a block's first event, emits the number of the previous block that had any, so that
    /// an indexer can skip idle blocks.
    fn link_block(&mut self) {
        let block = host::block_number();
        let previous = core::mem::replace(&mut self.status.latest_link, block);
        if previous != block {
            self.emit(Event::Linked { previous, time: host::now() });
        }
    }
}
