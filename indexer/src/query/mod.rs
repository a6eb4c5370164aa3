//! Reads of the index. Queries take filters and give values to serialize, and know nothing of HTTP.
//!
//! No query reads the contests, requests or events except through an index that is in the page's order.

pub mod accounts;
pub mod bracket;
pub mod cards;
pub mod challenges;
pub mod contest_filter;
pub mod contests;
pub mod event_filter;
pub mod events;
pub mod game;
pub mod holders;
pub mod inbox;
pub mod ladders;
pub mod leaderboard;
pub mod market;
pub mod names;
mod page;
mod params;
mod period;
#[cfg(test)]
mod plans;
pub mod requests;
mod rivalry;
pub mod sales;
pub mod seasons;
mod select;
mod snapshot;
pub mod stats;
mod story;
mod tasks;
pub mod tournaments;
pub mod traits;
pub mod win_rates;
pub mod worth;

pub use chimera_play::json::Money;
pub use page::{Page, Paging};
pub use params::{FromParams, MAX_PAGE, Params, Value};
pub use period::Period;
pub use snapshot::Snapshot;

use chimera_rules::{Set, protocol::Time};
use serde::Serialize;
use snapshot::Row;
use utoipa::ToSchema;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a query has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("`{name}` must be {expected}.")]
    BadParameter { name: String, expected: String },
    #[error("There is no parameter `{name}`. This takes {}.", list(known))]
    UnknownParameter { name: String, known: Vec<String> },
    #[error("There is no {0}. If it is new, it may not be indexed yet.")]
    NotFound(String),
    /// What was asked for will never exist, so waiting for the index is no use.
    #[error("There is no {0}.")]
    Absent(String),
    #[error(transparent)]
    Store(#[from] crate::Error),
}

impl Error {
    pub(crate) fn must_be(name: &str, expected: impl Into<String>) -> Self {
        Self::BadParameter { name: name.to_owned(), expected: expected.into() }
    }

    /// Whether the same query may well work in a moment.
    pub(crate) fn is_passing(&self) -> bool {
        matches!(self, Self::Store(crate::Error::Database(_)))
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Store(match error {
            sqlx::Error::Decode(_) | sqlx::Error::ColumnDecode { .. } => {
                crate::Error::Corrupt(error.to_string())
            }
            _ => error.into(),
        })
    }
}

/// Lists parameters. The many `min_` and `max_` ones would hide the rest, so one phrase covers them.
fn list(known: &[String]) -> String {
    let is_range = |name: &str| name.starts_with("min_") || name.starts_with("max_");
    let mut names: Vec<_> =
        known.iter().map(String::as_str).filter(|name| !is_range(name)).collect();
    if names.len() < known.len() {
        names.push("and min_X or max_X for any number X");
    }
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

/// When something happened.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Moment {
    pub block: u32,
    /// Unix seconds, on the chain's clock.
    #[schema(value_type = u64)]
    pub time: Time,
}

impl Moment {
    /// From the columns `{what}_block` and `{what}_at`.
    fn read(row: &Row, what: &str) -> Result<Self> {
        Ok(Self {
            block: row.get(&format!("{what}_block"))?,
            time: row.get(&format!("{what}_at"))?,
        })
    }
}

/// A status that says whether a request's dice have been rolled: `pending`, and then `$done` or
/// `refunded`.
macro_rules! dice_status {
    ($name:ident, $done:ident) => {
        #[derive(Clone, Copy, Debug, Eq, PartialEq, serde::Serialize, utoipa::ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            Pending,
            $done,
            Refunded,
        }

        impl $name {
            /// From the columns `seed` and `ended_block`.
            fn read(row: &Row) -> Result<Self> {
                let ended: Option<u32> = row.get("ended_block")?;
                Ok(match (row.decode_optional::<chimera_rules::Seed>("seed")?, ended) {
                    (Some(_), _) => Self::$done,
                    (None, Some(_)) => Self::Refunded,
                    (None, None) => Self::Pending,
                })
            }
        }
    };
}
use dice_status;

/// Results of fights.
#[derive(Clone, Copy, Debug, Default, Serialize, ToSchema)]
pub struct Record {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Record {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self { wins: row.get("wins")?, losses: row.get("losses")?, draws: row.get("draws")? })
    }
}

/// One value for each set.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct BySet<T> {
    natomon: T,
    elemental: T,
    gabimon: T,
}

impl<T> BySet<T> {
    fn new(of: impl FnMut(Set) -> T) -> Self {
        let [natomon, elemental, gabimon] = Set::ALL.map(of);
        Self { natomon, elemental, gabimon }
    }
}
