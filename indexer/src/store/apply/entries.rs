//! The log's rows. Applying an event never reads them, so a batch inserts them together at its end.

use super::{Batch, Query, Scale, log};
use crate::{Error, store::column::Column};
use chimera_client::{ContractEvent, EventRecord, Hash};
use chimera_rules::protocol::{Address, CardId, Event, Time};
use std::mem;

/// How many rows a statement may insert. With few sizes, each is prepared only once.
const STATEMENT_ROWS: [usize; 3] = [32, 4, 1];

/// Rows that are not inserted yet.
#[derive(Default)]
pub(super) struct Entries<'a> {
    blocks: Vec<(u32, Hash, Time)>,
    events: Vec<(u64, u32, &'a EventRecord)>,
    accounts: Vec<(Address, u64)>,
    cards: Vec<(CardId, u64)>,
}

impl<'a> Batch<'a> {
    pub(super) fn log_block(&mut self, hash: Hash) {
        self.entries.blocks.push((self.block, hash, self.time));
    }

    pub(super) async fn log(&mut self, id: u64, record: &'a EventRecord) -> Result<(), Error> {
        let Entries { events, accounts, cards, .. } = &mut self.entries;
        events.push((id, self.block, record));
        accounts.extend(mem::take(&mut self.accounts).into_iter().map(|account| (account, id)));
        cards.extend(mem::take(&mut self.cards).into_iter().map(|card| (card, id)));
        if let ContractEvent::Game(Event::RoundVerified { round, signature }) = &record.event {
            self.run(sql!("INSERT INTO rounds VALUES ($1, $2, $3)", id, *round, Scale(signature)))
                .await?;
        }
        Ok(())
    }

    pub(super) async fn write_log(&mut self) -> Result<(), Error> {
        let Entries { blocks, events, accounts, cards } = mem::take(&mut self.entries);
        self.insert("blocks", 3, &blocks, |query, &(number, hash, time)| {
            query.bind(number.to_sql()).bind(hash.to_sql()).bind(time.to_sql())
        })
        .await?;
        self.insert("events", 5, &events, |query, &(id, block, record)| {
            let query = query.bind(id.to_sql()).bind(block.to_sql());
            let (kind, data) = (log::kind(&record.event), Scale(&record.event));
            query.bind(record.extrinsic.to_sql()).bind(kind.to_sql()).bind(data.to_sql())
        })
        .await?;
        self.insert("event_accounts", 2, &accounts, |query, &(account, event)| {
            query.bind(account.to_sql()).bind(event.to_sql())
        })
        .await?;
        self.insert("event_cards", 2, &cards, |query, &(card, event)| {
            query.bind(card.to_sql()).bind(event.to_sql())
        })
        .await
    }

    /// A statement's trip to the database costs more than inserting a row, so rows share one.
    async fn insert<R>(
        &mut self,
        table: &str,
        columns: usize,
        mut rows: &[R],
        bind: impl for<'q> Fn(Query<'q>, &R) -> Query<'q>,
    ) -> Result<(), Error> {
        for size in STATEMENT_ROWS {
            let chunks = rows.chunks_exact(size);
            rows = chunks.remainder();
            let sql = format!("INSERT INTO {table} VALUES {}", placeholders(size, columns));
            for chunk in chunks {
                self.run(chunk.iter().fold(sqlx::query(&sql), &bind)).await?;
            }
        }
        Ok(())
    }
}

/// Such as `($1, $2), ($3, $4)`.
fn placeholders(rows: usize, columns: usize) -> String {
    let row = |row| {
        let numbers = (1..=columns).map(|column| format!("${}", row * columns + column));
        format!("({})", numbers.collect::<Vec<_>>().join(", "))
    };
    (0..rows).map(row).collect::<Vec<_>>().join(", ")
}
