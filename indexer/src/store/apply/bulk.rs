//! Inserting many rows with few statements, as a trip to the database costs more than a row.

use super::{Batch, Query};
use crate::Error;

/// How many rows a statement may insert. With few sizes, each is prepared only once.
const STATEMENT_ROWS: [usize; 3] = [32, 4, 1];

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
            let sql =
                format!("INSERT INTO {table} VALUES {} {on_conflict}", placeholders(size, columns));
            for chunk in chunks {
                self.run(chunk.iter().fold(sqlx::query(&sql), &bind)).await?;
            }
        }
        Ok(())
    }
}

/// Such as `($1, $2), ($3, $4)`.
fn placeholders(rows: usize, columns: usize) -> String {
    let row = |row| {
        let numbers = (1..=columns).map(|column| format!("${}", row * columns + column));
        format!("({})", numbers.collect::<Vec<_>>().join(", "))
    };
    (0..rows).map(row).collect::<Vec<_>>().join(", ")
}
