//! Every card, read at once.
//!
//! Asking a node about just a deck's cards would tell it the deck, which is an opener's secret.

use crate::{failure::refused, online::entrant};
use anyhow::Result;
use chimera_client::Game;
use chimera_rules::{
    Deck,
    protocol::{CardId, CardRecord, Error, Lineup},
};
use std::collections::BTreeMap;

pub struct Ledger(BTreeMap<CardId, CardRecord>);

impl Ledger {
    pub async fn read(game: &Game) -> Result<Self> {
        Ok(Self(game.all_cards().await?.into_iter().collect()))
    }

    pub fn card(&self, id: CardId) -> Result<&CardRecord> {
        self.0.get(&id).ok_or_else(|| refused(Error::NoSuchCard(id)))
    }

    pub fn lineup(&self, deck: &Deck<CardId>) -> Result<Lineup> {
        deck.try_map(|&id| Ok(entrant(id, self.card(id)?)))
    }
}
