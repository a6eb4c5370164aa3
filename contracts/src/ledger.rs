//! Who owns which card, and the copies of cards that go into fights.

use crate::{
    game::{Game, Stored},
    host::Precompiles,
};
use alloc::vec::Vec;
use chimera_rules::{
    Card, Condition, Deck, Set,
    elemental::Tier,
    protocol::{
        Address, CARDS_PER_PAGE, CardId, CardRecord, Entrant, Error, Event, Lineup, RequestId,
    },
};

impl Game {
    #[inline(never)]
    pub fn card(&self, id: CardId) -> Result<CardRecord, Error> {
        self.cards.get(id).map(|stored| stored.0).ok_or(Error::NoSuchCard(id))
    }

    pub fn card_of(&self, owner: &Address, id: CardId) -> Result<CardRecord, Error> {
        let record = self.card(id)?;
        if record.owner == *owner { Ok(record) } else { Err(Error::NotOwner(id)) }
    }

    pub fn page_of_cards(&self, first: CardId, count: u32) -> Vec<Option<CardRecord>> {
        let end = first.saturating_add(count.min(CARDS_PER_PAGE)).min(self.status.cards + 1);
        (first..end).map(|id| self.card(id).ok()).collect()
    }

    #[inline(never)]
    pub fn save_card(&mut self, id: CardId, record: CardRecord) {
        self.cards.insert(id, &Stored(record));
    }

    /// The caller adds to the owner's count, once for all the cards of a request.
    pub fn create_card(&mut self, request: RequestId, owner: Address, card: Card) {
        self.status.cards += 1;
        let id = self.status.cards;
        let condition = Condition::default();
        self.save_card(id, CardRecord { owner, card, condition, approved: None, price: None });
        self.emit(Event::Minted { request, id, owner, card });
        self.emit_transfer(None, Some(owner), id);
    }

    /// Ends the card's offer and approval.
    pub fn move_card(&mut self, id: CardId, record: CardRecord, to: Address) {
        let from = record.owner;
        self.save_card(id, CardRecord { owner: to, approved: None, price: None, ..record });
        self.count_cards(&from, -1);
        self.count_cards(&to, 1);
        self.emit_transfer(Some(from), Some(to), id);
    }

    pub fn burn_card(&mut self, id: CardId, record: &CardRecord) {
        self.cards.remove(id);
        self.status.burned += 1;
        self.status.supply[record.card.set() as usize] -= 1;
        self.count_cards(&record.owner, -1);
        self.emit_transfer(Some(record.owner), None, id);
    }

    pub fn set_condition(&mut self, id: CardId, record: CardRecord, condition: Condition) {
        if condition != record.condition {
            self.save_card(id, CardRecord { condition, ..record });
            self.emit(Event::ConditionChanged { id, condition });
        }
    }

    /// Checks that `player` may play `deck`, copies it, and wears its items.
    pub fn enter(
        &mut self,
        player: &Address,
        deck: &Deck<CardId>,
        set: Set,
        tier_cap: Option<Tier>,
    ) -> Result<Lineup, Error> {
        deck.check_size()?;
        let mut records = Vec::with_capacity(4);
        let lineup = deck.try_map(|&id| {
            let record = self.card_of(player, id)?;
            let entrant = Entrant { id, card: record.card, condition: record.condition };
            records.push(record);
            Ok::<_, Error>(entrant)
        })?;
        lineup.check::<Precompiles>(set, tier_cap)?;

        // The records are in deck order: each fighter, then its items.
        let mut records = records.into_iter();
        for slot in &lineup.0 {
            records.next();
            for (item, record) in slot.items.iter().zip(&mut records) {
                self.set_condition(item.id, record, item.condition.worn(&item.card));
            }
        }
        Ok(lineup)
    }
}
