//! Where a database is, and how to connect to it.

use crate::Error;
use sqlx::{
    AnyConnection, AnyPool, Connection, Executor,
    any::{AnyConnectOptions, AnyPoolOptions},
};
use std::{
    fmt, io,
    path::{self, PathBuf},
    time::Duration,
};

const READERS: u32 = 8;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// It displays without a password.
#[derive(Clone)]
pub(super) enum Location {
    Sqlite(PathBuf),
    Postgres(AnyConnectOptions),
}

impl Location {
    pub fn parse(text: &str) -> Result<Self, Error> {
        sqlx::any::install_default_drivers();
        match text.split_once("://") {
            Some(("postgres" | "postgresql", _)) => {
                text.parse().map(Self::Postgres).map_err(|_| Error::BadLocation)
            }
            Some(("sqlite", path)) => Self::file(path),
            Some(_) => Err(Error::BadLocation),
            None => Self::file(text),
        }
    }

    /// Links are followed, so that two names of one file share one lock.
    fn file(path: &str) -> Result<Self, Error> {
        let resolved = std::fs::canonicalize(path).or_else(|_| path::absolute(path));
        resolved.ok().filter(|path| !path.is_dir()).map(Self::Sqlite).ok_or(Error::BadLocation)
    }

    fn options(&self, sqlite_mode: &str) -> Result<AnyConnectOptions, sqlx::Error> {
        match self {
            Self::Postgres(options) => Ok(options.clone()),
            Self::Sqlite(path) => {
                let path = path.to_string_lossy();
                let path = path.replace('%', "%25").replace('?', "%3F").replace('#', "%23");
                format!("sqlite:{path}?mode={sqlite_mode}").parse()
            }
        }
    }

    /// A connection that may write. It creates a missing SQLite file.
    pub async fn connect(&self) -> Result<AnyConnection, sqlx::Error> {
        let options = self.options("rwc")?;
        tokio::time::timeout(CONNECT_TIMEOUT, AnyConnection::connect_with(&options))
            .await
            .map_err(io::Error::from)?
    }

    /// Connections that the database itself keeps from writing. They open when first needed.
    pub fn readers(&self) -> Result<AnyPool, sqlx::Error> {
        let pool = AnyPoolOptions::new().max_connections(READERS).acquire_timeout(CONNECT_TIMEOUT);
        let pool = match self {
            // A file's connection can't drop, so testing it before each use only costs time.
            Self::Sqlite(_) => pool.test_before_acquire(false),
            Self::Postgres(_) => pool.after_connect(|db, _| {
                Box::pin(async move {
                    let snapshots = "SET SESSION CHARACTERISTICS AS TRANSACTION \
                                     ISOLATION LEVEL REPEATABLE READ, READ ONLY";
                    db.execute(snapshots).await.map(drop)
                })
            }),
        };
        Ok(pool.connect_lazy_with(self.options("ro")?))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(AnyConnectOptions { database_url: url, .. }) => {
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                write!(f, "postgres://{}{port}{}", url.host_str().unwrap_or_default(), url.path())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_never_shown() {
        let url = "postgresql://ann:secret@localhost:5433/cards?password=secret";
        assert_eq!(Location::parse(url).unwrap().to_string(), "postgres://localhost:5433/cards");
    }

    #[test]
    fn other_databases_and_folders_are_refused() {
        for text in ["mysql://localhost/cards", "postgres://localhost:port", "", "."] {
            assert!(matches!(Location::parse(text), Err(Error::BadLocation)), "{text}");
        }
    }
}
