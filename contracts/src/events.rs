//! Events, and the links between the blocks that have them.

use crate::host;
use chimera_rules::protocol::{self, CardId, Event, psp34::Id};
use ink::Address;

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
        ink::env::emit_event(Game { event });
    }

    pub fn emit_transfer(
        &mut self,
        from: Option<protocol::Address>,
        to: Option<protocol::Address>,
        id: CardId,
    ) {
        self.link_block();
        let for_ink = |address: protocol::Address| Address::from(address.0);
        ink::env::emit_event(Transfer {
            from: from.map(for_ink),
            to: to.map(for_ink),
            id: Id::U32(id),
        });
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
        ink::env::emit_event(Approval {
            owner: owner.0.into(),
            operator: operator.0.into(),
            id: id.map(Id::U32),
            approved,
        });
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
