//! Where a match stands for one client, and which transaction it should send.

use super::{MatchClient, Route, Seat, Sighting};
use crate::Action;
use chimera_rules::{
    Side,
    protocol::{Address, ContestStatus, Ending, LAST_CALL_BLOCKS, Time, timed_out_at},
    transcript::next_sender,
};
use serde::Serialize;

/// How long the opponent may be silent before they can be hurried. A client that signs unprompted
/// then does that by itself, unless the relay says that the opponent is there.
const SILENCE_MS: u64 = 30_000;
/// How long an opponent who is at the relay may think before a client hurries them by itself.
const THINKING_MS: u64 = 120_000;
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
    /// Only in an older game: the opener has yet to reveal their deck.
    Revealing,
    /// This player has a choice to make.
    Choosing,
    /// The opponent has yet to move or, for a spectator, either player has.
    Waiting,
    /// The fight is over, but no block has its result.
    Unrecorded,
    /// A deadline has passed, and all that this client can do is close the match.
    Overdue,
    /// The result is in a block that is not yet final.
    Recording,
    /// The result is final. Only now may a client stop.
    Over,
}

/// The time until a side's clock runs out, or an offer expires.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
pub struct Clock {
    /// `None` for an offer's expiry.
    pub against: Option<Side>,
    /// By the chain's clock.
    pub seconds: Time,
    /// The blocks that must also pass before the match can end.
    pub blocks: u32,
}

