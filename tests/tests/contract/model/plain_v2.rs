//! The plain model of the messages that protocol 2 added.

use super::plain::{Plain, require};
use chimera_rules::protocol::*;

impl Plain {
    pub fn cancel(&mut self, by: Address, index: usize) -> Option<()> {
        let duel = self.duels.get_mut(index)?;
        require(duel.live && duel.accepter.is_none() && self.now <= duel.deadline)?;
        duel.deadline = duel.deadline.min(self.now + 60);
        require(by == duel.opener)
    }

    pub fn offer_many(&mut self, by: Address, offers: &[Offer]) -> Option<()> {
        for offer in offers {
            self.offer(by, offer.id, offer.price)?;
            let prize = self.prizes.get(&offer.id).copied().unwrap_or(0);
            require(offer.price.is_none() || prize <= offer.prize)?;
        }
        require((1..=32).contains(&offers.len()))
    }

    pub fn claim_many(&mut self, by: Address, ids: &[CardId]) -> Option<()> {
        ids.iter().try_for_each(|&id| self.claim(by, id))?;
        require((1..=32).contains(&ids.len()))
    }

    pub fn withdraw_to(&mut self, by: Address, to: Address) -> Option<()> {
        require(to != Address::default()).and(self.withdraw(by))
    }

    pub fn set_name(&mut self, by: Address, name: &str) -> Option<()> {
        self.names.insert(by, name.into());
        require(!name.contains(' '))
    }

    pub fn transfer_from(
        &mut self,
        by: Address,
        [from, to]: [Address; 2],
        id: CardId,
    ) -> Option<()> {
        require(self.cards.get(&id)?.owner == from && to != Address::default())?;
        self.transfer(by, to, id)
    }

    /// Unlike PSP34, ERC-721 lets owners approve themselves, and clears with the zero address.
    pub fn erc721_approve(&mut self, by: Address, to: Address, id: CardId) -> Option<()> {
        let record = self.cards.get_mut(&id)?;
        record.approved = Some(to).filter(|&to| to != Address::default());
        require(by == record.owner || self.operators.contains(&(record.owner, by)))
    }

    pub fn set_approval_for_all(&mut self, by: Address, to: Address, approved: bool) -> Option<()> {
        _ = self.approve_all(by, to, approved);
        require(to != Address::default())
    }
}
