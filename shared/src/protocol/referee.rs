//! What a match allows, and what it pays. Each step gives the event that it causes.

use super::{
    Accepter, Address, Amount, CANCEL_NOTICE, DEADLINE_BLOCKS, ErrorV2, Lineup, MAX_WINDOW,
    MIN_WINDOW, Match, MatchEvent, MatchId, MatchStage, MatchStatus, MatchTerms, Moment, Play,
    Settings, Time,
};
use crate::{
    Hasher, Outcome, Side, natomon,
    transcript::{Cryptography, Proof, Verifier, next_sender},
};

/// Refuses the zero address. It is what a failed recovery can look like, so any signature might pass for its.
pub fn check_key(key: Address) -> Result<(), ErrorV2> {
    if key == Address::default() { Err(ErrorV2::ZeroKey) } else { Ok(()) }
}

/// Checks a match's window, in seconds.
pub fn check_window(window: u32) -> Result<(), ErrorV2> {
    if (MIN_WINDOW..=MAX_WINDOW).contains(&window) { Ok(()) } else { Err(ErrorV2::BadWindow) }
}

/// Checks a deck against a match's fame cap, if it has one.
pub fn check_fame<H: Hasher>(lineup: &Lineup, cap: Option<u32>) -> Result<(), ErrorV2> {
    let Some(cap) = cap else { return Ok(()) };
    let fame = natomon::deck_fame::<H, _>(lineup);
    if fame <= cap { Ok(()) } else { Err(ErrorV2::AboveFameCap { fame, cap }) }
}

impl MatchTerms {
    /// What a side pays in. The opener adds the base fee, for whoever settles the match.
    pub fn payment(&self, side: Side, settings: &Settings) -> Amount {
        let fee = if side == Side::First { settings.fees.base } else { 0 };
        // No account holds the maximum, so a saturated cost is just a wrong payment.
        self.stake.saturating_add(settings.bond + fee)
    }

    fn deadline_from(&self, now: Moment) -> Moment {
        Moment { time: now.time + Time::from(self.window), block: now.block + DEADLINE_BLOCKS }
    }
}

impl Match {
    /// What its messages are checked against, once it is accepted.
    pub fn verifier<C: Cryptography>(&self, contract: Address, id: MatchId) -> Option<Verifier> {
        let keys = [self.terms.key, self.accepter()?.key];
        Some(Verifier::new::<C>(contract, id, keys, &self.terms.commitment))
    }

    /// When it can be closed unless someone acts. An offer's expiry waits for no blocks.
    pub const fn deadline(&self) -> Option<Moment> {
        match self.stage {
            MatchStage::Open { expires } => Some(Moment { time: expires, block: 0 }),
            MatchStage::Accepted { due, .. }
            | MatchStage::Revealed { play: Play::Hurried { due }, .. } => Some(due),
            _ => None,
        }
    }

    /// Whether its deadline has passed, so that all that is left is to close it.
    pub fn is_overdue(&self, now: Moment) -> bool {
        self.deadline().is_some_and(|deadline| now.is_past(deadline))
    }

    /// The side that forfeits at the deadline, or that did.
    pub const fn late_side(&self) -> Option<Side> {
        match self.stage {
            MatchStage::Accepted { .. } | MatchStage::Unrevealed { .. } => Some(Side::First),
            MatchStage::Revealed {
                recorded, play: Play::Hurried { .. } | Play::Forfeited, ..
            } => Some(next_sender(recorded.length)),
            _ => None,
        }
    }

    /// Who won, by the fight or by a forfeit.
    pub fn winner(&self) -> Option<Side> {
        match self.status() {
            MatchStatus::Forfeited => Some(self.late_side()?.other()),
            _ => self.outcome()?.winner,
        }
    }

    /// What each side is credited at its end, and nothing before. The settler gets the fee of one
    /// that is settled. A forfeit costs the bond too, so withholding a move is dearer than losing.
    pub fn payouts(&self, settings: &Settings) -> [Amount; 2] {
        let (stake, bond) = (self.terms.stake, settings.bond);
        let payout = |side| match (self.status(), self.winner()) {
            (MatchStatus::Expired, _) if side == Side::First => self.terms.payment(side, settings),
            (MatchStatus::Forfeited, Some(winner)) if winner == side => {
                self.terms.payment(Side::First, settings)
                    + self.terms.payment(Side::Second, settings)
            }
            (MatchStatus::Settled, Some(winner)) if winner == side => stake + stake + bond,
            (MatchStatus::Settled, Some(_)) => bond,
            (MatchStatus::Settled, None) => stake + bond,
            _ => 0,
        };
        [payout(Side::First), payout(Side::Second)]
    }

