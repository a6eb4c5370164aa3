//! Replaces an older schema's derived tables with today's, by applying the log again.
//!
//! The whole rebuild is one transaction. No program of any release can see or write a half-built
//! index, and a rebuild that is killed leaves the older index as it was.

use super::{Position, apply, location::Location, log, remedy, schema, writer};
use crate::Error;
use sqlx::{AnyConnection, Connection, Executor};

/// A batch writes each account and card once, however many of its events concern them.
const EVENTS_A_BATCH: u64 = 50_000;
/// Roughly the share of the time that applying events takes. Making indexes takes the rest.
const APPLYING_PERCENT: u64 = 80;

/// 128 MB, since each batch adds to the histories of thousands of cards, each on its own page.
const SQLITE_CACHE: &str = "PRAGMA cache_size = -131072";
/// The write-ahead log has grown as large as the derived tables, and would keep that size.
const SQLITE_SHRINK: &str = "PRAGMA wal_checkpoint(TRUNCATE)";
/// Has the server notice a killed writer in the middle of a long statement, and free its lock.
/// The setting is new in PostgreSQL 14, and is refused on Windows.
const POSTGRES_WATCH_CLIENT: &str = "SELECT set_config(name, '200', true) FROM pg_settings
    WHERE name = 'client_connection_check_interval' AND version() LIKE '%linux%'";
/// The roles that may read the log, each as `GRANT` would name the role.
const POSTGRES_READERS: &str = "SELECT
    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS TEXT) END
    FROM pg_class, aclexplode(relacl)
    WHERE pg_class.oid = CAST('events' AS regclass) AND privilege_type = 'SELECT'";

/// `progress` hears the percentage that is done, which stays below 100.
pub(super) async fn run(
    db: &mut AnyConnection,
    location: &Location,
    mut progress: impl FnMut(u8) + Send,
) -> Result<(), Error> {
    let is_sqlite = matches!(location, Location::Sqlite(_));
    let mut transaction = db.begin().await?;
    let version = schema::version(&mut transaction, location).await?;
    if version == schema::VERSION {
        return Ok(transaction.commit().await?);
    }
    transaction.execute(if is_sqlite { SQLITE_CACHE } else { POSTGRES_WATCH_CLIENT }).await?;
    drop_derived(&mut transaction, location, version).await?;
    derive(&mut transaction, location, EVENTS_A_BATCH, &mut progress).await?;
    if !is_sqlite {
        prepare_for_readers(&mut transaction).await?;
    }
    sql!("UPDATE chimera_schema SET version = $1", schema::VERSION)
        .execute(&mut *transaction)
        .await?;
    transaction.commit().await?;
    if is_sqlite {
        db.execute(writer::SQLITE_CACHE).await?;
        db.execute(SQLITE_SHRINK).await?;
    }
    Ok(())
}

/// Drops only the tables that schema `version` made, since the operator may have added others.
async fn drop_derived(
    db: &mut AnyConnection,
    location: &Location,
    version: i64,
) -> Result<(), Error> {
    let present = schema::tables(db, location).await?;
    for table in schema::retired_tables(version) {
        db.execute(&*format!("DROP TABLE IF EXISTS {table}")).await?;
    }
    for (table, since) in schema::derived_tables() {
        if since <= version {
            db.execute(&*format!("DROP TABLE IF EXISTS {table}")).await?;
        } else if present.iter().any(|name| name == table) {
            let reason = format!("the table `{table}` is not Chimera's");
            let location = location.to_string();
            return Err(Error::Unusable { location, reason, remedy: remedy::NAME_TAKEN });
        }
    }
    Ok(())
}

async fn derive(
    db: &mut AnyConnection,
    location: &Location,
    events_a_batch: u64,
    progress: &mut (impl FnMut(u8) + Send),
) -> Result<(), Error> {
    let indexes = schema::create_for_rebuild(db, location).await?;
    let (mut applied, total) = (0, Position::read(db).await?.last_event);
    while applied < total {
        let through = total.min(applied + events_a_batch);
        let events = log::read_events(db, applied + 1..=through).await?;
        apply::logged(db, &events).await?;
        applied = through;
        progress((applied * APPLYING_PERCENT / total) as u8);
    }
    for (made, index) in (0..).zip(&indexes) {
        progress((APPLYING_PERCENT + made * (100 - APPLYING_PERCENT) / indexes.len() as u64) as u8);
        db.execute(*index).await?;
    }
    Ok(())
}

/// PostgreSQL drops a table's grants and its planner's statistics with the table. Servers need both.
async fn prepare_for_readers(db: &mut AnyConnection) -> Result<(), Error> {
    let readers: Vec<String> = sqlx::query_scalar(POSTGRES_READERS).fetch_all(&mut *db).await?;
    let tables = Vec::from_iter(schema::derived_tables().map(|(name, _)| name)).join(", ");
    for reader in readers {
        db.execute(&*format!("GRANT SELECT ON {tables} TO {reader}")).await?;
    }
    db.execute(&*format!("ANALYZE {tables}")).await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Report, verify::tables};

    #[tokio::test]
    async fn rows_are_the_same_wherever_batches_end() -> Result<(), Error> {
        let folder = tempfile::tempdir().unwrap();
        let copy_of_released = |name| {
            let path = folder.path().join(name);
            std::fs::copy("../tests/fixtures/v2/folder/index.sqlite", &path).unwrap();
            Location::parse(&path.to_string_lossy())
        };
        let mut rebuilt = Vec::new();
        for (name, events_a_batch) in [("whole", EVENTS_A_BATCH), ("one by one", 1)] {
            let location = copy_of_released(name)?;
            let mut db = location.connect().await?;
            db.execute("BEGIN").await?;
            drop_derived(&mut db, &location, 4).await?;
            derive(&mut db, &location, events_a_batch, &mut |_| ()).await?;
            rebuilt.push(db);
        }
        let ([whole, one_by_one], mut report) = (&mut rebuilt[..], Report::default()) else {
            unreachable!()
        };
        tables::compare(one_by_one, whole, &mut report).await?;
        assert!(report.is_clean() && report.rows > 1000, "{report}");
        Ok(())
    }
}
