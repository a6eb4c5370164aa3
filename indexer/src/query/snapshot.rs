//! The database as it was at one block.

use super::{Result, select::Select};
use crate::store::{Position, Store, column, from_column::FromColumn, log};
use chimera_rules::protocol::Moment;
use codec::Decode;
use sqlx::{Any, Row as _, Transaction, any::AnyRow};

/// A read transaction. Everything read through a snapshot is the state at `position`.
pub struct Snapshot {
    transaction: Transaction<'static, Any>,
    pub position: Position,
}

impl Snapshot {
    pub async fn take(store: &Store) -> Result<Self> {
        // Dropped halfway, sqlx's `begin` can leave a pooled connection inside its transaction.
        let in_task = store.clone();
        let begun = tokio::spawn(async move { in_task.snapshot().await });
        let mut transaction = begun.await.map_err(|_| sqlx::Error::WorkerCrashed)??;
        let position = Position::read(&mut transaction).await?;
        Ok(Self { transaction, position })
    }

    pub(super) fn now(&self) -> Moment {
        Moment { time: self.position.time, block: self.position.block }
    }

    pub(super) async fn configuration(&mut self) -> Result<(u32, Option<String>)> {
        Ok(log::configuration(&mut self.transaction).await?)
    }

    pub(super) async fn rows(&mut self, select: Select) -> Result<Vec<Row>> {
        if select.matches_nothing() {
            return Ok(Vec::new());
        }
        let text = select.to_string();
        tracing::trace!(sql = text, "query");
        let rows = select.bind(&text).fetch_all(&mut *self.transaction).await?;
        Ok(rows.into_iter().map(Row).collect())
    }

    pub(super) async fn row(&mut self, select: Select) -> Result<Option<Row>> {
        Ok(self.rows(select.then("LIMIT 1")).await?.pop())
    }

    /// How many rows there are, which takes as long as finding them all.
    pub(super) async fn count(&mut self, select: Select) -> Result<u64> {
        let row = self.row(select.with_columns("COUNT(*) AS total")).await?;
        row.map_or(Ok(0), |row| row.get("total"))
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
    pub fn get<T: FromColumn>(&self, name: &str) -> Result<T> {
        Ok(T::read(&self.0, name)?)
    }

    pub fn decode<T: Decode>(&self, name: &str) -> Result<T> {
        Ok(column::decode(self.0.try_get(name)?)?)
    }

    pub fn decode_optional<T: Decode>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.0.try_get::<Option<&[u8]>, _>(name)?.map(column::decode).transpose()?)
    }
}
