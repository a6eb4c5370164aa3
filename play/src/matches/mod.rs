//! A match, from one player's side: what to sign, what to send, and when.
//!
//! [`MatchClient`] makes every decision and does no I/O. Its caller reads the chain, talks to a
//! relay, stores the [`Seat`] and sends transactions.

mod client;
mod key;
mod plan;
pub mod relay;
mod seat;
mod sighting;

pub use client::{MatchClient, Route};
pub use key::MatchKey;
pub use plan::{Clock, Phase, Plan};
pub use seat::{MatchOpening, Seat};
pub use sighting::Sighting;

use chimera_rules::{
    natomon::{Choice, MAX_STEPS},
    protocol::{Amount, MatchId, Settings},
};

/// What an account must have left after staking, to play each of its unfinished `matches` wholly on
/// the chain, however long they last.
///
/// A player sends half of the messages, and may have to hurry each of the others. The base fee is
/// more than any of those transactions costs.
pub fn reserve(settings: &Settings, matches: u32) -> Amount {
    settings.fees.base.saturating_mul(3 * Amount::from(MAX_STEPS) * Amount::from(matches))
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum MatchError {
    #[error("is not a match's seat: {}.", .0.trim_end_matches('.'))]
    Malformed(String),
    #[error("has version {0}, which this program does not know. Update Chimera.")]
    Version(u64),
    #[error("The saved key is not this account's in match {0}, so it signs nothing there.")]
    OtherMatch(MatchId),
    #[error("There is nothing to choose now.")]
    NotNow,
    #[error("`{0}` is not a legal choice now.")]
    IllegalChoice(Choice),
}
