//! Which steps a match allows, and what it pays out. A step returns its event, and changes nothing
//! until [`Match::apply`] is given that event.

use super::{
    Accepter, Address, Amount, CANCEL_NOTICE, DEADLINE_BLOCKS, ErrorV2, Lineup, MAX_WINDOW,
    MIN_WINDOW, Match, MatchEvent, MatchId, MatchStage, MatchStatus, MatchTerms, Moment, Play,
    Settings, Time,
};
use crate::{
    Hasher, Outcome, Side, natomon,
    transcript::{Cryptography, Proof, Verifier, next_sender},
};

/// A failed signature recovery returns zeros, so a zero key would accept any signature.
pub fn check_key(key: Address) -> Result<(), ErrorV2> {
    if key == Address::default() { Err(ErrorV2::ZeroKey) } else { Ok(()) }
}

/// `window` is in seconds.
pub fn check_window(window: u32) -> Result<(), ErrorV2> {
    if (MIN_WINDOW..=MAX_WINDOW).contains(&window) { Ok(()) } else { Err(ErrorV2::BadWindow) }
}

pub fn check_fame<H: Hasher>(lineup: &Lineup, cap: Option<u32>) -> Result<(), ErrorV2> {
    let Some(cap) = cap else { return Ok(()) };
    let fame = natomon::deck_fame::<H, _>(lineup);
    if fame <= cap { Ok(()) } else { Err(ErrorV2::AboveFameCap { fame, cap }) }
}

impl MatchTerms {
    /// What a side pays in. The opener adds the base fee, for whoever settles the match.
    pub fn payment(&self, side: Side, settings: &Settings) -> Amount {
        let fee = if side == Side::First { settings.fees.base } else { 0 };
        // No account holds `Amount::MAX`, so a sum that saturates is refused as a wrong payment.
        self.stake.saturating_add(settings.bond + fee)
    }

    fn deadline_from(&self, now: Moment) -> Moment {
        Moment { time: now.time + Time::from(self.window), block: now.block + DEADLINE_BLOCKS }
    }
}

impl Match {
    /// `None` until the match is accepted, since a verifier needs both keys.
    pub fn verifier<C: Cryptography>(&self, contract: Address, id: MatchId) -> Option<Verifier> {
        let keys = [self.terms.key, self.accepter()?.key];
        Some(Verifier::new::<C>(contract, id, keys, &self.terms.commitment))
    }

    /// The moment after which the match can be closed, unless a player acts first. An unaccepted
    /// match expires by time alone.
    pub const fn deadline(&self) -> Option<Moment> {
        match self.stage {
            MatchStage::Open { expires } => Some(Moment { time: expires, block: 0 }),
            MatchStage::Accepted { due, .. }
            | MatchStage::Revealed { play: Play::Hurried { due }, .. } => Some(due),
            _ => None,
        }
    }

    /// Whether the deadline has passed, after which the match can only be closed.
    pub fn is_overdue(&self, now: Moment) -> bool {
        self.deadline().is_some_and(|deadline| now.is_past(deadline))
    }

    /// The side that will forfeit at the deadline, or that has forfeited.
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

    /// What each side is credited when the match ends, or zeros before then. A settled match's fee
    /// goes to the settler, and is not counted here. A forfeit costs the bond as well as the stake,
    /// so withholding a move costs more than losing.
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

    /// Refuses unless the match has `status`, and its deadline has not passed.
    pub fn require(&self, status: MatchStatus, now: Moment) -> Result<(), ErrorV2> {
        if self.status() != status {
            return Err(ErrorV2::WrongStatus(self.status()));
        }
        if self.is_overdue(now) { Err(ErrorV2::MatchOverdue) } else { Ok(()) }
    }

    /// Cuts the match's lifetime to [`CANCEL_NOTICE`]. The expiry never moves later, so cancelling
    /// twice does no harm.
    pub fn cancel(&self, caller: Address, now: Moment) -> Result<MatchEvent, ErrorV2> {
        self.require(MatchStatus::Open, now)?;
        if caller != self.opener {
            return Err(ErrorV2::NotOpener);
        }
        let notice = now.time + Time::from(CANCEL_NOTICE);
        Ok(MatchEvent::Cancelled {
            expires: self.deadline().map_or(notice, |expiry| expiry.time.min(notice)),
        })
    }

    /// The opener gets only one window to reveal, and so can't put off the start until the accepter
    /// is away.
    pub fn accepted_by(&self, accepter: Accepter, now: Moment) -> MatchEvent {
        MatchEvent::Accepted { accepter, due: self.terms.deadline_from(now) }
    }

    /// Checks that `proof` may be recorded, and returns the fight's outcome if the fight is over.
    ///
    /// The proof must be longer than the recorded transcript, but need not continue it. An honest
    /// player signs one transcript at each length, so no fork can outgrow the one that they hold.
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

    /// Starts a clock against the side that must send the next message. `caller` must be the other
    /// side.
    pub fn hurry(&self, caller: Address, now: Moment) -> Result<MatchEvent, ErrorV2> {
        self.require(MatchStatus::Playing, now)?;
        let hurried = self.start_clock_at(self.recorded().length, caller, now)?;
        if self.deadline().is_some() { Err(ErrorV2::ClockRunning) } else { Ok(hurried) }
    }

    fn start_clock_at(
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

    /// Records `proof`, and with `hurry` also starts the opponent's clock. Each of the two is done
    /// if it can be, so that an opponent who gets in first with one can't make the other fail.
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
            None if hurry => self.start_clock_at(proof.length(), caller, now).ok(),
            None => None,
        };
        Ok((MatchEvent::Advanced { proof }, next))
    }

    /// Ends a match whose deadline has passed. The record alone decides who forfeits, so anyone may
    /// call this.
    pub fn close(&self, now: Moment) -> Result<MatchEvent, ErrorV2> {
        match self.status() {
            _ if self.is_overdue(now) => Ok(MatchEvent::Closed { forfeited_by: self.late_side() }),
            status if status.has_ended() => Err(ErrorV2::WrongStatus(status)),
            _ => Err(ErrorV2::MatchNotOverdue),
        }
    }
}
