//! Rows that event after event changes. A batch holds them in memory and writes them together, since
//! each statement is a trip to another thread or machine, which costs more than the work it asks for.
//!
//! Until [`Batch::write_held`], these rows are newer than their tables.

use super::{Batch, Query, Scale};
use crate::{Error, store::from_column::FromColumn};
use chimera_play::Contest;
use chimera_rules::{
    Card, Condition, Outcome, Seed, Set, Side,
    protocol::{Address, Amount, CardId, ContestStatus, Kind, Lineup, RequestId, Time, Work},
};
use sqlx::any::AnyRow;
use std::{collections::BTreeMap, mem};

pub(super) trait HeldRow: Sized + 'static {
    type Key: Copy + Ord;

    const TABLE: &str;
    const COLUMNS: &[&str];
    const KEY: &[&str];
    /// The columns that a later event may change.
    const CHANGING: &[&str];

    fn key(&self) -> Self::Key;
    fn bind_key(key: Self::Key, query: Query<'_>) -> Query<'_>;
    fn read(row: &AnyRow) -> Result<Self, Error>;
    fn bind<'q>(&self, query: Query<'q>) -> Query<'q>;
    fn among(held: &mut Held) -> &mut Rows<Self>;
}

pub(super) struct Rows<R: HeldRow> {
    new: BTreeMap<R::Key, R>,
    loaded: BTreeMap<R::Key, R>,
}

impl<R: HeldRow> Default for Rows<R> {
    fn default() -> Self {
        Self { new: BTreeMap::new(), loaded: BTreeMap::new() }
    }
}

/// Declares a struct for each table, whose fields are named after its columns, and [`Held`].
macro_rules! held_rows {
    ($(struct $row:ident in $table:ident {
        key { $($key:ident: $key_type:ty),+ }
        fixed { $($fixed:ident: $fixed_type:ty,)+ }
        changing { $($changing:ident: $changing_type:ty,)+ }
    })+) => {
        #[derive(Default)]
        pub(super) struct Held {
            $($table: Rows<$row>,)+
        }

        $(pub(super) struct $row {
            $(pub $key: $key_type,)+
            $(pub $fixed: $fixed_type,)+
            $(pub $changing: $changing_type,)+
        }

        #[allow(unused_parens, reason = "a key of one column is no tuple")]
        impl HeldRow for $row {
            type Key = ($($key_type),+);

            const TABLE: &str = stringify!($table);
            const COLUMNS: &[&str] =
                &[$(stringify!($key),)+ $(stringify!($fixed),)+ $(stringify!($changing),)+];
            const KEY: &[&str] = &[$(stringify!($key),)+];
            const CHANGING: &[&str] = &[$(stringify!($changing),)+];

            fn key(&self) -> Self::Key {
                ($(self.$key),+)
            }

            fn bind_key(($($key),+): Self::Key, query: Query<'_>) -> Query<'_> {
                bind!(query $(, $key)+)
            }

            fn read(row: &AnyRow) -> Result<Self, Error> {
                Ok(Self {
                    $($key: FromColumn::read(row, stringify!($key))?,)+
                    $($fixed: FromColumn::read(row, stringify!($fixed))?,)+
                    $($changing: FromColumn::read(row, stringify!($changing))?,)+
                })
            }

            fn bind<'q>(&self, query: Query<'q>) -> Query<'q> {
                bind!(query $(, self.$key)+ $(, self.$fixed.clone())+ $(, self.$changing.clone())+)
            }

            fn among(held: &mut Held) -> &mut Rows<Self> {
                &mut held.$table
            }
        })+
    };
}

