//! Cards as the contract has them at the best block.

pub mod index;
mod prizes;

use crate::{Client, Hash, Result, Wait, messages};
use chimera_play::{Collection, Event, Refusal};
use chimera_rules::{
    Deck,
    protocol::{Address, CardId, CardRecord, Lineup, Status},
};
use futures::TryStreamExt;
use index::Parameters;
use std::{collections::BTreeMap, pin::pin};

/// Some of the cards, or all.
pub struct Ledger {
    block: Hash,
    status: Status,
    cards: BTreeMap<CardId, CardRecord>,
}

impl Ledger {
    async fn empty(client: &Client) -> Result<Self> {
        let block = client.game.chain().best_hash().await?;
        let status = client.game.read_at(block, messages::status()).await?;
        Ok(Self { block, status, cards: BTreeMap::new() })
    }

    pub async fn whole(client: &Client) -> Result<Self> {
        let mut ledger = Self::empty(client).await?;
        ledger.scan(client, |_| false).await?;
        Ok(ledger)
    }

    /// Just these cards.
    pub async fn named(client: &Client, ids: &[CardId]) -> Result<Self> {
        let mut ledger = Self::empty(client).await?;
        ledger.read(client, ids.iter().copied()).await?;
        Ok(ledger)
    }

    /// All of an account's cards, and no others. The contract counts them, so none can be missed.
    pub async fn of(client: &Client, owner: Address) -> Result<Self> {
        let by_owner = [("owner".into(), owner.to_string())];
        let (ledger, listed) =
            tokio::join!(Self::empty(client), index::list(client, "cards", &by_owner, index::ALL));
        let mut ledger = ledger?;
        let counting = client.game.read_at(ledger.block, messages::account(owner));
        let ids = listed.iter().flat_map(|listed| listed.ids.iter().copied()).collect();
        let reading = client.game.cards_at(ledger.block, &ids);
        let (account, cards) = tokio::try_join!(counting, reading)?;
        ledger.cards.extend(cards);

        let is_complete = |ledger: &Self| {
            let held = ledger.cards.values().filter(|record| record.owner == owner);
            held.count() >= account.cards as usize
        };
        if let Some(listed) = listed.filter(|_| !is_complete(&ledger))
            && let Some(events) =
                index::events_since(client, listed.block, ledger.status.latest_link).await
        {
            let received = events.into_iter().filter_map(|event| match event {
                Event::Transfer { to, id, .. } if to == Some(owner) => Some(id),
                _ => None,
            });
            ledger.read(client, received).await?;
        }
        ledger.scan(client, is_complete).await?;
        ledger.cards.retain(|_, record| record.owner == owner);
        Ok(ledger)
    }

    /// At least the first `most` cards that match one of the API's queries. The caller filters them.
    pub async fn matching(client: &Client, query: &Parameters, most: usize) -> Result<Self> {
        let mut ledger = Self::empty(client).await?;
        let mut has_new_winners = false;
        let changed = |event: &Event| match event {
            Event::TournamentDrawn { .. } => {
                has_new_winners = true;
                None
            }
            Event::Transfer { id, .. }
            | Event::Offered { id, .. }
            | Event::ConditionChanged { id, .. }
            | Event::PrizePaid { id, .. } => Some(*id),
            _ => None,
        };
        let latest = ledger.status.latest_link;
        let candidates = index::candidates(client, "cards", query, most, latest, changed).await;
        // A draw names its winners by number, which says nothing of where in the ledger they are.
        match candidates.filter(|_| !(has_new_winners && index::is_about_prizes(query))) {
            Some(ids) => ledger.read(client, ids).await?,
            None => ledger.scan(client, |_| false).await?,
        }
        Ok(ledger)
    }

    pub fn card(&self, id: CardId) -> Result<&CardRecord> {
        self.cards.get(&id).ok_or(Refusal::NoSuchCard(id).into())
    }

    pub fn records(&self) -> impl Iterator<Item = (CardId, &CardRecord)> {
        self.cards.iter().map(|(id, record)| (*id, record))
    }

    pub fn collection(&self) -> Collection {
        Collection::from_records(self.records())
    }

    pub fn lineup(&self, deck: &Deck<CardId>) -> Result<Lineup> {
        deck.try_map(|&id| Ok(self.card(id)?.entrant(id)))
    }

    async fn read(&mut self, client: &Client, ids: impl IntoIterator<Item = CardId>) -> Result<()> {
        let ids = ids.into_iter().collect();
        self.cards.extend(client.game.cards_at(self.block, &ids).await?);
        Ok(())
    }

    /// Reads whole pages, newest first, until the ledger `is_enough` or there are no more.
    async fn scan(&mut self, client: &Client, is_enough: impl Fn(&Self) -> bool) -> Result<()> {
        if is_enough(self) {
            return Ok(());
        }
        let at_most = (self.status.cards - self.status.burned) as usize;
        let meter = client.observer.begin(Wait::Cards { at_most });
        let mut pages = pin!(client.game.ledger_pages(self.block, self.status.cards));
        while !is_enough(self)
            && let Some(page) = pages.try_next().await?
        {
            meter(page.len());
            self.cards.extend(page);
        }
        Ok(())
    }
}
