//! Cards as the contract has them at the best block.
//!
//! Asking about just a deck's cards would tell the node or the API the deck, which is an opener's
//! secret. So decks are looked up in all of their owner's cards, or in the whole ledger.

mod prizes;

use crate::{
    failure::refused,
    index::{self, Parameters},
    online::Online,
};
use anyhow::Result;
use chimera_client::{Hash, folder::secrets, messages};
use chimera_play::{Collection, Event};
use chimera_rules::{
    Deck,
    protocol::{Address, CardId, CardRecord, Error, Lineup, Status},
};
use futures::TryStreamExt;
use std::{collections::BTreeMap, pin::pin};

/// Some of the cards, or all.
pub struct Ledger {
    block: Hash,
    status: Status,
    cards: BTreeMap<CardId, CardRecord>,
}

impl Ledger {
    async fn empty(online: &Online<'_>) -> Result<Self> {
        let block = online.game.chain().best_hash().await?;
        let status = online.game.read_at(block, messages::status()).await?;
        Ok(Self { block, status, cards: BTreeMap::new() })
    }

    /// Every card.
    pub async fn whole(online: &Online<'_>) -> Result<Self> {
        let mut ledger = Self::empty(online).await?;
        ledger.scan(online, |_| false).await?;
        Ok(ledger)
    }

    /// Cards that are no secret.
    pub async fn named(online: &Online<'_>, ids: &[CardId]) -> Result<Self> {
        let mut ledger = Self::empty(online).await?;
        ledger.read(online, ids.iter().copied()).await?;
        Ok(ledger)
    }

    /// Cards that include these, which another of the folder's accounts may have sealed.
    pub async fn discreetly(online: &Online<'_>, ids: &[CardId]) -> Result<Self> {
        match secrets::hold_any(&online.folder, ids)? {
            true => Self::whole(online).await,
            false => Self::named(online, ids).await,
        }
    }

    /// All of an account's cards, and no others. The contract counts them, so none can be missed.
    pub async fn of(online: &Online<'_>, owner: Address) -> Result<Self> {
        let by_owner = [("owner".into(), owner.to_string())];
        let (ledger, listed) =
            tokio::join!(Self::empty(online), index::list(online, "cards", &by_owner, index::ALL));
        let mut ledger = ledger?;
        let counting =
            async { Ok(online.game.read_at(ledger.block, messages::account(owner)).await?) };
        let ids = listed.iter().flat_map(|listed| listed.ids.iter().copied()).collect();
        let reading = async { anyhow::Ok(online.game.cards_at(ledger.block, &ids).await?) };
        let (account, cards) = tokio::try_join!(counting, reading)?;
        ledger.cards.extend(cards);

        let is_complete = |ledger: &Self| {
            let held = ledger.cards.values().filter(|record| record.owner == owner);
            held.count() >= account.cards as usize
        };
        if let Some(listed) = listed.filter(|_| !is_complete(&ledger))
            && let Some(events) =
                index::events_since(online, &listed, ledger.status.latest_link).await
        {
            let received = events.into_iter().filter_map(|event| match event {
                Event::Transfer { to, id, .. } if to == Some(owner) => Some(id),
                _ => None,
            });
            ledger.read(online, received).await?;
        }
        ledger.scan(online, is_complete).await?;
        ledger.cards.retain(|_, record| record.owner == owner);
        Ok(ledger)
    }

    /// As [`Ledger::of`], once those cards are final. A duel's opener may play only cards that
    /// were minted before the duel, and a dropped block could change that order and so forfeit it.
    pub async fn final_of(online: &Online<'_>, owner: Address) -> Result<Self> {
        let finalized = async || {
            let (game, block) = (&online.game, online.game.chain().finalized_hash().await?);
            let (status, account) = tokio::try_join!(
                game.read_at(block, messages::status()),
                game.read_at(block, messages::account(owner)),
            )?;
            anyhow::Ok((status.cards, account.cards as usize))
        };
        let (ledger, (newest, held)) = tokio::try_join!(Self::of(online, owner), finalized())?;
        if ledger.cards.len() <= held && ledger.cards.keys().all(|&id| id <= newest) {
            return Ok(ledger);
        }
        online
            .wait_for_finality("Your newest cards are not final yet", ledger.status.latest_link)
            .await?;
        let (mut ledger, (newest, _)) = tokio::try_join!(Self::of(online, owner), finalized())?;
        ledger.cards.retain(|&id, _| id <= newest);
        Ok(ledger)
    }

    /// Cards that include the first `most` that match one of the API's queries.
    pub async fn matching(online: &Online<'_>, query: &Parameters, most: usize) -> Result<Self> {
        let mut ledger = Self::empty(online).await?;
        let mut has_new_winners = false;
        let changed = |event: &Event| match event {
            Event::TournamentDrawn { .. } => {
                has_new_winners = true;
                None
            }
            Event::Transfer { id, .. }
            | Event::Offered { id, .. }
            | Event::ConditionChanged { id, .. }
            | Event::PrizeClaimed { id, .. } => Some(*id),
            _ => None,
        };
        let latest = ledger.status.latest_link;
        let candidates = index::candidates(online, "cards", query, most, latest, changed).await;
        // A draw names its winners by number, which says nothing of where in the ledger they are.
        match candidates.filter(|_| !(has_new_winners && index::is_about_prizes(query))) {
            Some(ids) => ledger.read(online, ids).await?,
            None => ledger.scan(online, |_| false).await?,
        }
        Ok(ledger)
    }

    pub fn card(&self, id: CardId) -> Result<&CardRecord> {
        self.cards.get(&id).ok_or_else(|| refused(Error::NoSuchCard(id)))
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

    async fn read(
        &mut self,
        online: &Online<'_>,
        ids: impl IntoIterator<Item = CardId>,
    ) -> Result<()> {
        let ids = ids.into_iter().collect();
        self.cards.extend(online.game.cards_at(self.block, &ids).await?);
        Ok(())
    }

    /// Reads whole pages, newest first, until it has enough or there are no more.
    async fn scan(&mut self, online: &Online<'_>, is_enough: impl Fn(&Self) -> bool) -> Result<()> {
        const QUICK: usize = 2_000;
        if is_enough(self) {
            return Ok(());
        }
        let total = (self.status.cards - self.status.burned) as usize;
        let bar = online.app.out.counting("Reading cards", total, QUICK);
        let mut pages = pin!(online.game.ledger_pages(self.block, self.status.cards));
        while !is_enough(self)
            && let Some(page) = pages.try_next().await?
        {
            bar.inc(page.len() as u64);
            self.cards.extend(page);
        }
        Ok(())
    }
}
