//! Cards' records, and the copies of cards that go into fights.

use crate::{
    erc721,
    game::{Game, Stored},
    host::Precompiles,
};
use chimera_rules::{
    Condition, Deck, DeckLimits,
    protocol::{Address, CARDS_PER_PAGE, CardId, CardRecord, Error, Event, Lineup},
};
use core::ops::Range;

impl Game {
    #[inline(never)]
    pub fn card(&self, id: CardId) -> Result<CardRecord, Error> {
        self.cards.get(id).map(|stored| stored.0).ok_or(Error::NoSuchCard(id))
    }

    pub fn card_of(&self, owner: &Address, id: CardId) -> Result<CardRecord, Error> {
        let record = self.card(id)?;
        if record.owner == *owner { Ok(record) } else { Err(Error::NotOwner(id)) }
    }

    /// The ids of a page of `cards`.
    pub fn card_page(&self, first: CardId, count: u32) -> Range<CardId> {
        first..first.saturating_add(count.min(CARDS_PER_PAGE)).min(self.status.cards + 1)
    }

    #[inline(never)]
    pub fn save_card(&mut self, id: CardId, record: CardRecord) {
        self.cards.insert(id, &Stored(record));
    }

    pub fn set_condition(&mut self, id: CardId, record: CardRecord, condition: Condition) {
        if condition != record.condition {
            self.save_card(id, CardRecord { condition, ..record });
            self.emit(Event::ConditionChanged { id, condition });
            erc721::logs::metadata_update(id);
        }
    }

    /// Checks that `player` may play `deck`, copies it, and wears its items.
    pub fn enter_deck(
        &mut self,
        player: &Address,
        deck: &Deck<CardId>,
        limits: DeckLimits,
    ) -> Result<Lineup, Error> {
        deck.check_size()?;
        let lineup = deck.try_map(|&id| {
            let record = self.card_of(player, id)?;
            let entrant = record.entrant(id);
            // If the deck is refused, the wear is reverted with the rest of the call.
            if deck.0.iter().all(|slot| slot.card != id) {
                self.set_condition(id, record, entrant.condition.worn(&entrant.card));
            }
            Ok::<_, Error>(entrant)
        })?;
        limits.check::<Precompiles, _>(&lineup)?;
        Ok(lineup)
    }
}
