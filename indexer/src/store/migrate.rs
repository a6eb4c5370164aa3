//! The schema's versions. A released migration is never edited: add another.

use super::{apply, location::Location};
use crate::Error;
use sqlx::{AnyConnection, Executor};

const MIGRATIONS: [&str; 4] = [
    include_str!("../../migrations/0001_initial.sql"),
    include_str!("../../migrations/0002_names.sql"),
    include_str!("../../migrations/0003_matches.sql"),
    include_str!("../../migrations/0004_collecting.sql"),
];

/// The version that this release writes.
///
/// It reads older ones too, so that a reader needs no writer to upgrade first. Version 1 is of a
/// protocol 1 game, whose events would leave the tables of versions 2 and 3 empty.
pub(super) const CURRENT: i64 = MIGRATIONS.len() as i64;
/// The first version with the tables that answer a collector's questions.
const COLLECTING: i64 = 4;

/// The names of the database's tables.
pub(super) async fn tables(
    db: &mut AnyConnection,
    location: &Location,
) -> Result<Vec<String>, Error> {
    let tables = match location {
        Location::Sqlite(_) => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        Location::Postgres(_) => {
            "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()"
        }
    };
    Ok(sqlx::query_scalar(tables).fetch_all(db).await?)
}

/// The database's version, which is 0 if it is empty. A newer one than ours is an error.
pub(super) async fn version(db: &mut AnyConnection, location: &Location) -> Result<i64, Error> {
    let tables = tables(db, location).await?;
    if tables.is_empty() {
        return Ok(0);
    }
    if !tables.iter().any(|table| table == "chimera_schema") {
        return Err(Error::NotAnIndex(location.to_string()));
    }
    match sqlx::query_scalar("SELECT version FROM chimera_schema").fetch_one(db).await? {
        found if found > CURRENT => Err(Error::NewerSchema { found, known: CURRENT }),
        found => Ok(found),
    }
}

/// Brings a database from version `from` to the current one, in the caller's transaction.
pub(super) async fn upgrade(
    db: &mut AnyConnection,
    location: &Location,
    from: i64,
) -> Result<(), Error> {
    if from == 0 {
        db.execute("CREATE TABLE chimera_schema (version BIGINT NOT NULL)").await?;
        db.execute("INSERT INTO chimera_schema VALUES (0)").await?;
    }
    for (version, sql) in (1_i64..).zip(MIGRATIONS).filter(|&(version, _)| version > from) {
        let sql = match location {
            Location::Sqlite(_) => sql.to_owned(),
            Location::Postgres(_) => for_postgres(sql),
        };
        db.execute(sql.as_str()).await?;
        sqlx::query("UPDATE chimera_schema SET version = $1")
            .bind(version)
            .execute(&mut *db)
            .await?;
    }
    if (1..COLLECTING).contains(&from) {
        tracing::info!(from, to = CURRENT, "upgrading the index");
        apply::backfill(db).await?;
    }
    Ok(())
}

/// With the C collation, text sorts by its bytes, as it does in SQLite.
fn for_postgres(sql: &str) -> String {
    sql.replace(" INTEGER", " BIGINT")
        .replace(" BLOB", " BYTEA")
        .replace(" TEXT", " TEXT COLLATE \"C\"")
        .replace(" WITHOUT ROWID", "")
}
