//! Where a match stands for one client, and which transaction it should send.

use super::{MatchClient, Route, Seat, Sighting};
use crate::Action;
use chimera_rules::{
    Side,
    protocol::{MatchStatus, Time},
    transcript::next_sender,
};
use serde::Serialize;

/// How long the opponent may be silent before the player is offered to hurry them.
const SILENCE_MS: u64 = 30_000;
/// How long a keeper has to settle a finished fight before the winner does.
const KEEPERS_TURN_MS: u64 = 15_000;
/// The loser waits this much longer, so that the players don't both pay to settle.
const WINNERS_TURN_MS: u64 = 10_000;

/// What a match is waiting for.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Nobody has accepted yet.
    Open,
    /// The acceptance is not yet final.
    Confirming,
    /// The opener has yet to reveal their deck.
    Revealing,
    /// This player has a choice to make.
    Choosing,
    /// The opponent has yet to move or, for a spectator, either player has.
    Waiting,
    /// The fight is over, but no block has its result.
    Unrecorded,
    /// A deadline has passed, so the match can be closed.
    Overdue,
    /// The result is in a block that is not yet final.
    Recording,
    /// The result is final. Only now may a client stop.
    Over,
}

/// The time until a side forfeits, or an offer expires.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
pub struct Clock {
    /// `None` for an offer's expiry.
    pub against: Option<Side>,
    /// By the chain's clock.
    pub seconds: Time,
    /// A deadline passes only after both its seconds and these blocks.
    pub blocks: u32,
}

/// What a client should show and do now. Ask again after every input, and every second.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct Plan {
    pub phase: Phase,
    /// The phase as a sentence, for this player or spectator.
    pub message: &'static str,
    /// `None` for a spectator.
    pub side: Option<Side>,
    pub clock: Option<Clock>,
    /// Whether each side has chosen in this step, as far as is known.
    pub chosen: [bool; 2],
    /// Whether each side is connected to the relay. `None` while this client is not connected.
    pub connected: Option<[bool; 2]>,
    /// How many watch through the relay.
    pub spectators: u32,
    /// Since the transcript last grew.
    pub silent_seconds: u64,
    /// The transaction to send now, unless one for this match is already on its way. The plan keeps
    /// asking for it until the best block shows its effect, and asks again if that block is
    /// dropped.
    pub duty: Option<Action>,
    /// What to offer the player: a hurry, or closing the match.
    pub offer: Option<Action>,
}

impl MatchClient {
    /// `None` before the first [`MatchClient::see`].
    pub fn plan(&self, now: u64) -> Option<Plan> {
        let (sighting, seen_at) = self.last_sighting.as_ref()?;
        let (record, phase) = (&sighting.record, self.phase(sighting));
        let chain_time = sighting.now.time + now.saturating_sub(*seen_at) / 1000;
        let clock = record.deadline().map(|deadline| Clock {
            against: record.late_side(),
            seconds: deadline.time.saturating_sub(chain_time),
            blocks: (deadline.block + 1).saturating_sub(sighting.now.block),
        });
        let (presence, transcript) =
            (self.link.as_ref().map(|link| link.presence), &self.proof().transcript);
        let has_chosen = |side: Side| {
            transcript.has_move_of(side)
                || presence.is_some_and(|it| it.chosen[side.index()] == Some(transcript.step()))
                || (self.side == Some(side) && self.seat.as_ref().and_then(Seat::choice).is_some())
        };
        let silence = now.saturating_sub(self.last_progress);
        // A transaction can carry a message that the player has just signed, so none is planned
        // until the seat is saved.
        let actor = self.side.filter(|_| !self.is_unsaved);
        let duty = actor.and_then(|side| self.duty(sighting, phase, side, silence));
        let offer = actor.and_then(|side| self.offer(sighting, phase, side, silence));
        Some(Plan {
            phase,
            message: message(phase, self.side, record.late_side()),
            side: self.side,
            clock,
            chosen: Side::BOTH.map(has_chosen),
            connected: presence.map(|presence| presence.connected),
            spectators: presence.map_or(0, |presence| presence.spectators),
            silent_seconds: silence / 1000,
            offer: offer.filter(|_| duty.is_none()),
            duty,
        })
    }

