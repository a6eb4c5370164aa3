//! How a card changes hands, and who may move it.
//!
//! PSP34 and ERC-721 are thin layers over this file. A change made through either standard emits
//! the events of both.

use crate::{erc721, game::Game, host};
use chimera_rules::{
    Card, Set,
    protocol::{Address, CardId, CardRecord, Entrant, Event, RequestId},
};

#[derive(Clone, Copy)]
pub enum Source {
    Mint(RequestId),
    /// A fusion or an evolution that had burned the cards.
    Refund(RequestId),
    Predecessor,
    Holder(Address),
}

pub enum TransferRefusal {
    NotApproved,
    BadRecipient,
    DrawPending,
    NotOpenYet,
}

/// Whether a card or a payment that was sent to `address` would be lost.
pub fn would_lose_assets(address: Address) -> bool {
    address == Address::default() || address == host::address()
}

impl Game {
    /// Performs every mint, transfer and burn, and checks nothing. `to` is `None` for a burn. Each
    /// card's offer and approval end. Cards are moved together so that each account is written only
    /// once.
    #[inline(never)]
    pub fn change_owner(&mut self, cards: &[Entrant], source: Source, to: Option<Address>) {
        let from = match source {
            Source::Holder(holder) => Some(holder),
            _ => None,
        };
        for &Entrant { id, card, condition } in cards {
            if let Some(owner) = to {
                let record = CardRecord { owner, card, condition, approved: None, price: None };
                self.save_card(id, record);
                if let (None, Card::Gabimon(gabimon)) = (from, card) {
                    self.gabimon_ids.insert(gabimon.number(), &id);
                }
                match source {
                    Source::Mint(request) => self.emit(Event::Minted { request, id, owner, card }),
                    Source::Refund(request) => {
                        self.emit(Event::Restored { request, id, owner, card });
                    }
                    Source::Predecessor => self.emit(Event::Copied { id, owner, card, condition }),
                    Source::Holder(_) => {}
                }
            } else {
                self.cards.remove(id);
                self.status.burned += 1;
            }
            self.emit_transfer(from, to, id);
            erc721::logs::transfer(from, to, id);
        }
        let count = cards.len() as i32;
        if let Some(from) = from {
            self.change_card_count(&from, -count);
        }
        if let Some(to) = to {
            self.change_card_count(&to, count);
        }
    }

    /// Moves a card. The caller must be the card's owner, its approved address, or one of the
    /// owner's operators.
    pub fn transfer(
        &mut self,
        id: CardId,
        record: &CardRecord,
        to: Address,
    ) -> Result<(), TransferRefusal> {
        let caller = host::caller();
        if record.approved != Some(caller) && !self.acts_for(record.owner, caller) {
            return Err(TransferRefusal::NotApproved);
        }
        if would_lose_assets(to) {
            return Err(TransferRefusal::BadRecipient);
        }
        self.require_open().map_err(|_| TransferRefusal::NotOpenYet)?;
        // Whoever else moved a winner before its draw is settled would take its holder's prize.
        if caller != record.owner
            && record.card.set() == Set::Gabimon
            && self.winners_may_be_known()
        {
            return Err(TransferRefusal::DrawPending);
        }
        self.change_owner(&[record.entrant(id)], Source::Holder(record.owner), Some(to));
        Ok(())
    }

    /// Whether `account` may move and approve all of `owner`'s cards.
    pub fn acts_for(&self, owner: Address, account: Address) -> bool {
        account == owner || self.is_operator(owner, account)
    }

    #[inline(never)]
    pub fn is_operator(&self, owner: Address, operator: Address) -> bool {
        self.operators.get((owner, operator)).is_some()
    }

    /// Grants or withdraws the right to move one card. A card has one approved address at a time.
    /// Check the caller with [`Game::acts_for`] first.
    pub fn set_approval(&mut self, id: CardId, record: CardRecord, operator: Address, grant: bool) {
        let owner = record.owner;
        let approved = match grant {
            true => Some(operator),
            false => record.approved.filter(|&other| other != operator),
        };
        self.save_card(id, CardRecord { approved, ..record });
        self.emit_approval(owner, operator, Some(id), grant);
        erc721::logs::approval(owner, approved, id);
    }

    /// Grants or withdraws the right to move all of the caller's cards.
    pub fn set_operator(&mut self, operator: Address, grant: bool) {
        let owner = host::caller();
        if grant {
            self.operators.insert((owner, operator), &());
        } else {
            self.operators.remove((owner, operator));
        }
        self.emit_approval(owner, operator, None, grant);
        erc721::logs::approval_for_all(owner, operator, grant);
    }
}
