//! The schema's version, and the statements that make its tables.

use super::location::Location;
use crate::Error;
use sqlx::{AnyConnection, Executor};
use std::ops::RangeInclusive;

/// The one schema that this release reads and writes. An older index is rebuilt.
pub(super) const VERSION: i64 = 7;

const LOG: &str = include_str!("../../schema/log.sql");
const DERIVED: &str = include_str!("../../schema/derived.sql");

/// Applying events searches these tables by more than their keys, so their indexes can't wait.
const SEARCHED_WHILE_APPLYING: [&str; 3] = [" ON cards ", " ON prizes ", " ON trait_offers "];

/// The derived tables that today's schema has given up, and the versions that had them.
const RETIRED: [(&[&str], RangeInclusive<i64>); 2] = [
    (&["duels", "duel_players", "duel_cards"], 1..=4),
    (&["matches", "match_players", "match_cards", "match_ratings", "match_pairs"], 4..=4),
];

/// The names of the database's tables, whoever made them.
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

/// The database's version, which is 0 if the database is empty.
pub(super) async fn version(db: &mut AnyConnection, location: &Location) -> Result<i64, Error> {
    let tables = tables(db, location).await?;
    if tables.is_empty() {
        return Ok(0);
    }
    if !tables.iter().any(|table| table == "chimera_schema") {
        return Err(Error::NotAnIndex(location.to_string()));
    }
    refuse_newer(sqlx::query_scalar("SELECT version FROM chimera_schema").fetch_one(db).await?)
}

pub(super) fn refuse_newer(found: i64) -> Result<i64, Error> {
    if found > VERSION { Err(Error::NewerSchema { found, known: VERSION }) } else { Ok(found) }
}

/// Each derived table's name, and the first version that had the table.
pub(super) fn derived_tables() -> impl Iterator<Item = (&'static str, i64)> {
    DERIVED.lines().filter_map(|line| {
        let (name, rest) = line.strip_prefix("CREATE TABLE ")?.split_once(' ')?;
        let since = rest.split_once("Since schema ").map_or("1", |(_, version)| version);
        Some((name, since.trim_end_matches('.').parse().expect("a version follows the mark")))
    })
}

/// The derived tables that schema `version` had, and that today's lacks.
pub(super) fn retired_tables(version: i64) -> impl Iterator<Item = &'static str> {
    let had = RETIRED.into_iter().filter(move |(_, versions)| versions.contains(&version));
    had.flat_map(|(tables, _)| tables.iter().copied())
}

/// Makes a whole index in an empty database.
pub(super) async fn create(db: &mut AnyConnection, location: &Location) -> Result<(), Error> {
    let version = format!(
        "CREATE TABLE chimera_schema (version BIGINT NOT NULL);
         INSERT INTO chimera_schema VALUES ({VERSION});"
    );
    db.execute(&*in_dialect(&[&version, LOG, DERIVED].join("\n"), location)).await?;
    Ok(())
}

/// Brings the log's tables up to date, and makes empty derived tables. Returns the statements for
/// the indexes that only queries use, which are quicker to make once the rows are in.
pub(super) async fn create_for_rebuild(
    db: &mut AnyConnection,
    location: &Location,
) -> Result<Vec<&'static str>, Error> {
    let (later, now): (Vec<_>, Vec<_>) = LOG.lines().chain(DERIVED.lines()).partition(|line| {
        line.starts_with("CREATE INDEX ")
            && !SEARCHED_WHILE_APPLYING.iter().any(|table| line.contains(table))
    });
    db.execute(&*in_dialect(&now.join("\n"), location)).await?;
    Ok(later)
}

fn in_dialect(sql: &str, location: &Location) -> String {
    match location {
        Location::Sqlite(_) => sql.to_owned(),
        // With the C collation, text sorts by its bytes, as in SQLite.
        Location::Postgres(_) => sql
            .replace(" INTEGER", " BIGINT")
            .replace(" BLOB", " BYTEA")
            .replace(" TEXT", " TEXT COLLATE \"C\"")
            .replace(" WITHOUT ROWID", ""),
    }
}
