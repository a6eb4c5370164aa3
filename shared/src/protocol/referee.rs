//! Which steps a contest allows. A step returns its event, and changes nothing until
//! [`ContestRecord::apply`] is given that event.

use super::{
    Address, ContestEvent, ContestRecord, ContestStatus, DAY, Ending, Entrant, Error, Kind,
    MatchId, Mode, Play, Player, Stage, Terms, Time, encode, timed_out_at,
};
use crate::{
    Condition, DeckLimits, Hasher, Outcome, Set, Side,
    transcript::{Cryptography, Proof, Verifier, next_sender},
};
use codec::{Decode, Encode};

/// The longest that a contest may stay open, in seconds.
pub const MAX_LIFETIME: u32 = 30 * DAY;
/// How long a cancelled contest can still be accepted, in seconds. An acceptance that is already on
/// its way lands within this time, so an opener can't cancel to dodge an opponent.
pub const CANCEL_NOTICE: u32 = 60;
/// A match's shortest window, in seconds.
pub const MIN_WINDOW: u32 = 2 * 60;
/// The window of a match whose opener names none, in seconds.
pub const DEFAULT_WINDOW: u32 = 5 * 60;
/// A match's longest window, in seconds.
pub const MAX_WINDOW: u32 = 7 * DAY;
/// The blocks between a match's two closes. They are counted only once the window has passed, so an
/// answer that a halt of the chain held up still lands in time.
pub const LAST_CALL_BLOCKS: u32 = 30;

/// A block's time and number.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Moment {
    pub time: Time,
    pub block: u32,
}

/// A failed signature recovery returns zeros, so a zero key would accept any signature.
fn check_key(key: Address) -> Result<(), Error> {
    if key == Address::default() { Err(Error::ZeroKey) } else { Ok(()) }
}

/// `window` is in seconds.
pub fn check_window(window: u32) -> Result<(), Error> {
    if (MIN_WINDOW..=MAX_WINDOW).contains(&window) { Ok(()) } else { Err(Error::BadWindow) }
}

impl Terms {
    /// Checks that `opener` may offer these terms for `lifetime` seconds.
    pub fn check(&self, opener: Address, lifetime: u32) -> Result<(), Error> {
        if !(1..=MAX_LIFETIME).contains(&lifetime) {
            return Err(Error::BadLifetime);
        }
        if self.opponent == Some(opener) {
            return Err(Error::OwnDuel);
        }
        if self.tier_cap.is_some() && self.set != Set::Elemental {
            return Err(Error::TierCapNotAllowed);
        }
        if self.might_cap.is_some() && self.set == Set::Gabimon {
            return Err(Error::MightCapNotAllowed);
        }
        match self.mode {
            Mode::Duel => Ok(()),
            Mode::Match { .. } if self.set != Set::Natomon => Err(Error::MatchNotAllowed),
            Mode::Match { key, window } => check_window(window).and(check_key(key)),
        }
    }

    /// What the opener's deck must keep to.
    pub const fn limits(&self) -> DeckLimits {
        let Self { set, tier_cap, might_cap, .. } = *self;
        DeckLimits { set, tier_cap, might_cap, squad: None }
    }
}

/// The SHA-256 of `prefix`, the player's account and their lineup. Wear and levels count as 0: they
/// change no contest's fight, and a reorg could change them.
fn hash_with_player<H: Hasher>(prefix: &impl Encode, player: &Player) -> [u8; 32] {
    let lineup = player.lineup.map(|&card| Entrant { condition: Condition::default(), ..card });
    H::sha256(&encode(&(prefix, player.account, lineup)))
}

impl ContestRecord {
    /// The hash by which an accepter names the offer that they saw. A reorg may give the id to
    /// another offer, but not the hash.
    pub fn offer_hash<H: Hasher>(&self) -> [u8; 32] {
        hash_with_player::<H>(&self.terms, &self.opener)
    }

