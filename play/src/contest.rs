//! A duel or a match of any game, and what a player decides before offering one.

use crate::{Event, older::Seal};
use chimera_rules::{
    Seed, Set, Sha2, Side,
    protocol::{
        Address, Amount, ContestEvent, ContestId, ContestRecord, ContestStatus, Ending, Error,
        Kind, Lineup, Moment, RequestId, Settings, Stage, Time,
    },
    shuffle_fighters,
    transcript::{Native, Proof, Verifier},
};
use codec::{Decode, Encode};
use std::ops::Deref;

/// A contest's record, with its id. The methods here take the place of the record's own wherever an
/// older game's rules differ, so use a `Contest` and not its bare record.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Contest {
    pub id: ContestId,
    pub record: ContestRecord,
    /// Only an older game's contest has one.
    pub seal: Option<Seal>,
}

impl Deref for Contest {
    type Target = ContestRecord;

    fn deref(&self) -> &ContestRecord {
        &self.record
    }
}

impl Contest {
    /// A contest of today's protocol.
    pub fn new(id: ContestId, record: ContestRecord) -> Self {
        Self { id, record, seal: None }
    }

    /// The contest that `event` opens, if it opens one.
    pub fn opened_by(event: &Event) -> Option<Self> {
        match *event {
            Event::Contest { id, event: ContestEvent::Opened { terms, ref opener, expires } } => {
                Some(Self::new(id, ContestRecord::opened(terms, opener.clone(), expires)))
            }
            Event::Sealed { id, ref event } => {
                event.opening().map(|(record, seal)| Self { id, record, seal: Some(seal) })
            }
            _ => None,
        }
    }

    /// Applies one of this contest's events, which was emitted in `block`. `seed` is that of the
    /// latest `Settled`, since an older game's fight doesn't repeat its seed.
    pub fn apply(&mut self, event: &Event, block: u32, seed: Seed) {
        match (event, &mut self.seal) {
            (Event::Contest { event, .. }, None) => self.record.apply(event, block),
            (Event::Contest { event, .. }, Some(seal)) => {
                seal.apply(&mut self.record, event, block)
            }
            (Event::Sealed { event, .. }, Some(seal)) => {
                seal.apply_sealed(&mut self.record, event, (block, seed));
            }
            _ => {}
        }
    }

    pub fn status(&self) -> ContestStatus {
        if self.seal.is_some() { Seal::status(&self.record) } else { self.record.status() }
    }

    /// `None` while the contest goes on.
    pub fn ending(&self) -> Option<Ending> {
        if self.seal.is_some() { Seal::ending(&self.record) } else { self.record.ending() }
    }

    /// Who won, by the fight or by a forfeit.
    pub fn winner(&self) -> Option<Side> {
        self.ending()?.winner()
    }

    /// What each side was credited at the end, or zeros before then.
    pub fn payouts(&self, settings: &Settings) -> [Amount; 2] {
        Side::BOTH.map(|side| match (self.ending(), self.seal) {
            (None, _) => 0,
            (Some(ending), None) => self.terms.purse(settings).payout(side, ending),
            (Some(ending), Some(_)) => Seal::payout(&self.record, settings, side, ending),
        })
    }

    /// Whether an older game's contest is accepted, and its opener has yet to show their deck.
    pub fn awaits_reveal(&self) -> bool {
        self.seal.is_some() && Seal::awaits_reveal(&self.record)
    }

    /// The accepter, or else the only account that may accept.
    pub fn rival(&self) -> Option<Address> {
        self.account(Side::Second).or(self.terms.opponent)
    }

    /// A side's deck as it was listed. `None` until that side has shown one.
    pub fn lineup(&self, side: Side) -> Option<&Lineup> {
        Some(&self.player(side)?.lineup).filter(|lineup| !lineup.0.is_empty())
    }

    /// Both decks as they were listed, once both are known.
    pub fn lineups(&self) -> Option<[&Lineup; 2]> {
        Some([self.lineup(Side::First)?, self.lineup(Side::Second)?])
    }

    /// A fought duel's seed, and its decks in the order in which they fought.
    pub fn as_fought(&self) -> Option<(Seed, [Lineup; 2])> {
        let Stage::Fought { seed, .. } = self.stage else { return None };
        let mut lineups = self.lineups()?.map(Lineup::clone);
        if self.seal.is_none() {
            shuffle_fighters::<Sha2, _>(lineups.each_mut(), seed);
        }
        Some((seed, lineups))
    }

    /// The request of a duel that waits for its dice.
    pub fn request(&self) -> Option<RequestId> {
        match self.stage {
            Stage::Queued { request } if !self.awaits_reveal() => Some(request),
            _ => None,
        }
    }

    /// The hash by which an accepter names this offer. `None` in an older game.
    pub fn offer_hash(&self) -> Option<[u8; 32]> {
        self.seal.is_none().then(|| self.record.offer_hash::<Sha2>())
    }

    /// `None` unless this is an accepted match.
    pub fn verifier(&self, contract: Address) -> Option<Verifier> {
        let Some(Seal { commitment, .. }) = &self.seal else {
            return self.record.verifier::<Native>(contract, self.id.number);
        };
        let keys = [self.key(Side::First)?, self.key(Side::Second)?];
        Some(Verifier::new::<Native>(contract, self.id.number, keys, commitment))
    }

    /// Checks that a match would record `proof`, and says whether the proof's fight is over.
    pub fn judge(&self, contract: Address, proof: &Proof) -> Result<bool, Error> {
        if self.awaits_reveal() {
            return Err(Error::WrongStatus(self.status()));
        }
        Ok(self.record.judge::<Native>(self.verifier(contract), proof)?.is_some())
    }

    /// The last second to accept, of a running clock, or to reveal.
    pub fn deadline(&self) -> Option<Time> {
        let is_unrevealed_duel = self.awaits_reveal() && self.id.kind == Kind::Duel;
        self.record.deadline().or(is_unrevealed_duel.then_some(self.expires))
    }

    /// Whether the deadline has passed. A match of today's can still be answered until it is closed.
    pub fn is_overdue(&self, now: Moment) -> bool {
        self.deadline().is_some_and(|deadline| now.time > deadline)
            && self.seal.is_none_or(|seal| now.block > seal.due_block)
    }

    /// Whether a close would be taken, which may only start a match's last call.
    pub fn can_close(&self, now: Moment) -> bool {
        if self.seal.is_some() { self.is_overdue(now) } else { self.record.close(now).is_ok() }
    }
}

/// Why a client won't stake a lone Elemental against anyone who comes.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[error(
    "Whoever sees a lone Elemental can nearly always counter it. Play a squad of three, name an \
     opponent, or stake nothing."
)]
pub struct LoneElemental;

/// Refuses an offer that would give its stake away. `fighters` is the number in the opener's deck.
pub fn check_stake(
    set: Set,
    fighters: usize,
    stake: Amount,
    opponent: Option<Address>,
) -> Result<(), LoneElemental> {
    let is_exposed = set == Set::Elemental && fighters == 1 && stake > 0 && opponent.is_none();
    if is_exposed { Err(LoneElemental) } else { Ok(()) }
}
