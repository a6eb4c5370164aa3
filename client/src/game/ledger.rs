//! Reading cards without an indexer.

use super::Game;
use crate::{Hash, Result, messages};
use chimera_rules::{
    Deck,
    protocol::{CARDS_PER_PAGE, CardId, CardRecord, Entrant, Error::NoSuchCard, Lineup},
};
use futures::{StreamExt, TryStreamExt, stream};
use std::collections::HashMap;

/// Enough to hide a distant node's latency, and few enough for a public one's rate limit.
const PAGES_AT_ONCE: usize = 4;

impl Game {
    /// One card, at the latest finalized block.
    pub async fn card(&self, id: CardId) -> Result<CardRecord> {
        self.card_at(self.chain.finalized_hash().await?, id).await
    }

    /// Every card that is not burned, in order, at the latest finalized block.
    pub async fn all_cards(&self) -> Result<Vec<(CardId, CardRecord)>> {
        self.all_cards_at(self.chain.finalized_hash().await?).await
    }

    /// Every card that is not burned, in order, at a block.
    pub async fn all_cards_at(&self, block: Hash) -> Result<Vec<(CardId, CardRecord)>> {
        let newest = self.read_at(block, messages::status()).await?.cards;
        let records: Vec<_> = stream::iter((1..=newest).step_by(CARDS_PER_PAGE as usize))
            .map(|first| self.read_at(block, messages::cards(first, CARDS_PER_PAGE)))
            .buffered(PAGES_AT_ONCE)
            .try_concat()
            .await?;
        Ok((1..).zip(records).filter_map(|(id, record)| Some((id, record?))).collect())
    }

    /// A deck's cards as they are now. It checks neither who owns them nor that the deck is legal.
    pub async fn lineup(&self, deck: &Deck<CardId>) -> Result<Lineup> {
        let block = self.chain.finalized_hash().await?;
        let mut entrants = HashMap::new();
        for &id in deck.cards() {
            let CardRecord { card, condition, .. } = self.card_at(block, id).await?;
            entrants.insert(id, Entrant { id, card, condition });
        }
        Ok(deck.try_map(|id| entrants.get(id).copied().ok_or(NoSuchCard(*id)))?)
    }

    async fn card_at(&self, block: Hash, id: CardId) -> Result<CardRecord> {
        let page = self.read_at(block, messages::cards(id, 1)).await?;
        Ok(page.into_iter().next().flatten().ok_or(NoSuchCard(id))?)
    }
}
