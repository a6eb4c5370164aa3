//! ERC-721's messages: random calls, and their plain model.

use super::{
    calls::{Call, Chooser},
    plain::{Plain, require},
};
use crate::support::{erc721_transfers, solidity};
use chimera_rules::protocol::*;

impl Chooser<'_> {
    pub fn call_erc721(&mut self, by: Address, model: &mut Plain) -> Call {
        let to = self.someone_or_nobody();
        let is_anyones = self.dice.chance(25);
        let id = self.card(model, |_, record| {
            is_anyones || record.owner == by || record.approved == Some(by)
        });
        let owner = model.cards.get(&id).map(|record| record.owner);
        let from = owner.filter(|_| self.dice.chance(90)).unwrap_or(to);
        let (card, approved) = (&id.to_be_bytes()[..], self.dice.chance(50));
        match self.below(4) {
            form @ (0 | 1) => (
                erc721_transfers(from, to, id)[form].clone(),
                model.transfer_from(by, [from, to], id),
            ),
            2 => {
                (solidity("approve", 0x095ea7b3, &[&to.0, card]), model.erc721_approve(by, to, id))
            }
            _ => (
                solidity("setApprovalForAll", 0xa22cb465, &[&to.0, &[approved.into()]]),
                model.set_approval_for_all(by, to, approved),
            ),
        }
    }
}

impl Plain {
    fn transfer_from(&mut self, by: Address, [from, to]: [Address; 2], id: CardId) -> Option<()> {
        require(self.cards.get(&id)?.owner == from && to != Address::default())?;
        self.transfer(by, to, id)
    }

    /// Unlike PSP34, ERC-721 lets owners approve themselves, and clears with the zero address.
    fn erc721_approve(&mut self, by: Address, to: Address, id: CardId) -> Option<()> {
        let record = self.cards.get_mut(&id)?;
        record.approved = Some(to).filter(|&to| to != Address::default());
        require(by == record.owner || self.operators.contains(&(record.owner, by)))
    }

    fn set_approval_for_all(&mut self, by: Address, to: Address, approved: bool) -> Option<()> {
        _ = self.approve_all(by, to, approved);
        require(to != Address::default())
    }
}
