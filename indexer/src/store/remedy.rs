//! The failures of a database that no retry cures, and what its operator must do about each.

use std::io::ErrorKind;

pub const POOLER: &str = "It seems to be behind a pooler in transaction or statement mode. \
    Connect directly, or set PgBouncer's `pool_mode = session`.";
pub const NAME_TAKEN: &str = "This release needs that name. Rename the table, and start again.";
const DEPENDENTS: &str = "An upgrade replaces the index's tables. Drop your own views of them and \
    foreign keys to them, and make those again afterwards.";
const STARTUP_PARAMETER: &str =
    "Set `ignore_startup_parameters = extra_float_digits` in pgbouncer.ini, or connect directly.";
const SPACE: &str = "Its disk is full or failing. Make room on it.";
const RIGHTS: &str = "This user lacks a permission. `index` must own the database and be able to \
    write to it, and `serve` and `verify` must be able to read every table.";
const READ_ONLY: &str = "It is read-only. Give `index` the primary, and a user who may write.";
const LOGIN: &str = "Check the user and the password, and that the server lets that user in.";

/// There is no remedy for a failure that may pass, such as a lost connection.
pub fn of(error: &sqlx::Error) -> Option<&'static str> {
    match error {
        sqlx::Error::Io(error) => match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Some(RIGHTS),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Some(SPACE),
            _ => None,
        },
        // sqlx always sends it, and its driver for both databases has no way to leave it out.
        sqlx::Error::Database(error) if error.message().contains("extra_float_digits") => {
            Some(STARTUP_PARAMETER)
        }
        sqlx::Error::Database(error) => match &*error.code()? {
            sqlstate if sqlstate.len() == 5 => of_postgres(sqlstate),
            // SQLite's extended codes are shorter, and have the plain code in their low byte.
            extended => of_sqlite(extended.parse::<u16>().ok()? & 0xFF),
        },
        _ => None,
    }
}

fn of_postgres(sqlstate: &str) -> Option<&'static str> {
    match sqlstate {
        "53100" => Some(SPACE),
        "42501" => Some(RIGHTS),
        "2BP01" => Some(DEPENDENTS),
        "25006" => Some(READ_ONLY),
        "28000" | "28P01" => Some(LOGIN),
        // A prepared statement is missing or already there, so the session has changed.
        "26000" | "42P05" => Some(POOLER),
        _ => None,
    }
}

fn of_sqlite(code: u16) -> Option<&'static str> {
    const PERMISSION: u16 = 3;
    const READONLY: u16 = 8;
    const IO: u16 = 10;
    const FULL: u16 = 13;
    const CANNOT_OPEN: u16 = 14;
    match code {
        IO | FULL => Some(SPACE),
        PERMISSION | READONLY | CANNOT_OPEN => Some(RIGHTS),
        _ => None,
    }
}
