//! Cards as the contract has them at the best block.
//!
//! Asking about just a deck's cards would tell the node or the API the deck, which is an opener's
//! secret. So decks are looked up in all of their owner's cards, or in the whole ledger.

use crate::{
    failure::refused,
    index::{self, Parameters},
    online::{Online, entrant},
};
use anyhow::Result;
use chimera_client::{ContractEvent, Head, messages};
use chimera_rules::{
    Card, Deck,
    protocol::{Address, Amount, CardId, CardRecord, Entrant, Error, Event, Lineup, Status},
};
use futures::{StreamExt, TryStreamExt, stream};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    pin::pin,
};

const PRIZES_AT_ONCE: usize = 16;

/// Some of the cards, or all.
pub struct Ledger {
    block: Head,
    status: Status,
    cards: BTreeMap<CardId, CardRecord>,
}

impl Ledger {
    async fn empty(online: &Online<'_>) -> Result<Self> {
        let block = online.game.chain().best_head().await?;
        let status = online.game.read_at(block.hash, messages::status()).await?;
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

    /// All of an account's cards, and no others. The contract counts them, so none can be missed.
    pub async fn of(online: &Online<'_>, owner: Address) -> Result<Self> {
        let by_owner = [("owner".into(), owner.to_string())];
        let (ledger, listed) =
            tokio::join!(Self::empty(online), index::list(online, "cards", &by_owner, index::ALL));
        let mut ledger = ledger?;
        let counting =
            async { Ok(online.game.read_at(ledger.block.hash, messages::account(owner)).await?) };
        let ids = listed.iter().flat_map(|listed| listed.ids.iter().copied()).collect();
        let reading = async { anyhow::Ok(online.game.cards_at(ledger.block.hash, &ids).await?) };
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
                ContractEvent::Transfer { to, id, .. } if to == Some(owner) => Some(id),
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
            let (game, block) = (&online.game, online.game.chain().finalized_head().await?.hash);
            let reads = (
                game.read_at(block, messages::status()),
                game.read_at(block, messages::account(owner)),
            );
            let (status, account) = tokio::try_join!(reads.0, reads.1)?;
            anyhow::Ok((status.cards, account.cards as usize))
        };
        let (ledger, (newest, held)) = tokio::try_join!(Self::of(online, owner), finalized())?;
        if ledger.cards.len() <= held && ledger.cards.keys().all(|&id| id <= newest) {
            return Ok(ledger);
        }
        online.wait_for_finality("Your newest cards are not final yet", ledger.block).await?;
        let (mut ledger, (newest, _)) = tokio::try_join!(Self::of(online, owner), finalized())?;
        ledger.cards.retain(|&id, _| id <= newest);
        Ok(ledger)
    }

    /// Cards that include the first `most` that match one of the API's queries.
    pub async fn matching(online: &Online<'_>, query: &Parameters, most: usize) -> Result<Self> {
        let mut ledger = Self::empty(online).await?;
        let mut has_new_winners = false;
        let changed = |event: &ContractEvent| match event {
            ContractEvent::Game(Event::TournamentDrawn { .. }) => {
                has_new_winners = true;
                None
            }
            ContractEvent::Transfer { id, .. }
            | ContractEvent::Game(
                Event::Offered { id, .. }
                | Event::ConditionChanged { id, .. }
                | Event::PrizeClaimed { id, .. },
            ) => Some(*id),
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

    pub fn entrants(&self) -> Vec<Entrant> {
        self.records().map(|(id, record)| entrant(id, record)).collect()
    }

    pub fn lineup(&self, deck: &Deck<CardId>) -> Result<Lineup> {
        deck.try_map(|&id| Ok(entrant(id, self.card(id)?)))
    }

    /// The unclaimed prizes of those of `ids` that have one.
    pub async fn prizes(
        &self,
        online: &Online<'_>,
        ids: impl IntoIterator<Item = CardId>,
    ) -> Result<HashMap<CardId, Amount>> {
        let number = |id| match self.cards.get(&id)?.card {
            Card::Gabimon(gabimon) if self.status.tournaments > 0 => Some((id, gabimon.number())),
            _ => None,
        };
        let mut contenders: Vec<_> = ids.into_iter().filter_map(number).collect();
        // Each takes a request, so it pays to rule most of them out first.
        if contenders.len() > PRIZES_AT_ONCE {
            self.keep_possible_winners(online, &mut contenders).await;
        }
        let bar = online.app.out.counting("Reading prizes", contenders.len(), 8 * PRIZES_AT_ONCE);
        let mut prizes: HashMap<_, _> = stream::iter(contenders)
            .map(|(id, _)| async move {
                anyhow::Ok((id, online.game.read_at(self.block.hash, messages::prize(id)).await?))
            })
            .buffer_unordered(PRIZES_AT_ONCE)
            .inspect(|_| bar.inc(1))
            .try_collect()
            .await?;
        prizes.retain(|_, prize| *prize > 0);
        Ok(prizes)
    }

    /// Keeps those that the index gives a prize, or that have won or changed hands since.
    async fn keep_possible_winners(
        &self,
        online: &Online<'_>,
        contenders: &mut Vec<(CardId, u16)>,
    ) {
        let mut query = vec![("has_prize".into(), "true".into())];
        let owners: BTreeSet<_> = self.cards.values().map(|record| record.owner).collect();
        if let (Some(owner), 1) = (owners.first(), owners.len()) {
            query.push(("owner".into(), owner.to_string()));
        }
        let Some(listed) = index::list(online, "cards", &query, index::ALL).await else { return };
        let latest = self.status.latest_link;
        let Some(events) = index::events_since(online, &listed, latest).await else { return };
        let (mut ids, mut numbers) = (BTreeSet::from_iter(listed.ids), BTreeSet::new());
        for event in events {
            match event {
                ContractEvent::Transfer { id, .. } => ids.extend([id]),
                ContractEvent::Game(Event::TournamentDrawn { prizes, .. }) => {
                    numbers.extend(prizes.iter().map(|prize| prize.number));
                }
                _ => {}
            }
        }
        contenders.retain(|(id, number)| ids.contains(id) || numbers.contains(number));
    }

    async fn read(
        &mut self,
        online: &Online<'_>,
        ids: impl IntoIterator<Item = CardId>,
    ) -> Result<()> {
        let ids = ids.into_iter().collect();
        self.cards.extend(online.game.cards_at(self.block.hash, &ids).await?);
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
        let mut pages = pin!(online.game.ledger_pages(self.block.hash, self.status.cards));
        while !is_enough(self)
            && let Some(page) = pages.try_next().await?
        {
            bar.inc(page.len() as u64);
            self.cards.extend(page);
        }
        Ok(())
    }
}
