//! Compares two indexes row by row, holding one row of each at a time.

use super::{Report, wording::Facts};
use crate::Error;
use futures::{StreamExt, TryStreamExt};
use serde_json::Value;
use sqlx::{AnyConnection, Row, ValueRef, any::AnyRow};
use std::fmt;

/// Each table's key and columns come from SQLite's catalogue, so that no table can be forgotten.
/// `events.data` is left out: it is the rebuild's input, and an earlier release encoded it otherwise.
const COLUMNS: &str =
    "SELECT t.name, c.name, c.pk FROM sqlite_schema t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name NOT IN ('sync_state', 'chimera_schema')
    AND (t.name, c.name) <> ('events', 'data')
    ORDER BY t.name, c.pk = 0, c.pk, c.cid";

/// Cells sort as the databases sort values.
#[derive(Eq, Ord, PartialEq, PartialOrd)]
enum Cell {
    Null,
    Integer(i64),
    Text(String),
    Blob(Vec<u8>),
}

struct Table {
    name: String,
    /// The key's columns come first.
    columns: Vec<String>,
    key_length: usize,
}

/// `rebuilt` is in SQLite.
pub(crate) async fn compare(
    index: &mut AnyConnection,
    rebuilt: &mut AnyConnection,
    report: &mut Report,
) -> Result<(), Error> {
    let columns: Vec<(String, String, i64)> =
        sqlx::query_as(COLUMNS).fetch_all(&mut *rebuilt).await?;
    for columns in columns.chunk_by(|a, b| a.0 == b.0) {
        let table = Table {
            name: columns[0].0.clone(),
            columns: columns.iter().map(|(_, name, _)| name.clone()).collect(),
            key_length: columns.iter().filter(|(.., place_in_key)| *place_in_key > 0).count(),
        };
        table.compare(index, rebuilt, report).await?;
    }
    Ok(())
}

impl Table {
    async fn compare(
        &self,
        index: &mut AnyConnection,
        rebuilt: &mut AnyConnection,
        report: &mut Report,
    ) -> Result<(), Error> {
        let (all, key) = (self.columns.join(", "), self.columns[..self.key_length].join(", "));
        let sql = format!("SELECT {all} FROM {} ORDER BY {key}", self.name);
        let mut indexed = sqlx::query(&sql).try_map(cells).fetch(index).fuse();
        let mut rebuilt = sqlx::query(&sql).try_map(cells).fetch(rebuilt).fuse();

        let (mut found, mut expected) = (indexed.try_next().await?, rebuilt.try_next().await?);
        loop {
            let keys = [&found, &expected].map(|row| Some(&row.as_ref()?[..self.key_length]));
            let Some(least) = keys.into_iter().flatten().min() else { return Ok(()) };
            let [has, needs] = keys.map(|key| key == Some(least));
            let key = Key(least);
            report.rows += u64::from(needs);
            match (&found, &expected) {
                (Some(found), Some(expected)) if has && needs => {
                    for (column, (found, expected)) in
                        self.columns.iter().zip(found.iter().zip(expected))
                    {
                        let subject = format_args!("{}.{column} at {key}", self.name);
                        report.compare(subject, found, "the log", expected);
                    }
                }
                _ if has => report.differ(format!("{} has a stray row {key}.", self.name)),
                _ => report.differ(format!("{} lacks the row {key}.", self.name)),
            }
            if has {
                found = indexed.try_next().await?;
            }
            if needs {
                expected = rebuilt.try_next().await?;
            }
        }
    }
}

fn cells(row: AnyRow) -> Result<Vec<Cell>, sqlx::Error> {
    let cell = |index| {
        if row.try_get_raw(index)?.is_null() {
            return Ok(Cell::Null);
        }
        row.try_get(index)
            .map(Cell::Integer)
            .or_else(|_| row.try_get(index).map(Cell::Text))
            .or_else(|_| row.try_get(index).map(Cell::Blob))
    };
    (0..row.len()).map(cell).collect()
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("NULL"),
            Self::Integer(number) => number.fmt(f),
            Self::Text(text) => write!(f, "'{text}'"),
            Self::Blob(bytes) => write!(f, "0x{}", hex::encode(bytes)),
        }
    }
}

impl Facts for Cell {
    fn facts(&self) -> Value {
        self.to_string().into()
    }
}

/// A row's key, which prints as `[2, 'type']`.
struct Key<'a>(&'a [Cell]);

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.0.iter().map(Cell::to_string).collect::<Vec<_>>().join(", "))
    }
}
