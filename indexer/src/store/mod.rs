//! The database: opening it, writing blocks to it, and telling readers how far it has come.

/// Binds a query's next parameters to values of [`column::Column`] types.
macro_rules! bind {
    ($query:expr $(, $value:expr)*) => {
        $query$(.bind($crate::store::column::Column::to_sql($value)))*
    };
}

/// A query with its `$1`, `$2`… bound.
macro_rules! sql {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        bind!(sqlx::query::<sqlx::Any>($sql) $(, $value)*)
    };
}

mod apply;
pub(crate) mod column;
pub(crate) mod from_column;
mod location;
pub(crate) mod log;
mod open;
mod position;
mod rebuild;
pub(crate) mod remedy;
mod schema;
mod writer;

pub(crate) use open::Identity;
pub use position::Position;

use crate::{Error, metrics::Metrics};
use chimera_client::BlockLog;
use chimera_rules::protocol::Time;
use location::Location;
use sqlx::{Any, AnyConnection, AnyPool, Connection, Row, Transaction};
use std::{fmt, sync::Arc, time::Duration};
use tokio::sync::{Mutex, MutexGuard, watch};
use writer::Writer;

/// A connection whose packets vanish never fails by itself.
const WRITE_TIMEOUT: Duration = Duration::from_secs(120);

/// The index of one deployment, in SQLite or PostgreSQL. Clones share their connections.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    location: Location,
    identity: Identity,
    readers: AnyPool,
    writer: Option<Mutex<Writer>>,
    position: watch::Sender<Position>,
    metrics: Metrics,
}

/// A run of blocks that follows the cursor.
#[derive(Clone, Copy)]
pub(crate) struct Advance<'a> {
    /// The blocks that have events, in order.
    pub blocks: &'a [BlockLog],
    /// The run's last block, and that block's time.
    pub through: u32,
    pub time: Time,
    /// The chain's finalized head.
    pub head: u32,
}

impl Store {
    /// How far the index has come, as last heard. Asking does no I/O.
    pub fn position(&self) -> Position {
        *self.0.position.borrow()
    }

    /// Wakes when the position changes, whichever process writes.
    pub fn subscribe(&self) -> watch::Receiver<Position> {
        self.0.position.subscribe()
    }

    /// Indexes blocks from a source other than [`crate::sync::run`], all or none, and takes the last
    /// to be the chain's head. Each must start with the link to the one before it.
    pub async fn apply(&self, blocks: &[BlockLog]) -> Result<Position, Error> {
        let Some(last) = blocks.last() else { return Ok(self.position()) };
        let (_, time) = log::link(last)?;
        self.advance(Advance { blocks, through: last.number, time, head: last.number }).await
    }

    /// Closes every connection and lets another writer in. Clones are closed too.
    pub async fn close(&self) {
        self.0.readers.close().await;
        if let Some(writer) = &self.0.writer {
            writer.lock().await.close().await;
        }
    }

    /// Connections that can only read.
    pub(crate) fn pool(&self) -> &AnyPool {
        &self.0.readers
    }

    /// A view that no later block changes.
    pub(crate) async fn snapshot(&self) -> Result<Transaction<'static, Any>, Error> {
        Ok(self.pool().begin().await?)
    }

    pub(crate) fn identity(&self) -> &Identity {
        &self.0.identity
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    /// The number and hash of the last logged block that is not above `limit`.
    pub(crate) async fn last_block_up_to(
        &self,
        limit: u32,
    ) -> Result<Option<(u32, String)>, Error> {
        let query = sql!(
            "SELECT number, hash FROM blocks WHERE number <= $1 ORDER BY number DESC LIMIT 1",
            limit,
        );
        let Some(row) = query.fetch_optional(self.pool()).await? else { return Ok(None) };
        Ok(Some((column::narrow(row.try_get(0)?)?, row.try_get(1)?)))
    }

    /// Commits the blocks' rows together with the cursor.
    pub(crate) async fn advance(&self, advance: Advance<'_>) -> Result<Position, Error> {
        self.write(Some(advance)).await
    }

    /// Reads the cursor as the writer. After a failure, only the database knows what was committed.
    pub(crate) async fn resume(&self) -> Result<Position, Error> {
        self.write(None).await
    }

    /// Rebuilds the derived tables if they are an older schema's. `progress` hears each new
    /// percentage, from 0 to 100. Dropping the future leaves the database as it was.
    pub(crate) async fn rebuild(
        &self,
        progress: &mut (impl FnMut(Position) + Send),
    ) -> Result<(), Error> {
        let before = self.position();
        if !before.needs_rebuild() {
            return Ok(());
        }
        let mut writer = self.writer().await?;
        tracing::info!(events = before.last_event, "rebuilding the index for this release");
        let mut reported = None;
        let mut report = |percent| {
            let position = Position { rebuilt_percent: Some(percent), ..before };
            self.0.publish(position);
            if reported.replace(percent) != Some(percent) {
                progress(position);
            }
        };
        report(0);
        let mut db = writer.take().await?;
        let rebuilt = rebuild::run(&mut db, &self.0.location, &mut report).await;
        if let Err(Error::Database(_)) = rebuilt {
            self.0.publish_outage();
        }
        rebuilt?;
        writer.give_back(db);
        report(100);
        self.0.publish(Position { rebuilt_percent: None, ..before });
        tracing::info!("rebuilt the index");
        Ok(())
    }

    async fn writer(&self) -> Result<MutexGuard<'_, Writer>, Error> {
        let writer = self.0.writer.as_ref().ok_or(Error::ReadOnly)?.lock().await;
        if self.pool().is_closed() { Err(Error::ReadOnly) } else { Ok(writer) }
    }

    async fn write(&self, advance: Option<Advance<'_>>) -> Result<Position, Error> {
        let mut writer = self.writer().await?;
        let write = async { self.commit(writer.connection().await?, advance).await };
        let result = tokio::time::timeout(WRITE_TIMEOUT, write)
            .await
            .unwrap_or_else(|late| Err(sqlx::Error::Io(late.into()).into()));
        match &result {
            Ok(position) => self.0.publish(*position),
            Err(Error::Database(_)) => {
                writer.disconnect();
                self.0.publish_outage();
            }
            Err(_) => {}
        }
        result
    }

    async fn commit(
        &self,
        db: &mut AnyConnection,
        advance: Option<Advance<'_>>,
    ) -> Result<Position, Error> {
        // An earlier run's readiness says nothing of the blocks that have come since.
        let mut position =
            Position { caught_up_at: self.position().caught_up_at, ..Position::read(db).await? };
        if position.needs_rebuild() {
            return Err(Error::NotIndexed(self.to_string()));
        }
        let Some(Advance { blocks, through, time, head }) = advance else { return Ok(position) };

        let mut transaction = db.begin().await?;
        apply::blocks(&mut transaction, &mut position, blocks).await?;
        (position.block, position.time, position.head) = (through, time, head);
        if through >= head {
            position.caught_up_at = chimera_client::now();
        }
        position.write(&mut transaction).await?;
        transaction.commit().await?;
        Ok(position)
    }
}

impl Shared {
    fn publish(&self, position: Position) {
        self.position.send_if_modified(|known| std::mem::replace(known, position) != position);
    }

    fn publish_outage(&self) {
        self.metrics.database_errors.inc();
        self.position.send_if_modified(|known| std::mem::take(&mut known.caught_up_at) != 0);
    }
}

/// Where the database is, without any password.
impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.location.fmt(f)
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Store({})", self.0.location)
    }
}
