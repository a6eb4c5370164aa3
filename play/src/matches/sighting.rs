//! What a client has read of a match from the chain.

use chimera_rules::{
    protocol::{Match, MatchStatus, Moment},
    transcript::Proof,
};
use codec::{Decode, Encode};

/// One look at a match. The finalized block must be an ancestor of the best one.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Sighting {
    /// Its record at the best block.
    pub record: Match,
    /// The best block.
    pub now: Moment,
    /// Its status at the finalized block, if that has it.
    pub finalized: Option<MatchStatus>,
    /// The transcript that the record counts, from its event. The reader may leave out one that the
    /// client holds already.
    pub recorded: Option<Proof>,
}

impl Sighting {
    /// Whether the acceptance is final, so that the accepter, the keys and the context are fixed.
    pub fn is_paired(&self) -> bool {
        !matches!(self.finalized, None | Some(MatchStatus::Open | MatchStatus::Expired))
    }

    /// Whether its end is final.
    pub fn is_over(&self) -> bool {
        self.finalized.is_some_and(MatchStatus::has_ended)
    }
}