    fn phase(&self, sighting: &Sighting) -> Phase {
        let is_fought = self.fight.as_ref().is_some_and(|fight| fight.battle().is_over());
        match sighting.record.status() {
            _ if sighting.is_over() => Phase::Over,
            status if status.has_ended() => Phase::Recording,
            _ if sighting.record.is_overdue(sighting.now) => Phase::Overdue,
            MatchStatus::Open => Phase::Open,
            _ if !sighting.is_paired() => Phase::Confirming,
            MatchStatus::Accepted => Phase::Revealing,
            _ if is_fought => Phase::Unrecorded,
            _ if self.awaited_choice().is_some() => Phase::Choosing,
            _ => Phase::Waiting,
        }
    }

    fn duty(&self, sighting: &Sighting, phase: Phase, side: Side, silence: u64) -> Option<Action> {
        let record = &sighting.record;
        let must_answer =
            record.late_side() == Some(side) && self.length() > record.recorded().length;
        match (phase, self.route) {
            (Phase::Revealing, _) if side == Side::First => self.seat.as_ref()?.reveal(self.id),
            (Phase::Unrecorded, Route::Chain) => Some(self.advance(false)),
            (Phase::Unrecorded, Route::Relay) => {
                let winner = self.fight.as_ref()?.battle().outcome()?.winner.unwrap_or(Side::First);
                let wait = KEEPERS_TURN_MS + if winner == side { 0 } else { WINNERS_TURN_MS };
                (must_answer || silence >= wait).then(|| self.advance(false))
            }
            (Phase::Choosing | Phase::Waiting, Route::Chain) if self.may_hurry(sighting, side) => {
                Some(self.advance(true))
            }
            // An answer doesn't hurry in return, or every later message would have to go through
            // the chain.
            (Phase::Choosing | Phase::Waiting, _) => must_answer.then(|| self.advance(false)),
            _ => None,
        }
    }

    fn offer(&self, sighting: &Sighting, phase: Phase, side: Side, silence: u64) -> Option<Action> {
        match phase {
            Phase::Overdue => Some(Action::CloseMatch { id: self.id }),
            Phase::Choosing | Phase::Waiting => (silence >= SILENCE_MS
                && self.may_hurry(sighting, side))
            .then(|| self.advance(true)),
            _ => None,
        }
    }

    /// Whether the next message is the opponent's, and no clock is running for it.
    fn may_hurry(&self, Sighting { record, .. }: &Sighting, side: Side) -> bool {
        let (length, recorded) = (self.length(), record.recorded().length);
        next_sender(length) != side
            && (length > recorded || (length == recorded && record.deadline().is_none()))
    }

    fn advance(&self, hurry: bool) -> Action {
        Action::AdvanceMatch { id: self.id, proof: self.proof().clone(), hurry }
    }
}

fn message(phase: Phase, side: Option<Side>, late: Option<Side>) -> &'static str {
    let (is_late, is_player) = (side.is_some() && side == late, side.is_some());
    match phase {
        Phase::Open => "Waiting for someone to accept.",
        Phase::Confirming => "Accepted. Play starts once that is final.",
        Phase::Revealing if is_late => "Revealing your deck.",
        Phase::Revealing => "Waiting for the opener to reveal their deck.",
        Phase::Choosing if is_late => "You have been hurried. Choose before the clock runs out.",
        Phase::Choosing => "Your move.",
        Phase::Waiting if is_late => {
            "You have been hurried. Your answer must reach the chain in time."
        }
        Phase::Waiting if is_player => "Waiting for your opponent.",
        Phase::Waiting => "The players are choosing.",
        Phase::Unrecorded if is_player => {
            "The fight is over, but its result is not yet recorded. Stay until it is."
        }
        Phase::Unrecorded => "The fight is over, but its result is not yet recorded.",
        Phase::Overdue if late.is_none() => {
            "Nobody accepted in time. Closing the match returns its stake."
        }
        Phase::Overdue if is_late => {
            "Your time has run out, so you forfeit when the match is closed."
        }
        Phase::Overdue if is_player => {
            "Your opponent's time has run out. Close the match to win it."
        }
        Phase::Overdue => "A player's time has run out, so the match can be closed.",
        Phase::Recording if is_player => "The result is in a block. Stay until that is final.",
        Phase::Recording => "The result is in a block, and will soon be final.",
        Phase::Over => "The match is over.",
    }
}
