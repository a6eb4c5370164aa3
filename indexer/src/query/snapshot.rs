//! The database as it was at one block.

use super::{Money, Result, select::Select};
use crate::store::{Position, Store, column, log};
use chimera_rules::{
    Set, Side,
    gabimon::Gabimon,
    protocol::{Address, DuelStatus},
};
use codec::Decode;
use sqlx::{Any, Row as _, Transaction, any::AnyRow};

/// A read transaction. Everything read through it is the state at `position`.
pub struct Snapshot {
    transaction: Transaction<'static, Any>,
    store: Store,
    pub position: Position,
}

impl Snapshot {
    pub async fn take(store: &Store) -> Result<Self> {
        // Dropped halfway, sqlx's `begin` can leave a pooled connection inside its transaction.
        let in_task = store.clone();
        let begun = tokio::spawn(async move { in_task.snapshot().await });
        let mut transaction = begun.await.map_err(|_| sqlx::Error::WorkerCrashed)??;
        let position = Position::read(&mut transaction).await?;
        Ok(Self { transaction, store: store.clone(), position })
    }

    pub(super) async fn lacks(&mut self, table: &str) -> Result<bool> {
        Ok(self.store.lacks(&mut self.transaction, table).await?)
    }

    pub(super) fn contract(&self) -> Result<Address> {
        Ok(self.store.identity().contract()?)
    }

    pub(super) async fn configuration(&mut self) -> Result<(u32, Option<String>)> {
        Ok(log::configuration(&mut self.transaction).await?)
    }

    pub(super) async fn rows(&mut self, select: Select) -> Result<Vec<Row>> {
        let text = select.to_string();
        tracing::trace!(sql = text, "query");
        let rows = select.bind(&text).fetch_all(&mut *self.transaction).await?;
        Ok(rows.into_iter().map(Row).collect())
    }

    pub(super) async fn row(&mut self, select: Select) -> Result<Option<Row>> {
        Ok(self.rows(select.then("LIMIT 1")).await?.pop())
    }

    pub(super) async fn all<T>(
        &mut self,
        select: Select,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.rows(select).await?.iter().map(read).collect()
    }
}

/// A row whose columns are read as the game's types.
pub struct Row(AnyRow);

impl Row {
    pub fn get<T: Column>(&self, name: &str) -> Result<T> {
        T::convert(self.0.try_get(name)?)
    }

    pub fn optional<T: Column>(&self, name: &str) -> Result<Option<T>> {
        self.0.try_get::<Option<T::Stored>, _>(name)?.map(T::convert).transpose()
    }

    pub fn decode<T: Decode>(&self, name: &str) -> Result<T> {
        Ok(column::decode(self.0.try_get(name)?)?)
    }

    pub fn decode_optional<T: Decode>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.0.try_get::<Option<&[u8]>, _>(name)?.map(column::decode).transpose()?)
    }
}

/// A type that one column holds.
pub trait Column: Sized {
    type Stored: for<'r> sqlx::Decode<'r, Any> + sqlx::Type<Any>;

    fn convert(stored: Self::Stored) -> Result<Self>;
}

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl Column for $type {
            type Stored = i64;

            fn convert(stored: i64) -> Result<Self> {
                Ok(column::narrow(stored)?)
            }
        }
    )+};
}
integers!(u8, u16, u32, u64, i64);

impl Column for String {
    type Stored = Self;

    fn convert(stored: Self) -> Result<Self> {
        Ok(stored)
    }
}

impl Column for Money {
    type Stored = String;

    fn convert(stored: String) -> Result<Self> {
        Ok(Self(column::parse_amount(&stored)?))
    }
}

macro_rules! parsed {
    ($($type:ty),+) => {$(
        impl Column for $type {
            type Stored = String;

            fn convert(stored: String) -> Result<Self> {
                Ok(stored.parse().map_err(|error| sqlx::Error::Decode(Box::new(error)))?)
            }
        }
    )+};
}
parsed!(Address, DuelStatus, Set);

impl Column for Side {
    type Stored = i64;

    fn convert(stored: i64) -> Result<Self> {
        let side = Self::BOTH.get(column::narrow::<usize>(stored)?);
        Ok(*side.ok_or_else(|| crate::Error::Corrupt(format!("{stored} is no side")))?)
    }
}

impl Column for Gabimon {
    type Stored = i64;

    fn convert(stored: i64) -> Result<Self> {
        let card = Self::new(column::narrow(stored)?);
        Ok(card.ok_or_else(|| crate::Error::Corrupt(format!("{stored} is no Gabimon's number")))?)
    }
}
