//! What a client has read of a match from the chain.

use chimera_rules::{
    protocol::{Match, MatchStatus, Moment},
    transcript::Proof,
};
use codec::{Decode, Encode};

/// A match's state at the best and finalized blocks. The best block must descend from the finalized
/// one.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Sighting {
    /// The match at the best block.
    pub record: Match,
    /// The best block's time and number.
    pub now: Moment,
    /// The status at the finalized block. `None` if the opening is not yet final.
    pub finalized: Option<MatchStatus>,
    /// The transcript recorded on the chain. May be left out if the client already holds one as long.
    pub recorded: Option<Proof>,
}

impl Sighting {
    /// Whether the acceptance is final, so that the accepter, the keys and the context are fixed.
    pub(super) fn is_paired(&self) -> bool {
        !matches!(self.finalized, None | Some(MatchStatus::Open | MatchStatus::Expired))
    }

    /// Whether the match has ended in a finalized block.
    pub fn is_over(&self) -> bool {
        self.finalized.is_some_and(MatchStatus::has_ended)
    }
}
