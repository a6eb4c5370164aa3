//! Rows that applying an event never reads, so that a batch can insert them together at its end.

use super::{Batch, Scale};
use crate::{
    Error,
    facets::{self, Facet},
};
use chimera_client::Hash;
use chimera_play::Event;
use chimera_rules::{
    Card, Side,
    beacon::Signature,
    protocol::{Address, CardId, DuelId, RequestId, Time},
};
use std::mem;

/// A row of `events`.
pub(super) struct Logged<'a> {
    pub id: u64,
    pub block: u32,
    pub extrinsic: u32,
    pub kind: &'static str,
    pub event: &'a Event,
}

/// Rows that are not inserted yet.
#[derive(Default)]
pub(super) struct Entries<'a> {
    blocks: Vec<(u32, Hash, Time)>,
    events: Vec<Logged<'a>>,
    accounts: Vec<(Address, u64)>,
    cards: Vec<(CardId, u64)>,
    rounds: Vec<(u64, u64, Signature)>,
    pub facets: Vec<(CardId, Facet)>,
    pub labels: Vec<(CardId, Card)>,
    pub duel_cards: Vec<(CardId, DuelId, Side)>,
    pub challenge_cards: Vec<(CardId, RequestId)>,
}

impl<'a> Batch<'a> {
    pub(super) fn log_block(&mut self, hash: Hash) {
        self.entries.blocks.push((self.block, hash, self.time));
    }

    pub(super) fn log(&mut self, row: Logged<'a>) {
        let Entries { events, accounts, cards, rounds, .. } = &mut self.entries;
        let Logged { id, event, .. } = row;
        events.push(row);
        accounts.extend(mem::take(&mut self.accounts).into_iter().map(|account| (account, id)));
        cards.extend(mem::take(&mut self.cards).into_iter().map(|card| (card, id)));
        if let Event::RoundVerified { round, signature } = event {
            rounds.push((id, *round, *signature));
        }
    }

    pub(super) async fn write_entries(&mut self) -> Result<(), Error> {
        let entries = mem::take(&mut self.entries);
        self.insert("blocks", 3, &entries.blocks, |query, &(number, hash, time)| {
            bind!(query, number, hash, time)
        })
        .await?;
        self.insert("events", 5, &entries.events, |query, row| {
            bind!(query, row.id, row.block, row.extrinsic, row.kind, Scale(row.event))
        })
        .await?;
        self.insert("event_accounts", 2, &entries.accounts, |query, &(account, event)| {
            bind!(query, account, event)
        })
        .await?;
        self.insert("event_cards", 2, &entries.cards, |query, &(card, event)| {
            bind!(query, card, event)
        })
        .await?;
        self.insert("rounds", 3, &entries.rounds, |query, &(event, round, signature)| {
            bind!(query, event, round, Scale(signature))
        })
        .await?;
        self.insert("card_traits", 4, &entries.facets, |query, (card, facet)| {
            bind!(query, *card, facet.name, &*facet.value, facet.number)
        })
        .await?;
        self.insert("card_labels", 3, &entries.labels, |query, (id, card)| {
            bind!(query, *id, facets::search_name(card), facets::peers(card))
        })
        .await?;
        self.insert("duel_cards", 3, &entries.duel_cards, |query, &(card, duel, side)| {
            bind!(query, card, duel, side)
        })
        .await?;
        self.insert("challenge_cards", 2, &entries.challenge_cards, |query, &(card, request)| {
            bind!(query, card, request)
        })
        .await
    }
}
