//! Where a database is, and how to connect to it.

use super::remedy;
use crate::Error;
use sqlx::{
    AnyConnection, AnyPool, Connection, Executor, Row,
    any::{AnyConnectOptions, AnyPoolOptions},
};
use std::{
    fmt, io,
    path::{self, PathBuf},
    time::Duration,
};

const READERS: u32 = 8;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// Displays without any password.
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
                let options = text.parse().ok().filter(|options| !has_spilled_password(options));
                options.map(Self::Postgres).ok_or(Error::BadLocation)
            }
            Some(("sqlite", path)) => Self::file(path),
            Some(_) => Err(Error::BadLocation),
            None if is_meant_for_a_server(text) => Err(Error::BadLocation),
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

    /// A connection that may write. A missing SQLite file is created.
    pub async fn connect(&self) -> Result<AnyConnection, sqlx::Error> {
        let options = self.options("rwc")?;
        tokio::time::timeout(CONNECT_TIMEOUT, AnyConnection::connect_with(&options))
            .await
            .map_err(io::Error::from)?
    }

    /// Refuses a pooler that lends one session to several connections. The writer's lock and the
    /// readers' settings belong to a session, and would reach whoever had it next.
    pub async fn check_sessions(&self) -> Result<(), Error> {
        if let Self::Sqlite(_) = self {
            return Ok(());
        }
        let (mut first, mut second) = (self.connect().await?, self.connect().await?);
        let mut sessions: Vec<i64> = Vec::new();
        for db in [&mut first, &mut second] {
            sessions
                .push(db.fetch_one("SELECT CAST(pg_backend_pid() AS BIGINT)").await?.try_get(0)?);
        }
        tokio::try_join!(first.close(), second.close())?;
        if sessions[0] == sessions[1] {
            let (location, reason) = (self.to_string(), "two connections share a session".into());
            return Err(Error::Unusable { location, reason, remedy: remedy::POOLER });
        }
        Ok(())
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

/// A `/`, `?` or `#` in a password ends the host early, and leaves the `@` in a later part.
fn has_spilled_password(AnyConnectOptions { database_url: url, .. }: &AnyConnectOptions) -> bool {
    const MAY_HOLD_AN_AT: [&str; 7] =
        ["user=", "password=", "dbname=", "host=", "application_name=", "options", "ssl"];
    let is_stray = |pair: &str| !MAY_HOLD_AN_AT.iter().any(|name| pair.starts_with(name));
    let strays = url.query().unwrap_or_default().split('&').filter(|pair| is_stray(pair));
    strays.chain([url.path()]).chain(url.fragment()).any(|part| part.contains('@'))
}

/// A mistyped URL, or libpq's `host=… password=…`. Either would name a new file after a password.
fn is_meant_for_a_server(text: &str) -> bool {
    const KEYWORDS: [&str; 6] = ["host", "hostaddr", "server", "dbname", "user", "password"];
    let text = text.trim().to_lowercase();
    let has_credentials = text.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
    let has_keyword = text.split_inclusive('=').filter_map(|it| it.strip_suffix('=')).any(|it| {
        it.trim_end().rsplit([' ', ';']).next().is_some_and(|word| KEYWORDS.contains(&word))
    });
    let has_scheme = text.starts_with("postgres:") || text.starts_with("postgresql:");
    !text.starts_with(['/', '.']) && (has_credentials || has_keyword || has_scheme)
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
    fn what_would_show_a_password_is_refused() {
        for text in [
            "postgres://ann:/secret@localhost/cards",
            "postgres://ann:123/secret@localhost/cards",
            "postgres://ann:123?secret=1@localhost/cards",
            "postgres://ann:123#secret@localhost/cards",
            "postgres://ann:at@home/secret@localhost/cards",
            "postgres:/ann:secret@localhost/cards",
            "postgres//ann:secret@localhost/cards",
            "ann:secret@localhost/cards",
            "host=localhost password=secret",
            "port = 5432 password = secret",
            "Server=localhost;Password=secret",
        ] {
            assert!(matches!(Location::parse(text), Err(Error::BadLocation)), "{text}");
        }
        for text in [
            "postgres://ann:%2Fsecret@localhost/cards",
            "postgres://localhost:5432/cards?user=ann@example&password=at@home",
            "./user=ann.sqlite",
            "ann@home.sqlite",
        ] {
            assert!(Location::parse(text).is_ok(), "{text}");
        }
    }

    #[test]
    fn other_databases_and_folders_are_refused() {
        for text in ["mysql://localhost/cards", "postgres://localhost:port", "", "."] {
            assert!(matches!(Location::parse(text), Err(Error::BadLocation)), "{text}");
        }
    }
}
