//! Inserting many rows with few statements, as a trip to the database costs more than a row.

use super::{Batch, Query};
use crate::Error;
use chimera_rules::protocol::CardId;
use sqlx::{Database, Sqlite};

/// How many rows a statement may insert. With few sizes, each is prepared only once.
const STATEMENT_ROWS: [usize; 4] = [256, 32, 4, 1];

impl Batch<'_> {
    pub(super) async fn insert<R>(
        &mut self,
        table: &str,
        columns: usize,
        rows: &[R],
        bind: impl for<'q> Fn(Query<'q>, &R) -> Query<'q>,
    ) -> Result<(), Error> {
        self.upsert(table, columns, "", rows, bind).await
    }

    /// `on_conflict` is the statement's whole clause. No two of `rows` may share a key.
    pub(super) async fn upsert<R>(
        &mut self,
        table: &str,
        columns: usize,
        on_conflict: &str,
        mut rows: &[R],
        bind: impl for<'q> Fn(Query<'q>, &R) -> Query<'q>,
    ) -> Result<(), Error> {
        for size in STATEMENT_ROWS {
            if rows.len() < size {
                continue;
            }
            let chunks = rows.chunks_exact(size);
            rows = chunks.remainder();
            let values = placeholders(size, columns, self.db.backend_name() == Sqlite::NAME);
            let sql = format!("INSERT INTO {table} VALUES {values} {on_conflict}");
            for chunk in chunks {
                self.run(chunk.iter().fold(sqlx::query(&sql), &bind)).await?;
            }
        }
        Ok(())
    }
}

/// Lists of ids such as `1, 2, 3`, each short enough for one statement.
pub(super) fn id_lists(ids: impl IntoIterator<Item = CardId>) -> Vec<String> {
    let ids: Vec<_> = ids.into_iter().map(|id| id.to_string()).collect();
    ids.chunks(1000).map(|some| some.join(", ")).collect()
}

/// Such as `($1, $2), ($3, $4)`. SQLite gets `?`, since it searches a list for each number.
fn placeholders(rows: usize, columns: usize, is_sqlite: bool) -> String {
    let placeholder = |number| if is_sqlite { "?".into() } else { format!("${number}") };
    let row = |row| {
        let numbers = (1..=columns).map(|column| placeholder(row * columns + column));
        format!("({})", numbers.collect::<Vec<_>>().join(", "))
    };
    (0..rows).map(row).collect::<Vec<_>>().join(", ")
}
