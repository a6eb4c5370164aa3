//! One player's cards.

use crate::{DeckRules, Fault};
use chimera_rules::{
    Deck,
    protocol::{CardId, CardRecord, Entrant, Lineup},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
};

/// All the cards that one account holds. Decks are checked against the whole collection, because
/// asking a server about only a deck's cards would reveal the deck.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    cards: BTreeMap<CardId, Entrant>,
    for_sale: BTreeSet<CardId>,
}

impl Collection {
    pub fn from_records<'a>(records: impl IntoIterator<Item = (CardId, &'a CardRecord)>) -> Self {
        let mut collection = Self::default();
        for (id, &CardRecord { card, condition, price, .. }) in records {
            collection.add(Entrant { id, card, condition }, price.is_some());
        }
        collection
    }

    /// Adds a card, or replaces the one with its id.
    pub fn add(&mut self, card: Entrant, is_for_sale: bool) {
        self.cards.insert(card.id, card);
        match is_for_sale {
            true => self.for_sale.insert(card.id),
            false => self.for_sale.remove(&card.id),
        };
    }

    pub fn card(&self, id: CardId) -> Option<&Entrant> {
        self.cards.get(&id)
    }

    /// In order of id.
    pub fn cards(&self) -> impl Iterator<Item = &Entrant> {
        self.cards.values()
    }

    pub(crate) fn is_for_sale(&self, id: CardId) -> bool {
        self.for_sale.contains(&id)
    }

    /// Looks up the deck's cards, and checks the deck as the contract would, with the same refusal
    /// first.
    pub fn lineup(&self, deck: &Deck<CardId>, rules: DeckRules) -> Result<Lineup, Fault> {
        Fault::check_size(deck)?;
        let lineup =
            deck.try_map(|&id| self.card(id).copied().ok_or(crate::Refusal::NotOwner(id)))?;
        rules.check(&lineup).map(|()| lineup)
    }
}

impl FromIterator<Entrant> for Collection {
    fn from_iter<I: IntoIterator<Item = Entrant>>(cards: I) -> Self {
        let cards = cards.into_iter().map(|card| (card.id, card)).collect();
        Self { cards, for_sale: BTreeSet::new() }
    }
}

/// The ids of a lineup's cards, which is the form that a player types.
pub fn ids(lineup: &Lineup) -> Deck<CardId> {
    let Ok(deck) = lineup.try_map(|entrant| Ok::<_, Infallible>(entrant.id));
    deck
}