held_rows! {
    // `records.rs` adds a card's wins, losses and draws.
    struct CardRow in cards {
        key { id: CardId }
        fixed {
            card_set: Set,
            number: Option<u32>,
            card: Scale<Card>,
            rarity_score: u32,
            request: Option<RequestId>,
            minted_block: u32,
            minted_at: Time,
        }
        changing {
            condition: Scale<Condition>,
            owner: Option<Address>,
            approved: Option<Address>,
            price: Option<Amount>,
            prize: Amount,
            level: Option<u32>,
            durability: Option<u32>,
            burned_by: Option<RequestId>,
        }
    }

    struct RequestRow in requests {
        key { id: RequestId }
        fixed {
            account: Address,
            kind: String,
            work: Scale<Work>,
            round: u64,
            fee: Amount,
            requested_block: u32,
            requested_at: Time,
        }
        changing {
            seed: Option<Scale<Seed>>,
            settler: Option<Address>,
            ended_block: Option<u32>,
            ended_at: Option<Time>,
        }
    }

    struct ContestRow in contests {
        key { kind: Kind, id: u32 }
        fixed {
            card_set: Set,
            opener: Address,
            opened_block: u32,
            opened_at: Time,
        }
        changing {
            record: Scale<Contest>,
            status: ContestStatus,
            accepter: Option<Address>,
            deadline: Option<Time>,
            winner: Option<Side>,
            request: Option<RequestId>,
            rating_gain: Option<i64>,
            ratings: Option<Scale<[i64; 2]>>,
        }
    }

    struct ChallengeRow in challenges {
        key { request: RequestId }
        fixed {
            account: Address,
            lineup: Scale<Lineup>,
        }
        changing {
            seed: Option<Scale<Seed>>,
            outcome: Option<Scale<Outcome>>,
            winner: Option<Side>,
        }
    }
}

impl Batch<'_> {
    pub(super) fn hold_new<R: HeldRow>(&mut self, row: R) -> Result<(), Error> {
        match R::among(&mut self.held).new.insert(row.key(), row) {
            None => Ok(()),
            Some(_) => Err(self.unexpected(&format!("one of the {} twice", R::TABLE))),
        }
    }

    /// A row that an earlier event must have made. Changes to it are written with the batch.
    pub(super) async fn hold<R: HeldRow>(&mut self, key: R::Key) -> Result<&mut R, Error> {
        let Rows { new, loaded } = R::among(&mut self.held);
        if !new.contains_key(&key) && !loaded.contains_key(&key) {
            let (table, columns) = (R::TABLE, R::COLUMNS.join(", "));
            let is_key = (1..).zip(R::KEY).map(|(place, column)| format!("{column} = ${place}"));
            let is_key = is_key.collect::<Vec<_>>().join(" AND ");
            let sql = format!("SELECT {columns} FROM {table} WHERE {is_key}");
            let query = R::bind_key(key, sqlx::query(&sql));
            let row = self.row(&format!("row of the {table}"), query).await?;
            R::among(&mut self.held).loaded.insert(key, R::read(&row)?);
        }
        let Rows { new, loaded } = R::among(&mut self.held);
        Ok(new.get_mut(&key).or(loaded.get_mut(&key)).expect("it is new, or was just loaded"))
    }

    /// Must come before any statement that reads or changes the held rows' tables.
    pub(super) async fn write_held(&mut self) -> Result<(), Error> {
        let Held { cards, requests, contests, challenges } = mem::take(&mut self.held);
        self.write_players(contests.new.values().chain(contests.loaded.values()).collect()).await?;
        self.write_rows(cards).await?;
        self.write_rows(requests).await?;
        self.write_rows(contests).await?;
        self.write_rows(challenges).await
    }

    async fn write_rows<R: HeldRow>(&mut self, rows: Rows<R>) -> Result<(), Error> {
        let table = format!("{} ({})", R::TABLE, R::COLUMNS.join(", "));
        let changes: Vec<_> =
            R::CHANGING.iter().map(|it| format!("{it} = excluded.{it}")).collect();
        let update =
            format!("ON CONFLICT ({}) DO UPDATE SET {}", R::KEY.join(", "), changes.join(", "));
        for (rows, on_conflict) in [(rows.new, ""), (rows.loaded, &update)] {
            let rows = Vec::from_iter(rows.into_values());
            self.upsert(&table, R::COLUMNS.len(), on_conflict, &rows, |query, row| row.bind(query))
                .await?;
        }
        Ok(())
    }
}
