//! The requests that involve only one player: mints, fusions, evolutions and challenges.

use crate::{game::Game, host, money::require_payment, ownership::Source};
use alloc::vec::Vec;
use chimera_rules::{
    Card, Deck, DeckLimits, Set,
    elemental::Recipe,
    protocol::{CardId, Error, Purchase, RequestId, Work},
};

impl Game {
    pub fn mint(&mut self, set: Set, count: u8) -> Result<RequestId, Error> {
        let (config, purchase) = (self.config(), Purchase::Mint { set, count });
        let cost = config.settings.cost(purchase)?;
        let left = set.cap() - self.status.supply[set as usize];
        if u16::from(count) > left {
            return Err(Error::SoldOut { left });
        }
        require_payment(cost)?;
        self.status.supply[set as usize] += u16::from(count);
        self.enqueue(&config, host::caller(), purchase, Work::Mint { set, count }, Vec::new())
    }

    /// Two cards fuse, and three evolve.
    pub fn craft(&mut self, ids: &[CardId]) -> Result<RequestId, Error> {
        let (config, caller) = (self.config(), host::caller());
        require_payment(config.settings.fee(Purchase::Craft))?;
        let refusal = || if ids.len() == 2 { Error::CannotFuse } else { Error::CannotEvolve };

        let (mut inputs, mut burned) = (Vec::with_capacity(3), Vec::with_capacity(3));
        for (index, &id) in ids.iter().enumerate() {
            if ids[..index].contains(&id) {
                return Err(refusal());
            }
            let record = self.card_of(&caller, id)?;
            let Card::Elemental(origin) = record.card else { return Err(refusal()) };
            inputs.push(origin.roll());
            burned.push(record.entrant(id));
        }
        self.change_owner(&burned, Source::Holder(caller), None);
        let recipe = match &inputs[..] {
            [first, second] => Recipe::fusion(first, second),
            [first, second, third] => Recipe::evolution([first, second, third]),
            _ => None,
        };
        let work = Work::Craft { recipe: recipe.ok_or_else(refusal)?, burned: ids.to_vec() };
        self.enqueue(&config, caller, Purchase::Craft, work, burned)
    }

    pub fn challenge(&mut self, deck: &Deck<CardId>) -> Result<RequestId, Error> {
        let (config, caller) = (self.config(), host::caller());
        require_payment(config.settings.fee(Purchase::Challenge))?;
        let lineup = self.enter_deck(&caller, deck, DeckLimits::of(Set::Natomon))?;
        self.enqueue(&config, caller, Purchase::Challenge, Work::Challenge { lineup }, Vec::new())
    }
}
