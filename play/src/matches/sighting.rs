//! What a client has read of a match from the chain.

use crate::Contest;
use chimera_rules::{
    protocol::{ContestStatus, Moment},
    transcript::Proof,
};
use codec::{Decode, Encode};

/// A match's state at the best and finalized blocks. The best block must descend from the finalized
/// one.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Sighting {
    /// The match at the best block.
    pub contest: Contest,
    /// The best block's time and number.
    pub now: Moment,
    /// The status at the finalized block. `None` if the opening is not yet final.
    pub finalized: Option<ContestStatus>,
    /// The transcript recorded on the chain. May be left out if the client already holds one as long.
    pub recorded: Option<Proof>,
}

impl Sighting {
    /// Whether the acceptance is final, so that the accepter, the keys and the context are fixed.
    pub fn is_acceptance_final(&self) -> bool {
        self.contest.accepter.is_some()
            && self.finalized.is_some_and(|status| status != ContestStatus::Open)
    }

    /// Whether the match has ended in a finalized block.
    pub fn is_over(&self) -> bool {
        self.finalized.is_some_and(ContestStatus::has_ended)
    }
}
