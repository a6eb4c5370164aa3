//! The one connection that writes, and the lock that keeps it the only one.

use super::location::Location;
use crate::Error;
use sqlx::{AnyConnection, Connection, Executor};
use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    time::Duration,
};

/// "chimera" in ASCII. PostgreSQL keeps advisory locks apart for each database.
const ADVISORY_LOCK: i64 = 0x63_68_69_6d_65_72_61;
/// A writer that was just killed may hold its lock a moment longer.
const LOCK_ATTEMPTS: u32 = 10;
const LOCK_PAUSE: Duration = Duration::from_millis(100);
/// 16 MB.
pub(super) const SQLITE_CACHE: &str = "PRAGMA cache_size = -16384";

/// Both kinds of lock end with the process, however it dies.
pub(super) struct Writer {
    location: Location,
    connection: Option<AnyConnection>,
    /// SQLite's lock. PostgreSQL's belongs to the connection, so no write can outlive the lock.
    lock_file: Option<File>,
}

impl Writer {
    pub fn new(location: Location) -> Self {
        Self { location, connection: None, lock_file: None }
    }

    /// The connection, which is opened and given the lock if there is none.
    pub async fn connection(&mut self) -> Result<&mut AnyConnection, Error> {
        let connection = self.take().await?;
        Ok(self.connection.insert(connection))
    }

    /// Hands over the connection for long work. If that work is cancelled, the connection is
    /// dropped with it, and [`Writer::close`] has no running statement to wait for.
    pub async fn take(&mut self) -> Result<AnyConnection, Error> {
        match self.connection.take() {
            Some(connection) => Ok(connection),
            None => self.connect().await,
        }
    }

    pub fn give_back(&mut self, connection: AnyConnection) {
        self.connection = Some(connection);
    }

    /// Drops a connection that has failed, so that the next write opens another.
    pub fn disconnect(&mut self) {
        self.connection = None;
    }

    pub async fn close(&mut self) {
        if let Some(connection) = self.connection.take() {
            // Everything is committed already, so a failure here loses nothing.
            let _ = connection.close().await;
        }
        self.lock_file = None;
    }

    async fn connect(&mut self) -> Result<AnyConnection, Error> {
        for _ in 0..LOCK_ATTEMPTS {
            if let Some(connection) = self.try_connect().await? {
                return Ok(connection);
            }
            tokio::time::sleep(LOCK_PAUSE).await;
        }
        Err(Error::SecondWriter(self.location.to_string()))
    }

    async fn try_connect(&mut self) -> Result<Option<AnyConnection>, sqlx::Error> {
        if let Location::Sqlite(path) = &self.location {
            if self.lock_file.is_none() {
                self.lock_file = lock_beside(path)?;
            }
            if self.lock_file.is_none() {
                return Ok(None);
            }
            let mut db = self.location.connect().await?;
            // A power cut can then lose the last commits, but only whole, and sync makes them again.
            db.execute("PRAGMA synchronous = NORMAL").await?;
            db.execute(SQLITE_CACHE).await?;
            // Every 16 MB. Commits rewrite the same pages, and a checkpoint copies each page once.
            db.execute("PRAGMA wal_autocheckpoint = 4096").await?;
            return Ok(Some(db));
        }
        let mut db = self.location.connect().await?;
        // Without probes, the server would hold the lock of a vanished host for two hours.
        db.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 5").await?;
        let lock = sqlx::query_scalar("SELECT pg_try_advisory_lock($1)").bind(ADVISORY_LOCK);
        let locked: bool = lock.fetch_one(&mut db).await?;
        Ok(locked.then_some(db))
    }
}

/// The lock has a file of its own, since closing any handle on a database drops SQLite's locks.
fn lock_beside(database: &Path) -> io::Result<Option<File>> {
    if let Some(folder) = database.parent() {
        fs::create_dir_all(folder)?;
    }
    let file = File::create(database.with_added_extension("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
