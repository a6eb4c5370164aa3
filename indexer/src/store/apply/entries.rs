//! Rows that applying an event never reads, so that a batch can insert them together at its end.

use super::{Batch, Scale, log};
use crate::{Error, facets::Facet};
use chimera_client::{ContractEvent, EventRecord, Hash};
use chimera_rules::{
    Side,
    beacon::Signature,
    protocol::{Address, CardId, DuelId, Event, RequestId, Time},
};
use std::mem;

/// Rows that are not inserted yet.
#[derive(Default)]
pub(super) struct Entries<'a> {
    blocks: Vec<(u32, Hash, Time)>,
    events: Vec<(u64, u32, &'a EventRecord)>,
    accounts: Vec<(Address, u64)>,
    cards: Vec<(CardId, u64)>,
    rounds: Vec<(u64, u64, Signature)>,
    pub facets: Vec<(CardId, Facet)>,
    pub duel_cards: Vec<(CardId, DuelId, Side)>,
    pub challenge_cards: Vec<(CardId, RequestId)>,
}

impl<'a> Batch<'a> {
    pub(super) fn log_block(&mut self, hash: Hash) {
        self.entries.blocks.push((self.block, hash, self.time));
    }

    pub(super) fn log(&mut self, id: u64, record: &'a EventRecord) {
        let Entries { events, accounts, cards, rounds, .. } = &mut self.entries;
        events.push((id, self.block, record));
        accounts.extend(mem::take(&mut self.accounts).into_iter().map(|account| (account, id)));
        cards.extend(mem::take(&mut self.cards).into_iter().map(|card| (card, id)));
        if let ContractEvent::Game(Event::RoundVerified { round, signature }) = &record.event {
            rounds.push((id, *round, *signature));
        }
    }

    pub(super) async fn write_entries(&mut self) -> Result<(), Error> {
        let entries = mem::take(&mut self.entries);
        self.insert("blocks", 3, &entries.blocks, |query, &(number, hash, time)| {
            bind!(query, number, hash, time)
        })
        .await?;
        self.insert(
            "events",
            5,
            &entries.events,
            |query, &(id, block, EventRecord { extrinsic, event })| {
                bind!(query, id, block, *extrinsic, log::kind(event), Scale(event))
            },
        )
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
