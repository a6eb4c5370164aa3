//! Messages that take many cards: random calls, and their plain model.

use super::{
    calls::{Call, Chooser},
    plain::{Plain, require},
};
use chimera_client::messages;
use chimera_rules::protocol::*;

impl Chooser<'_> {
    pub fn offer_many(&mut self, by: Address, model: &mut Plain) -> Call {
        let offers: Vec<_> = (0..self.below(5)).map(|_| self.offer(by, model)).collect();
        (messages::offer_many(&offers).into_raw(), model.offer_many(by, &offers))
    }

    pub fn claim_many(&mut self, by: Address, model: &mut Plain) -> Call {
        let is_own = |id: &_| model.cards[id].owner == by;
        let mut ids: Vec<_> = model.prizes.keys().copied().filter(is_own).collect();
        ids.extend(self.dice.chance(20).then(|| self.card(model, |_, _| true)));
        (messages::claim_many(&ids).into_raw(), model.claim_many(by, &ids))
    }

    fn offer(&mut self, by: Address, model: &Plain) -> Offer {
        let id = self.card(model, |_, record| record.owner == by);
        let prize = model.prizes.get(&id).copied().filter(|_| self.dice.chance(50));
        if self.dice.chance(90) {
            Offer::new(id, TOKEN, prize.unwrap_or(0))
        } else {
            Offer::withdrawn(id)
        }
    }
}

impl Plain {
    fn offer_many(&mut self, by: Address, offers: &[Offer]) -> Option<()> {
        for offer in offers {
            self.offer(by, offer.id, offer.price)?;
            let prize = self.prizes.get(&offer.id).copied().unwrap_or(0);
            require(offer.price.is_none() || prize <= offer.prize)?;
        }
        require((1..=32).contains(&offers.len()))
    }

    fn claim_many(&mut self, by: Address, ids: &[CardId]) -> Option<()> {
        ids.iter().try_for_each(|&id| self.claim(by, id))?;
        require((1..=32).contains(&ids.len()))
    }
}