/// What a client should show and do now. Ask again after every input, and every second.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct Plan {
    pub phase: Phase,
    /// The phase as a sentence, for this player or spectator.
    pub message: &'static str,
    /// What else the player should know now, such as that the bot has chosen for them.
    pub notice: Option<&'static str>,
    /// `None` for a spectator.
    pub side: Option<Side>,
    pub clock: Option<Clock>,
    /// Whether each side has chosen in this step, as far as is known.
    pub chosen: [bool; 2],
    /// Whether each side is connected to the relay. `None` until the relay has told this client.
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
        let sighting = self.sighting()?;
        let phase = self.phase(sighting);
        let (presence, transcript) = (self.presence(), &self.proof().transcript);
        let has_chosen = |side: Side| {
            transcript.has_move_of(side)
                || presence.is_some_and(|it| it.chosen[side.index()] == Some(transcript.step()))
                || (self.side == Some(side) && self.seat.as_ref().and_then(Seat::choice).is_some())
        };
        let silence = now.saturating_sub(self.last_progress);
        // A transaction can carry a message that the player has just signed, so none is planned
        // until the seat is saved.
        let actor = self.side.filter(|_| !self.is_unsaved);
        let offer = actor.and_then(|side| self.offer(sighting, phase, side, silence));
        let duty = actor.and_then(|side| {
            let unasked = offer.clone().filter(|_| self.takes_offer(sighting, side, silence));
            self.duty(sighting, phase, side, silence).or(unasked)
        });
        Some(Plan {
            phase,
            message: message(phase, self.side, sighting),
            notice: self.notice(sighting, now),
            side: self.side,
            clock: self.clock(now),
            chosen: Side::BOTH.map(has_chosen),
            connected: presence.map(|presence| presence.connected),
            spectators: presence.map_or(0, |presence| presence.spectators),
            silent_seconds: silence / 1000,
            offer: offer.filter(|_| duty.is_none()),
            duty,
        })
    }

    /// What to offer `account` while this client has no seat. Anyone may close a match, and a player
    /// may start its clock, so a lost seat never locks the stakes in.
    pub fn offer_without_seat(&self, account: Address) -> Option<Action> {
        let sighting @ Sighting { contest, now, .. } = self.sighting()?;
        let is_too_late = contest.seal.is_some() && contest.is_overdue(*now);
        let is_playing = contest.status() == ContestStatus::Playing && !is_too_late;
        let side = contest.side_of(account).filter(|_| is_playing);
        let is_waiting = side.is_some_and(|side| self.may_hurry(sighting, side));
        let has_more = side.is_some() && self.length() > contest.recorded().length;
        // In an older game, only the side that waits may start the clock.
        let may_start_clock = is_waiting || (side.is_some() && contest.seal.is_none());
        if has_more && (is_waiting || self.phase(sighting) == Phase::Unrecorded) {
            Some(self.advance(is_waiting))
        } else if contest.can_close(*now) {
            Some(Action::CloseMatch { id: self.id })
        } else {
            (may_start_clock && contest.deadline().is_none())
                .then_some(Action::HurryMatch { id: self.id })
        }
    }

    /// Whether a clock that ran out on the longest known transcript would be a forfeit, and not a refund.
    pub fn has_begun(&self) -> bool {
        self.sighting().is_some_and(|Sighting { contest, .. }| {
            let length = self.length().max(contest.recorded().length);
            contest.seal.is_some() || matches!(timed_out_at(length), Ending::Forfeited { .. })
        })
    }

    fn notice(&self, Sighting { contest, .. }: &Sighting, now: u64) -> Option<&'static str> {
        let waits_for_first_answer = self.side == Some(Side::First)
            && self.length() == 1
            && contest.deadline().is_some()
            && !self.has_begun();
        if self.holds_first_message(now) {
            Some("Click or press a key to begin. Until you do, the match can only be refunded.")
        } else if waits_for_first_answer {
            Some("Your opponent can still begin the match, so stay until it is closed.")
        } else {
            self.has_bot_chosen.then_some("Time ran short, so the bot chose for you.")
        }
    }

    /// Between blocks, the chain's time is taken to go on as the caller's does.
    pub(super) fn clock(&self, now: u64) -> Option<Clock> {
        let (Sighting { contest, now: best, .. }, seen_at) = self.last_sighting.as_ref()?;
        let chain_time = best.time + now.saturating_sub(*seen_at) / 1000;
        let ends = match (contest.late_side(), contest.seal) {
            (None, _) => 0,
            (_, Some(seal)) => seal.due_block + 1,
            (_, None) => contest.last_call_ends().unwrap_or(best.block + LAST_CALL_BLOCKS),
        };
        Some(Clock {
            against: contest.late_side(),
            seconds: contest.deadline()?.saturating_sub(chain_time),
            blocks: ends.saturating_sub(best.block),
        })
    }

    fn phase(&self, sighting: &Sighting) -> Phase {
        let contest = &sighting.contest;
        let is_fought = self.fight.as_ref().is_some_and(|fight| fight.battle().is_over());
        // Today's contract takes an answer until the match is closed.
        let can_still_answer = contest.seal.is_none()
            && self.side.is_some()
            && (self.must_answer(sighting) || contest.late_side() == self.side);
        match contest.status() {
            _ if sighting.is_over() => Phase::Over,
            status if status.has_ended() => Phase::Recording,
            _ if contest.is_overdue(sighting.now) && !can_still_answer => Phase::Overdue,
            ContestStatus::Open => Phase::Open,
            ContestStatus::Accepted => Phase::Revealing,
            _ if is_fought => Phase::Unrecorded,
            _ if self.awaited_choice().is_some() => Phase::Choosing,
            _ => Phase::Waiting,
        }
    }

    /// A clock against the opponent is answered too. Otherwise a loser could start one against
    /// themselves before any move was recorded, and so get a refund.
    fn must_answer(&self, Sighting { contest, .. }: &Sighting) -> bool {
        contest.late_side().is_some()
            && self.fight.is_some()
            && self.length() > contest.recorded().length
    }

    fn duty(&self, sighting: &Sighting, phase: Phase, side: Side, silence: u64) -> Option<Action> {
        let must_answer = self.must_answer(sighting);
        match (phase, self.route) {
            // Even a dry run shows the deck, and a dropped block could still change the accepter.
            (Phase::Revealing, _) if side == Side::First && sighting.is_acceptance_final() => {
                self.seat.as_ref()?.reveal(self.id)
            }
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
            Phase::Overdue => sighting
                .contest
                .can_close(sighting.now)
                .then_some(Action::CloseMatch { id: self.id }),
            Phase::Choosing | Phase::Waiting => (silence >= SILENCE_MS
                && self.may_hurry(sighting, side))
            .then(|| self.advance(true)),
            _ => None,
        }
    }

    /// Whether to send the plan's offer without asking the player.
    fn takes_offer(
        &self,
        Sighting { contest, now, .. }: &Sighting,
        side: Side,
        silence: u64,
    ) -> bool {
        let is_there = self.presence().is_some_and(|it| it.connected[side.other().index()]);
        self.signs_unprompted
            && contest.late_side() != Some(side)
            && (contest.is_overdue(*now) || silence >= THINKING_MS || !is_there)
    }

    /// Whether the next message is the opponent's, and no clock is running for it.
    fn may_hurry(&self, Sighting { contest, .. }: &Sighting, side: Side) -> bool {
        let (length, recorded) = (self.length(), contest.recorded().length);
        next_sender(length) != side
            && (length > recorded || (length == recorded && contest.deadline().is_none()))
    }

    fn advance(&self, hurry: bool) -> Action {
        Action::AdvanceMatch { id: self.id, proof: self.proof().clone(), hurry }
    }
}

fn message(
    phase: Phase,
    side: Option<Side>,
    Sighting { contest, now, .. }: &Sighting,
) -> &'static str {
    let late = contest.late_side();
    let (is_late, is_player) = (side.is_some() && side == late, side.is_some());
    let is_refund = contest.seal.is_none()
        && matches!(timed_out_at(contest.recorded().length), Ending::NeverBegan { .. });
    match phase {
        Phase::Open => "Waiting for someone to accept.",
        Phase::Revealing if is_late => "Revealing your deck, once the acceptance is final.",
        Phase::Revealing => "Waiting for the opener to reveal their deck.",
        Phase::Choosing if is_late => {
            "You have been hurried. Choose, or the bot will once half of your time has gone."
        }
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
        Phase::Overdue if !contest.can_close(*now) => {
            "Last call: unless the late side answers, the match can soon be closed."
        }
        Phase::Overdue if is_refund => {
            "Time has run out before the match began. Closing it returns both stakes."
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