    /// Refuses unless it has this status, and its deadline has not passed.
    pub fn require(&self, status: MatchStatus, now: Moment) -> Result<(), ErrorV2> {
        if self.status() != status {
            return Err(ErrorV2::WrongStatus(self.status()));
        }
        if self.is_overdue(now) { Err(ErrorV2::MatchOverdue) } else { Ok(()) }
    }

    /// It never extends the expiry, so sending it again does no harm.
    pub fn cancel(&self, caller: Address, now: Moment) -> Result<MatchEvent, ErrorV2> {
        self.require(MatchStatus::Open, now)?;
        if caller != self.opener {
            return Err(ErrorV2::NotOpener);
        }
        let notice = now.time + Time::from(CANCEL_NOTICE);
        Ok(MatchEvent::Cancelled {
            expires: self.deadline().map_or(notice, |it| it.time.min(notice)),
        })
    }

    /// The reveal is due within one window, so that an opener can't wait for the accepter to sleep.
    pub fn accepted_by(&self, accepter: Accepter, now: Moment) -> MatchEvent {
        MatchEvent::Accepted { accepter, due: self.terms.deadline_from(now) }
    }

    /// Checks that `proof` may be recorded, and gives the fight's outcome if it is over.
    ///
    /// It need not extend the recorded transcript. An honest player signs one message at each
    /// length, so no fork can be longer than what they hold.
    pub fn judge<C: Cryptography>(
        &self,
        contract: Address,
        id: MatchId,
        proof: &Proof,
        now: Moment,
    ) -> Result<Option<Outcome>, ErrorV2> {
        self.require(MatchStatus::Playing, now)?;
        if proof.length() <= self.recorded().length {
            return Err(ErrorV2::NotLonger);
        }
        match (self.verifier::<C>(contract, id), self.lineups()) {
            (Some(verifier), Some(lineups)) if verifier.proves::<C>(proof) => {
                Ok(proof.transcript.replay::<C, _>(&verifier.context, lineups, &mut ()).outcome())
            }
            _ => Err(ErrorV2::BadProof),
        }
    }

    /// Starts a clock against the side that must send the next message, if `caller` is the other.
    pub fn hurry(&self, caller: Address, now: Moment) -> Result<MatchEvent, ErrorV2> {
        self.require(MatchStatus::Playing, now)?;
        let hurried = self.clock_after(self.recorded().length, caller, now)?;
        if self.deadline().is_some() { Err(ErrorV2::ClockRunning) } else { Ok(hurried) }
    }

    fn clock_after(
        &self,
        length: u16,
        caller: Address,
        now: Moment,
    ) -> Result<MatchEvent, ErrorV2> {
        let against = next_sender(length);
        if self.player(against.other()) != Some(caller) {
            return Err(ErrorV2::NotWaiting);
        }
        Ok(MatchEvent::Hurried { against, due: self.terms.deadline_from(now) })
    }

    /// Takes the transcript, and then hurries if `caller` asks for that too. Each half applies if it
    /// can, so that nobody can undo one by getting in first with the other.
    pub fn advance<C: Cryptography>(
        &self,
        (contract, id): (Address, MatchId),
        caller: Address,
        proof: Proof,
        hurry: bool,
        now: Moment,
    ) -> Result<(MatchEvent, Option<MatchEvent>), ErrorV2> {
        let outcome = match self.judge::<C>(contract, id, &proof, now) {
            Err(ErrorV2::NotLonger) if hurry => return Ok((self.hurry(caller, now)?, None)),
            judged => judged?,
        };
        let next = match outcome {
            Some(outcome) => Some(MatchEvent::Settled { outcome, settler: caller }),
            None if hurry => self.clock_after(proof.length(), caller, now).ok(),
            None => None,
        };
        Ok((MatchEvent::Advanced { proof }, next))
    }

    /// Ends it once its deadline has passed. Who forfeits follows from the record alone.
    pub fn close(&self, now: Moment) -> Result<MatchEvent, ErrorV2> {
        match self.status() {
            _ if self.is_overdue(now) => Ok(MatchEvent::Closed { forfeited_by: self.late_side() }),
            status if status.has_ended() => Err(ErrorV2::WrongStatus(status)),
            _ => Err(ErrorV2::MatchNotOverdue),
        }
    }
}
