//! The PSP34 standard: transfers and approvals.

use crate::{game::Game, host};
use alloc::vec::Vec;
use chimera_rules::protocol::{
    self, CardId, CardRecord,
    psp34::{APPROVED_FOR_ALL, BAD_RECIPIENT, Id, PSP34Error},
};
use ink::Address;

/// The trait's name is part of each selector.
#[ink::trait_definition]
pub trait PSP34 {
    /// The contract's address.
    #[ink(message)]
    fn collection_id(&self) -> Id;

    /// How many cards an address holds.
    #[ink(message)]
    fn balance_of(&self, owner: Address) -> u32;

    /// Who holds a card.
    #[ink(message)]
    fn owner_of(&self, id: Id) -> Option<Address>;

    /// Whether `operator` may move one of `owner`'s cards, or all of them.
    #[ink(message)]
    fn allowance(&self, owner: Address, operator: Address, id: Option<Id>) -> bool;

    /// Grants or withdraws that right. A card has one approved address at a time.
    #[ink(message)]
    fn approve(
        &mut self,
        operator: Address,
        id: Option<Id>,
        approved: bool,
    ) -> Result<(), PSP34Error>;

    /// Moves a card, which ends its offer and its approval.
    #[ink(message)]
    fn transfer(&mut self, to: Address, id: Id, data: Vec<u8>) -> Result<(), PSP34Error>;

    /// How many cards exist.
    #[ink(message)]
    fn total_supply(&self) -> u128;
}

#[ink::trait_definition]
pub trait PSP34Metadata {
    /// One of a card's traits, such as `set`, as UTF-8.
    #[ink(message)]
    fn get_attribute(&self, id: Id, key: Vec<u8>) -> Option<Vec<u8>>;
}

impl Game {
    pub fn allowance(
        &self,
        owner: protocol::Address,
        operator: protocol::Address,
        id: Option<Id>,
    ) -> bool {
        let token = id.and_then(|id| self.token(&id).ok());
        token.is_some_and(|(_, record)| record.owner == owner && record.approved == Some(operator))
            || self.is_operator(owner, operator)
    }

    pub fn approve(
        &mut self,
        operator: protocol::Address,
        id: Option<Id>,
        approved: bool,
    ) -> Result<(), PSP34Error> {
        let caller = host::caller();
        let token = id.as_ref().map(|id| self.token(id)).transpose()?;
        let owner = token.as_ref().map_or(caller, |(_, record)| record.owner);
        if operator == owner {
            return Err(PSP34Error::SelfApprove);
        }
        if caller != owner && !self.is_operator(owner, caller) {
            return Err(PSP34Error::NotApproved);
        }
        match token {
            Some(_) if !approved && self.is_operator(owner, operator) => {
                return Err(PSP34Error::Custom(APPROVED_FOR_ALL.into()));
            }
            Some((card, record)) => {
                let others = record.approved.filter(|&other| other != operator);
                let approved = if approved { Some(operator) } else { others };
                self.save_card(card, CardRecord { approved, ..record });
            }
            None if approved => _ = self.operators.insert((owner, operator), &()),
            None => self.operators.remove((owner, operator)),
        }
        self.emit_approval(owner, operator, id, approved);
        Ok(())
    }

    pub fn transfer(&mut self, to: protocol::Address, id: &Id) -> Result<(), PSP34Error> {
        let (id, record) = self.token(id)?;
        let caller = host::caller();
        if caller != record.owner
            && record.approved != Some(caller)
            && !self.is_operator(record.owner, caller)
        {
            return Err(PSP34Error::NotApproved);
        }
        if to == protocol::Address::default() || to == host::address() {
            return Err(PSP34Error::Custom(BAD_RECIPIENT.into()));
        }
        self.move_card(id, record, to);
        Ok(())
    }

    fn token(&self, id: &Id) -> Result<(CardId, CardRecord), PSP34Error> {
        id.card().and_then(|id| Some((id, self.card(id).ok()?))).ok_or(PSP34Error::TokenNotExists)
    }

    fn is_operator(&self, owner: protocol::Address, operator: protocol::Address) -> bool {
        self.operators.get((owner, operator)).is_some()
    }
}
