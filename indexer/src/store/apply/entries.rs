//! Rows that applying an event never reads, so that a batch can insert them together at its end.

use super::{Batch, Scale};
use crate::{
    Error,
    facets::{self, Facet},
};
use chimera_client::Hash;
use chimera_play::Event;
use chimera_rules::{
    Card, Set,
    beacon::Signature,
    protocol::{Address, Amount, CardId, ContestId, RequestId, Time},
};
use std::{collections::BTreeSet, mem};

pub(super) struct EventRow<'a> {
    pub id: u64,
    pub block: u32,
    pub extrinsic: u32,
    pub kind: &'static str,
    pub event: &'a Event,
}

pub(super) struct LadderFightRow {
    pub id: RequestId,
    pub set: Set,
    pub season: u32,
    pub event: u64,
    pub players: [Address; 2],
    pub rating_gain: i64,
    pub ratings: [i64; 2],
}

/// Rows that are not inserted yet.
#[derive(Default)]
pub(super) struct Entries<'a> {
    pub blocks: Vec<(u32, Hash, Time)>,
    pub events: Vec<EventRow<'a>>,
    accounts: Vec<(Address, u64)>,
    cards: Vec<(CardId, u64)>,
    inbox: BTreeSet<(Address, u64)>,
    pub prices: Vec<(u64, Amount)>,
    pub ladder_fights: Vec<LadderFightRow>,
    pub rounds: Vec<(u64, u64, Signature)>,
    pub facets: Vec<(CardId, Facet)>,
    pub labels: Vec<(CardId, Card)>,
    pub contest_cards: BTreeSet<(CardId, ContestId)>,
    pub challenge_cards: Vec<(CardId, RequestId)>,
}

impl Batch<'_> {
    /// Adds the event in hand to the history of each account and card that the event concerns.
    pub(super) fn file_under_subjects(&mut self) {
        let (Entries { accounts, cards, .. }, id) = (&mut self.entries, self.event);
        accounts.extend(mem::take(&mut self.accounts).into_iter().map(|account| (account, id)));
        cards.extend(mem::take(&mut self.cards).into_iter().map(|card| (card, id)));
    }

    /// Puts the event in hand in the inbox of each of `accounts`.
    pub(super) fn tell(&mut self, accounts: impl IntoIterator<Item = Address>) {
        self.entries.inbox.extend(accounts.into_iter().map(|account| (account, self.event)));
    }

    pub(super) async fn write_entries(&mut self) -> Result<(), Error> {
        let mut entries = mem::take(&mut self.entries);
        // In the order of its key, a large batch visits each page of a table once.
        entries.accounts.sort_unstable();
        entries.cards.sort_unstable();
        self.insert("blocks", 3, &entries.blocks, |query, &(number, hash, time)| {
            bind!(query, number, hash, time)
        })
        .await?;
        self.insert("events", 5, &entries.events, |query, row| {
            bind!(query, row.id, row.block, row.extrinsic, row.kind, Scale(row.event))
        })
        .await?;
        let inbox = Vec::from_iter(entries.inbox);
        for (table, rows) in [("event_accounts", entries.accounts), ("inbox", inbox)] {
            self.insert(table, 2, &rows, |query, &(account, event)| bind!(query, account, event))
                .await?;
        }
        self.insert("event_prices", 2, &entries.prices, |query, &(event, price)| {
            bind!(query, event, price)
        })
        .await?;
        self.write_ladder_fights(&entries.ladder_fights).await?;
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
        // A card that the opener sold to the accepter is on both sides.
        let (cards, once) = (Vec::from_iter(entries.contest_cards), "ON CONFLICT DO NOTHING");
        self.upsert("contest_cards", 3, once, &cards, |query, &(card, id)| {
            bind!(query, card, id.kind, id.number)
        })
        .await?;
        self.insert("challenge_cards", 2, &entries.challenge_cards, |query, &(card, request)| {
            bind!(query, card, request)
        })
        .await
    }

    async fn write_ladder_fights(&mut self, fights: &[LadderFightRow]) -> Result<(), Error> {
        self.insert("ladder_fights", 6, fights, |query, it| {
            bind!(query, it.id, it.set, it.season, it.event, it.rating_gain, Scale(it.ratings))
        })
        .await?;
        let players = fights.iter().flat_map(|it| it.players.map(|player| (player, it.id, it.set)));
        self.insert("ladder_players", 3, &Vec::from_iter(players), |query, &(player, id, set)| {
            bind!(query, player, id, set)
        })
        .await
    }
}
