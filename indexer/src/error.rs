//! Everything that can go wrong, as a stable code and a sentence that says what to do.

use crate::store::remedy;
use std::fmt::Display;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The message does not repeat the location, which may hold a password.
    #[error(
        "A database is the path of an SQLite file, or postgres://USER:PASSWORD@HOST/NAME. \
         Percent-encode any of / ? # @ % in a password, as in %2F for /."
    )]
    BadLocation,
    #[error("Can't open the database {location} ({reason}). Check its name, and that it is up.")]
    CannotOpen { location: String, reason: String },
    /// The database is there, but will refuse until its operator acts.
    #[error("Can't use the database {location} ({reason}). {remedy}")]
    Unusable { location: String, reason: String, remedy: &'static str },
    #[error("The database {0} holds something other than a Chimera index. Name a new one.")]
    NotAnIndex(String),
    #[error(
        "The database {0} has no index for this release yet. Start `chimera index` on it first."
    )]
    NotIndexed(String),
    #[error("Another process is indexing into {0}. Stop it, or read with `chimera serve`.")]
    SecondWriter(String),
    #[error("The database has schema {found}, and this release knows {known}. Update Chimera.")]
    NewerSchema { found: i64, known: i64 },
    #[error("The database indexes the chain with genesis {found}, not {expected}. Name a new one.")]
    OtherChain { found: String, expected: String },
    #[error("The database indexes the contract {found}, not {expected}. Name a new one.")]
    OtherContract { found: String, expected: String },
    #[error("This store is read-only, or closed. Open it as the writer to index.")]
    ReadOnly,

    #[error(
        "The node's block {0} is not the one that was indexed, so the chain has been reset. \
         Index into a new database."
    )]
    ChainReset(u32),
    #[error(
        "Block {block} follows the events of block {previous}, but the index has them up to block \
         {indexed}. Check the deployment's block, and index into a new database."
    )]
    BrokenLink { block: u32, previous: u32, indexed: u32 },
    #[error("The node has finalized only block {0}. Wait for it to catch up, or use another.")]
    NodeBehind(u32),
    #[error("The index is damaged: {0}. Index into a new database.")]
    Corrupt(String),

    #[error("{}", failure_sentence(.0))]
    Database(#[from] sqlx::Error),
    #[error(transparent)]
    Chain(#[from] chimera_client::Error),
}

impl Error {
    /// A name that scripts can rely on.
    pub fn code(&self) -> String {
        let code = match self {
            Self::BadLocation => "bad_database",
            Self::CannotOpen { .. } | Self::Unusable { .. } | Self::Database(_) => "database",
            Self::NotAnIndex(_) => "not_an_index",
            Self::NotIndexed(_) => "not_indexed",
            Self::SecondWriter(_) => "second_writer",
            Self::NewerSchema { .. } => "newer_schema",
            Self::OtherChain { .. } => "other_chain",
            Self::OtherContract { .. } => "other_contract",
            Self::ReadOnly => "read_only",
            Self::ChainReset(_) => "chain_reset",
            Self::BrokenLink { .. } => "broken_link",
            Self::NodeBehind(_) => "node_behind",
            Self::Corrupt(_) => "corrupt_index",
            Self::Chain(error) => return error.code(),
        };
        code.into()
    }

    /// Names the database in a failure to open it.
    pub(crate) fn while_opening(self, location: impl Display) -> Self {
        match self {
            Self::Database(error) => {
                let (location, reason) = (location.to_string(), error.to_string());
                match remedy::of(&error) {
                    Some(remedy) => Self::Unusable { location, reason, remedy },
                    None => Self::CannotOpen { location, reason },
                }
            }
            other => other,
        }
    }
}

fn failure_sentence(error: &sqlx::Error) -> String {
    let remedy = remedy::of(error).unwrap_or("Check that it is up and has space.");
    format!("The database failed ({error}). {remedy}")
}
