//! How a sealed contest differs from today's.
//!
//! Its record is today's, with an empty lineup for the opener until the reveal. An unrevealed match
//! has a clock against its opener, and an unrevealed duel keeps the reveal's deadline in `expires`.

use super::records::sealed_opener;
use chimera_rules::{
    Deck, Hasher, Outcome, Seed, Sha2, Side,
    protocol::{
        Address, Amount, CardId, ContestEvent, ContestRecord, ContestStatus, Ending, Kind, Lineup,
        Play, Player, Purse, RequestId, Settings, Stage, Terms, Time,
    },
};
use codec::{Decode, Encode};

/// The blocks that must pass, besides the window, before a side of a sealed match forfeits.
const DEADLINE_BLOCKS: u32 = 30;

/// What an opener published in place of their deck.
pub fn commitment(
    contract: Address,
    opener: Address,
    salt: &[u8; 32],
    deck: &Deck<CardId>,
) -> [u8; 32] {
    Sha2::sha256(&(contract, opener, salt, deck).encode())
}

/// What only an older game's contest has.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Seal {
    /// See [`commitment`].
    pub commitment: [u8; 32],
    /// The most fame that each deck of a match may have.
    pub fame_cap: Option<u32>,
    /// The last block in which a match's running clock can be answered, or 0 while none runs.
    pub due_block: u32,
}

/// The steps that differ from today's. Indexes store these bytes, so never reorder them.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub enum SealedEvent {
    Opened {
        terms: Terms,
        opener: Address,
        expires: Time,
        seal: Seal,
    },
    /// `due` is the last second to reveal.
    Accepted {
        accepter: Player,
        stage: Stage,
        due: Time,
    },
    /// A duel joins the queue as `request`.
    Revealed {
        lineup: Lineup,
        request: Option<RequestId>,
    },
    /// The seed is that of the `Settled` before it.
    Fought {
        request: RequestId,
        outcome: Outcome,
    },
}

impl SealedEvent {
    pub(crate) fn opening(&self) -> Option<(ContestRecord, Seal)> {
        let &Self::Opened { terms, opener, expires, seal } = self else { return None };
        Some((ContestRecord::opened(terms, sealed_opener(opener), expires), seal))
    }
}

impl Seal {
    pub(crate) fn apply_sealed(
        &mut self,
        record: &mut ContestRecord,
        event: &SealedEvent,
        (block, seed): (u32, Seed),
    ) {
        match *event {
            SealedEvent::Opened { .. } => {}
            SealedEvent::Accepted { ref accepter, stage, due } => {
                (record.accepter, record.stage, record.expires) =
                    (Some(accepter.clone()), stage, due);
            }
            SealedEvent::Revealed { ref lineup, request } => {
                record.opener.lineup = lineup.clone();
                match (&mut record.stage, request) {
                    (Stage::Paired { play, .. }, _) => *play = Play::Free,
                    (stage, Some(request)) => *stage = Stage::Queued { request },
                    _ => {}
                }
            }
            SealedEvent::Fought { outcome, .. } => record.stage = Stage::Fought { seed, outcome },
        }
        self.keep_as_contract_does(record, block);
    }

    pub(crate) fn apply(&mut self, record: &mut ContestRecord, event: &ContestEvent, block: u32) {
        match (record.stage, event) {
            (Stage::Queued { .. }, ContestEvent::Closed { .. }) => record.stage = Stage::Expired,
            _ => record.apply(event, block),
        }
        self.keep_as_contract_does(record, block);
    }

    /// Makes a record that was built from events equal the one that is read from the contract. No
    /// event leaves a clock running unless it has just started that clock.
    fn keep_as_contract_does(&mut self, record: &mut ContestRecord, block: u32) {
        let is_hurried = matches!(record.stage, Stage::Paired { play: Play::Hurried { .. }, .. });
        self.due_block = if is_hurried { block + DEADLINE_BLOCKS } else { 0 };
        if record.terms.kind() == Kind::Match && record.stage != Stage::Open {
            record.expires = 0;
        }
    }

    /// Whoever misses a deadline forfeits, even before the first move.
    pub(crate) fn ending(record: &ContestRecord) -> Option<Ending> {
        Some(match record.ending()? {
            Ending::Unaccepted if record.accepter.is_some() => {
                Ending::Forfeited { late: Side::First }
            }
            Ending::NeverBegan { late } => Ending::Forfeited { late },
            ending => ending,
        })
    }

    pub(crate) fn status(record: &ContestRecord) -> ContestStatus {
        match (Self::ending(record), record.stage) {
            (Some(Ending::Forfeited { .. }), _) => ContestStatus::Forfeited,
            (None, _) if Self::awaits_reveal(record) => ContestStatus::Accepted,
            (None, Stage::Queued { .. }) => ContestStatus::Revealed,
            _ => record.status(),
        }
    }

    pub(crate) fn awaits_reveal(record: &ContestRecord) -> bool {
        record.accepter.is_some() && record.opener.lineup.0.is_empty() && record.ending().is_none()
    }

    /// Both sides of a match posted the whole bond. In a duel only the opener did, and the reveal
    /// gave it back.
    pub(crate) fn payout(
        record: &ContestRecord,
        settings: &Settings,
        side: Side,
        ending: Ending,
    ) -> Amount {
        let purse = record.terms.purse(settings);
        match (record.terms.kind(), ending) {
            (Kind::Match, _) => Purse { bond: settings.bond, ..purse },
            (Kind::Duel, Ending::Decided { .. }) => purse,
            (Kind::Duel, _) => Purse { fee: purse.fee + settings.bond, ..purse },
        }
        .payout(side, ending)
    }
}
