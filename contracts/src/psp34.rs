//! The PSP34 standard, as a thin layer over `ownership.rs`.

use crate::{game::Game, host, ownership::TransferRefusal};
use alloc::vec::Vec;
use chimera_rules::protocol::{
    self, CardId, CardRecord,
    psp34::{APPROVED_FOR_ALL, BAD_RECIPIENT, DRAW_PENDING, Id, NOT_OPEN_YET, PSP34Error},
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

    /// Grants or withdraws `operator`'s right to move one card, or with no `id` all of the caller's
    /// cards. A card has one approved address at a time.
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

pub fn allowance(
    game: &Game,
    owner: protocol::Address,
    operator: protocol::Address,
    id: Option<Id>,
) -> bool {
    let token = id.and_then(|id| token(game, &id).ok());
    token.is_some_and(|(_, record)| record.owner == owner && record.approved == Some(operator))
        || game.is_operator(owner, operator)
}

pub fn approve(
    game: &mut Game,
    operator: protocol::Address,
    id: Option<Id>,
    approved: bool,
) -> Result<(), PSP34Error> {
    let caller = host::caller();
    let token = id.map(|id| token(game, &id)).transpose()?;
    let owner = token.as_ref().map_or(caller, |(_, record)| record.owner);
    if operator == owner {
        return Err(PSP34Error::SelfApprove);
    }
    if !game.acts_for(owner, caller) {
        return Err(PSP34Error::NotApproved);
    }
    match token {
        Some(_) if !approved && game.is_operator(owner, operator) => {
            return Err(PSP34Error::Custom(APPROVED_FOR_ALL.into()));
        }
        Some((id, record)) => game.set_approval(id, record, operator, approved),
        None => game.set_operator(operator, approved),
    }
    Ok(())
}

pub fn transfer(game: &mut Game, to: protocol::Address, id: &Id) -> Result<(), PSP34Error> {
    let (id, record) = token(game, id)?;
    game.transfer(id, &record, to).map_err(|refusal| {
        let name = match refusal {
            TransferRefusal::NotApproved => return PSP34Error::NotApproved,
            TransferRefusal::BadRecipient => BAD_RECIPIENT,
            TransferRefusal::DrawPending => DRAW_PENDING,
            TransferRefusal::NotOpenYet => NOT_OPEN_YET,
        };
        PSP34Error::Custom(name.into())
    })
}

fn token(game: &Game, id: &Id) -> Result<(CardId, CardRecord), PSP34Error> {
    id.card().and_then(|id| Some((id, game.card(id).ok()?))).ok_or(PSP34Error::TokenNotExists)
}
