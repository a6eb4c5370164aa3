//! Reading cards without an indexer.

use super::{Game, pages::runs};
use crate::{Hash, Result, messages};
use chimera_play::Refusal::NoSuchCard;
use chimera_rules::{
    Deck,
    protocol::{CARDS_PER_PAGE, CardId, CardRecord, Lineup},
};
use futures::{Stream, StreamExt, TryStreamExt, stream};
use std::collections::{BTreeSet, HashMap};

/// Enough to hide a distant node's latency, and few enough for a public one's rate limit.
const PAGES_AT_ONCE: usize = 8;
/// More than for pages, since most spans hold only a few cards.
const SPANS_AT_ONCE: usize = 16;

impl Game {
    /// One card, at the latest finalized block.
    pub async fn card(&self, id: CardId) -> Result<CardRecord> {
        self.card_at(self.chain.finalized_hash().await?, id).await
    }

    /// The ledger at a block, a page at a time, from the page of card `newest` back to the first.
    pub fn ledger_pages(
        &self,
        block: Hash,
        newest: CardId,
    ) -> impl Stream<Item = Result<Vec<(CardId, CardRecord)>>> {
        stream::iter((0..newest.div_ceil(CARDS_PER_PAGE)).rev())
            .map(move |page| self.span(block, page * CARDS_PER_PAGE + 1, CARDS_PER_PAGE))
            .buffered(PAGES_AT_ONCE)
    }

    /// Those of `ids` that exist at a block, in order. Neighbours share a request, so it takes no
    /// more requests than the whole ledger would.
    pub async fn cards_at(
        &self,
        block: Hash,
        ids: &BTreeSet<CardId>,
    ) -> Result<Vec<(CardId, CardRecord)>> {
        let mut cards: Vec<_> = stream::iter(runs(ids.iter().copied(), CARDS_PER_PAGE))
            .map(|run| self.span(block, run.first, run.count()))
            .buffered(SPANS_AT_ONCE)
            .try_concat()
            .await?;
        cards.retain(|(id, _)| ids.contains(id));
        Ok(cards)
    }

    /// A deck's cards at the best block. It checks neither who owns them nor that the deck is legal.
    pub async fn lineup(&self, deck: &Deck<CardId>) -> Result<Lineup> {
        let (block, ids) = (self.chain.best_hash().await?, deck.cards().copied().collect());
        let cards = HashMap::<_, _>::from_iter(self.cards_at(block, &ids).await?);
        Ok(deck.try_map(|&id| cards.get(&id).map(|it| it.entrant(id)).ok_or(NoSuchCard(id)))?)
    }

    async fn card_at(&self, block: Hash, id: CardId) -> Result<CardRecord> {
        Ok(self.span(block, id, 1).await?.pop().ok_or(NoSuchCard(id))?.1)
    }

    /// The cards that are not burned, among `count` from `first`.
    async fn span(
        &self,
        block: Hash,
        first: CardId,
        count: u32,
    ) -> Result<Vec<(CardId, CardRecord)>> {
        let records = self.read_at(block, messages::cards(first, count)).await?;
        let numbered = (first..=CardId::MAX).zip(records);
        Ok(numbered.filter_map(|(id, record)| Some((id, record?))).collect())
    }
}