    /// What the accepter's deck must keep to.
    pub fn accepter_limits(&self) -> DeckLimits {
        let squad = (self.terms.set == Set::Elemental).then_some(self.opener.lineup.0.len() as u8);
        DeckLimits { squad, ..self.terms.limits() }
    }

    /// `None` unless this is an accepted match, since a verifier needs both keys.
    pub fn verifier<C: Cryptography>(&self, contract: Address, id: MatchId) -> Option<Verifier> {
        let keys = [self.key(Side::First)?, self.key(Side::Second)?];
        let pairing = hash_with_player::<C>(&self.offer_hash::<C>(), self.accepter.as_ref()?);
        Some(Verifier::new::<C>(contract, id, keys, &pairing))
    }

    /// The last second to accept, or of a running clock.
    pub const fn deadline(&self) -> Option<Time> {
        match self.stage {
            Stage::Open => Some(self.expires),
            Stage::Paired { play: Play::Hurried { due } | Play::LastCall { due, .. }, .. } => {
                Some(due)
            }
            _ => None,
        }
    }

    /// The block from which a close ends the match, during its last call.
    pub const fn last_call_ends(&self) -> Option<u32> {
        match self.stage {
            Stage::Paired { play: Play::LastCall { ends, .. }, .. } => Some(ends),
            _ => None,
        }
    }

    /// The side that a match's clock runs against, or ran out against.
    pub const fn late_side(&self) -> Option<Side> {
        match self.stage {
            Stage::Paired { play: Play::Free | Play::Settled { .. }, .. } => None,
            Stage::Paired { recorded, .. } => Some(next_sender(recorded.length)),
            _ => None,
        }
    }

    /// Refuses a contest that can no longer be accepted.
    pub fn check_on_offer(&self, now: Time) -> Result<(), Error> {
        match (self.stage, self.terms.kind()) {
            (Stage::Open, _) if now <= self.expires => Ok(()),
            (Stage::Open, Kind::Duel) => Err(Error::DuelExpired),
            (Stage::Open, Kind::Match) => Err(Error::MatchOverdue),
            _ => Err(self.wrong_stage()),
        }
    }

    /// Checks that `account` may accept at the time `now`, whatever its deck.
    pub fn check_accepter(&self, account: Address, now: Time) -> Result<(), Error> {
        self.check_on_offer(now)?;
        if account == self.opener.account {
            return Err(Error::OwnDuel);
        }
        if self.terms.opponent.is_some_and(|invited| invited != account) {
            return Err(Error::NotInvited);
        }
        Ok(())
    }

    /// The stage at which a match starts, when its accepter brings `key`.
    pub fn paired_with(key: Option<Address>) -> Result<Stage, Error> {
        let key = key.unwrap_or_default();
        check_key(key)?;
        Ok(Stage::Paired { key, recorded: Default::default(), play: Play::Free })
    }

    /// Cuts the offer's lifetime to [`CANCEL_NOTICE`]. The expiry never moves later, so cancelling
    /// twice does no harm.
    pub fn cancel(&self, caller: Address, now: Time) -> Result<ContestEvent, Error> {
        self.check_on_offer(now)?;
        if caller != self.opener.account {
            return Err(Error::NotOpener);
        }
        Ok(ContestEvent::Cancelled { expires: self.expires.min(now + Time::from(CANCEL_NOTICE)) })
    }

    /// Checks that `proof` may be recorded, and returns the fight's outcome if the fight is over.
    /// A proof is taken until the match is closed, however late.
    ///
    /// The proof must be longer than the recorded transcript, but need not continue it. An honest
    /// player signs one transcript at each length, so no fork can outgrow the one that they hold.
    pub fn judge<C: Cryptography>(
        &self,
        verifier: Option<Verifier>,
        proof: &Proof,
    ) -> Result<Option<Outcome>, Error> {
        self.check_playing()?;
        if proof.length() <= self.recorded().length {
            return Err(Error::NotLonger);
        }
        match (verifier, self.lineups()) {
            (Some(verifier), Some(lineups)) if verifier.proves::<C>(proof) => {
                Ok(proof.transcript.replay::<C, _>(&verifier.context, lineups, &mut ()).outcome())
            }
            _ => Err(Error::BadProof),
        }
    }

