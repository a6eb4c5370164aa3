//! One player's cards.

use crate::{Fault, check_deck};
use chimera_rules::{
    Deck, DeckLimits,
    protocol::{CardId, CardRecord, Entrant, Lineup},
};
use std::collections::BTreeMap;

/// The cards from which a deck may be made.
#[derive(Clone, Debug, Default)]
pub struct Collection(BTreeMap<CardId, Entrant>);

impl Collection {
    pub fn from_records<'a>(records: impl IntoIterator<Item = (CardId, &'a CardRecord)>) -> Self {
        records.into_iter().map(|(id, record)| record.entrant(id)).collect()
    }

    pub fn card(&self, id: CardId) -> Option<&Entrant> {
        self.0.get(&id)
    }

    /// In order of id.
    pub fn cards(&self) -> impl Iterator<Item = &Entrant> {
        self.0.values()
    }

    /// Looks up the deck's cards, and checks the deck as the contract would, with the same refusal
    /// first.
    pub fn lineup(&self, deck: &Deck<CardId>, limits: DeckLimits) -> Result<Lineup, Fault> {
        Fault::check_size(deck)?;
        let lineup =
            deck.try_map(|&id| self.card(id).copied().ok_or(crate::Refusal::NotOwner(id)))?;
        check_deck(&lineup, limits).map(|()| lineup)
    }
}

impl FromIterator<Entrant> for Collection {
    fn from_iter<I: IntoIterator<Item = Entrant>>(cards: I) -> Self {
        Self(cards.into_iter().map(|card| (card.id, card)).collect())
    }
}

/// The ids of a lineup's cards, which is the form that a player types.
pub fn ids(lineup: &Lineup) -> Deck<CardId> {
    lineup.map(|entrant| entrant.id)
}