    /// Starts a clock against the side that must send the next message. That side may ask too, so
    /// that whichever player comes back can free the money.
    pub fn hurry(&self, caller: Address, now: Time) -> Result<ContestEvent, Error> {
        self.check_playing()?;
        self.side_of(caller).ok_or(Error::NotPlaying)?;
        if self.deadline().is_some() {
            return Err(Error::ClockRunning);
        }
        Ok(self.clock_at(self.recorded().length, now))
    }

    /// Records `proof`, and with `hurry` also starts the opponent's clock. Each of the two is done
    /// if it can be, so that an opponent who gets in first with one can't make the other fail, nor
    /// turn the clock against the caller.
    pub fn advance<C: Cryptography>(
        &self,
        (contract, id): (Address, MatchId),
        caller: Address,
        proof: Proof,
        hurry: bool,
        now: Time,
    ) -> Result<(ContestEvent, Option<ContestEvent>), Error> {
        let waits_at = |length| self.account(next_sender(length).other()) == Some(caller);
        let next = match self.judge::<C>(self.verifier::<C>(contract, id), &proof) {
            Ok(Some(outcome)) => Some(ContestEvent::Settled { outcome, settler: caller }),
            Ok(None) if hurry && waits_at(proof.length()) => {
                Some(self.clock_at(proof.length(), now))
            }
            Ok(None) => None,
            Err(Error::NotLonger) if hurry && waits_at(self.recorded().length) => {
                return Ok((self.hurry(caller, now)?, None));
            }
            Err(Error::NotLonger) if hurry => return Err(Error::NotWaiting),
            Err(error) => return Err(error),
        };
        Ok((ContestEvent::Advanced { proof }, next))
    }

    /// Ends an expired offer, starts the last call of a match whose window has passed, or ends a
    /// match after its last call. The record alone decides who is late, so anyone may close.
    pub fn close(&self, now: Moment) -> Result<ContestEvent, Error> {
        match self.stage {
            Stage::Open if now.time > self.expires => {
                Ok(ContestEvent::Closed { forfeited_by: None })
            }
            Stage::Paired { play: Play::Hurried { due }, .. } if now.time > due => {
                Ok(ContestEvent::LastCall { ends: now.block + LAST_CALL_BLOCKS })
            }
            Stage::Paired { recorded, play: Play::LastCall { ends, .. }, .. } => {
                let forfeited_by = match timed_out_at(recorded.length) {
                    _ if now.block < ends => return Err(Error::LastCallRunning { ends }),
                    Ending::Forfeited { late } => Some(late),
                    _ => None,
                };
                Ok(ContestEvent::Closed { forfeited_by })
            }
            Stage::Open if self.terms.kind() == Kind::Duel => Err(Error::CloseTooEarly),
            Stage::Open | Stage::Paired { play: Play::Free | Play::Hurried { .. }, .. } => {
                Err(Error::MatchNotOverdue)
            }
            _ => Err(self.wrong_stage()),
        }
    }

    fn clock_at(&self, length: u16, now: Time) -> ContestEvent {
        let due = now + Time::from(self.terms.window().unwrap_or(0));
        ContestEvent::Hurried { against: next_sender(length), due }
    }

    fn check_playing(&self) -> Result<(), Error> {
        if self.status() == ContestStatus::Playing { Ok(()) } else { Err(self.wrong_stage()) }
    }

    fn wrong_stage(&self) -> Error {
        match (self.terms.kind(), self.stage) {
            (Kind::Match, _) => Error::WrongStatus(self.status()),
            (Kind::Duel, Stage::Expired | Stage::Voided) => Error::AlreadyClosed,
            (Kind::Duel, _) => Error::AlreadyAccepted,
        }
    }
}
