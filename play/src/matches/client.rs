//! The state machine that the terminal and the browser share: what it takes in, and what it signs.

use super::{
    MatchError, Seat, Sighting,
    relay::{FromRelay, Pass, Presence, ToRelay},
};
use crate::{Fight, bot};
use chimera_rules::{
    Seed, Side,
    natomon::Choice,
    protocol::{Address, ContestStatus, MatchId, Time},
    transcript::{Context, Cryptography, Native, Proof, Verifier, new_move},
};

/// How long after a sign of life a wallet's user is taken to be still there.
const ATTENTION_MS: u64 = 60_000;

/// How a player's messages reach the opponent.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Route {
    /// Through a relay, and through the chain only when someone is hurried.
    Relay,
    /// Through the chain alone. Each message is a transaction, which also starts the opponent's clock.
    Chain,
}

/// One player's or spectator's part in one match.
///
/// Feed it with [`see`](Self::see), [`hear`](Self::hear) and [`choose`](Self::choose), and call
/// [`tick`](Self::tick) every second. After each, save any [`unsaved`](Self::unsaved) seat, send the [`outgoing`](Self::outgoing) messages, and do
/// what the [`plan`](Self::plan) says. Nothing that it has signed comes out until the seat is saved.
///
/// `now` is always in milliseconds, on any clock that does not go back. The caller must hold a lock
/// on the seat from before it is read, so that no other tab or process signs with it.
#[derive(Clone)]
pub struct MatchClient {
    pub(super) id: MatchId,
    contract: Address,
    pub(super) route: Route,
    pub(super) signs_unprompted: bool,
    pub(super) seat: Option<Seat>,
    pub(super) is_unsaved: bool,
    /// A player's proof is in the seat.
    spectator_proof: Proof,
    /// Seeds the salts of this run's moves, and the bot's dice.
    entropy: [u8; 32],
    /// The latest look at the chain, and when its best block was first seen.
    pub(super) last_sighting: Option<(Sighting, u64)>,
    /// Known while the best block has an acceptance.
    verifier: Option<Verifier>,
    pub(super) side: Option<Side>,
    /// Known while the best block has both decks.
    pub(super) fight: Option<Fight>,
    /// A proof that arrived before the acceptance was seen, and so could not yet be checked.
    unchecked_proof: Option<Proof>,
    is_resigning: bool,
    /// When the client first saw the match, or the player last gave a sign of life.
    attended_at: Option<u64>,
    /// Whether the player's latest choice was the bot's, because their time ran short.
    pub(super) has_bot_chosen: bool,
    /// When play began, or the transcript last grew.
    pub(super) last_progress: u64,
    link: Option<RelayLink>,
}

/// What this connection to the relay has been told, and has said.
#[derive(Clone, Default)]
struct RelayLink {
    /// The context whose room the connection has joined.
    joined: Option<Context>,
    length: u16,
    chosen: Option<u16>,
    /// `None` until the relay has said who is there.
    presence: Option<Presence>,
}

impl MatchClient {
    /// A spectator has no `seat`. `entropy` must be new random bytes.
    pub fn new(
        contract: Address,
        id: MatchId,
        seat: Option<Seat>,
        route: Route,
        entropy: [u8; 32],
    ) -> Self {
        Self {
            id,
            contract,
            route,
            signs_unprompted: false,
            seat,
            is_unsaved: false,
            spectator_proof: Proof::default(),
            entropy,
            last_sighting: None,
            verifier: None,
            side: None,
            fight: None,
            unchecked_proof: None,
            is_resigning: false,
            attended_at: None,
            has_bot_chosen: false,
            last_progress: 0,
            link: None,
        }
    }

    /// For a player whose transactions need no wallet's prompt. Their plan makes a duty of hurrying a
    /// silent opponent and of closing the match, where it would otherwise only offer those.
    pub fn signing_unprompted(self) -> Self {
        Self { signs_unprompted: true, ..self }
    }

    /// Takes in the match as read from the chain. Fails once it is final that the seat has no part in it.
    pub fn see(&mut self, mut sighting: Sighting, now: u64) -> Result<(), MatchError> {
        self.attended_at.get_or_insert(now);
        let verifier = sighting.contest.verifier(self.contract);
        if let Some(seat) = &mut self.seat {
            self.side = seat.side_in(&sighting.contest).filter(|_| seat.contract == self.contract);
            let is_opening_final = sighting.finalized.is_some();
            match self.side {
                None if sighting.is_acceptance_final()
                    || (seat.id.is_none() && is_opening_final) =>
                {
                    return Err(MatchError::OtherMatch(self.id));
                }
                None => {}
                Some(_) => {
                    let learns_id = is_opening_final && seat.id.replace(self.id) != Some(self.id);
                    let changes_line = verifier.is_some_and(|it| seat.enter(it.context));
                    self.is_unsaved |= learns_id || changes_line;
                }
            }
        }
        if verifier.map(|it| it.context) != self.verifier.map(|it| it.context) {
            (self.spectator_proof, self.fight) = (Proof::default(), None);
            // A resignation was meant for the opponent whose acceptance has gone.
            self.is_resigning &= self.verifier.is_none();
        }
        self.verifier = verifier;

        let recorded = sighting.recorded.take();
        let same_block = self.last_sighting.as_ref().filter(|(last, _)| last.now == sighting.now);
        let first_seen = same_block.map_or(now, |&(_, at)| at);
        self.last_sighting = Some((sighting, first_seen));
        for proof in [self.unchecked_proof.take(), recorded].into_iter().flatten() {
            self.adopt_if_longer(proof, now);
        }
        self.play_on(now);
        Ok(())
    }

    pub fn hear(&mut self, message: FromRelay, now: u64) {
        match (message, &mut self.link) {
            (FromRelay::Proof { proof }, link) => {
                if let Some(link) = link {
                    link.length = link.length.max(proof.length());
                }
                self.adopt_if_longer(proof, now);
                self.play_on(now);
            }
            (FromRelay::Presence(presence), Some(link)) => link.presence = Some(presence),
            _ => {}
        }
    }

    /// Takes the player's choice for `step`. Naming the step keeps a late click from counting in the next.
    pub fn choose(&mut self, step: u16, choice: Choice, now: u64) -> Result<(), MatchError> {
        let (fight, side) = self.awaited_choice().ok_or(MatchError::NotNow)?;
        if fight.next_step() != step {
            return Err(MatchError::NotNow);
        }
        if !fight.battle().allows(side, choice) {
            return Err(MatchError::IllegalChoice(choice));
        }
        self.record_choice(choice);
        self.has_bot_chosen = false;
        self.play_on(now);
        Ok(())
    }

    /// Says that the player is there, as a click or a key shows.
    pub fn attended(&mut self, now: u64) {
        let was_held = self.holds_first_message(now);
        self.attended_at = Some(now);
        if was_held {
            self.play_on(now);
        }
    }

    /// Until a player has sent a message, the match can only be refunded. A wallet's user who is away
    /// could sign no answer to a hurry, so the client sends no first message for them.
    pub(super) fn holds_first_message(&self, now: u64) -> bool {
        let has_stake = |it: &Sighting| it.contest.seal.is_none() && it.contest.terms.stake > 0;
        !self.signs_unprompted
            && self.in_play().is_some_and(|(_, side)| usize::from(self.length()) <= side.index())
            && self.sighting().is_some_and(has_stake)
            && self.attended_at.is_some_and(|then| now.saturating_sub(then) > ATTENTION_MS)
    }

    /// Lets the bot choose for a hurried player who has not chosen by half of the window.
    pub fn tick(&mut self, now: u64) {
        let window = self.sighting().and_then(|sighting| sighting.contest.terms.window());
        let is_short = self.clock(now).zip(window).is_some_and(|(clock, window)| {
            clock.against == self.side && clock.seconds <= Time::from(window / 2)
        });
        // A longer transcript clears the clock without a choice.
        let is_needed =
            self.sighting().is_some_and(|it| it.contest.recorded().length == self.length());
        if is_short
            && is_needed
            && let Some((_, choice)) = self.bot_choice()
        {
            self.record_choice(choice);
            self.has_bot_chosen = true;
            self.play_on(now);
        }
    }

    /// Resigns in the first step in which the player has not yet sent a move.
    pub fn resign(&mut self, now: u64) {
        self.is_resigning = true;
        self.play_on(now);
    }

    /// The step and what the bot would choose in it, while the player has a choice to make.
    pub fn bot_choice(&self) -> Option<(u16, Choice)> {
        let (fight, side) = self.awaited_choice()?;
        let seed = Seed::from_hash(self.random(b"bot", fight.next_step()));
        Some((fight.next_step(), bot::choose(fight.battle(), side, seed)))
    }

    /// The seat, if it has changed since [`MatchClient::saved`].
    pub fn unsaved(&self) -> Option<&Seat> {
        self.seat.as_ref().filter(|_| self.is_unsaved)
    }

    /// Says that the latest [`MatchClient::unsaved`] seat is safely stored.
    pub fn saved(&mut self) {
        self.is_unsaved = false;
    }

    /// Whether to be connected to the relay: the best block has an acceptance, and the match goes on.
    /// A connection that joined under another acceptance is not wanted, and a new one is.
    pub fn wants_relay(&self) -> bool {
        let joined = self.link.as_ref().and_then(|link| link.joined);
        self.route == Route::Relay
            && self.verifier.is_some_and(|it| joined.is_none_or(|joined| joined == it.context))
            && self.sighting().is_some_and(|sighting| !sighting.is_over())
    }

    /// Says that a connection to the relay has opened or closed. A new one is told everything again.
    pub fn set_connected(&mut self, is_connected: bool) {
        self.link = is_connected.then(RelayLink::default);
    }

    /// What the relay has yet to be told.
    pub fn outgoing(&mut self) -> Vec<ToRelay> {
        let (Some(verifier), Some(link), false) = (&self.verifier, &mut self.link, self.is_unsaved)
        else {
            return Vec::new();
        };
        let (player, mut messages) = (self.seat.as_ref().zip(self.side), Vec::new());
        if link.joined.is_some_and(|joined| joined != verifier.context) {
            return messages;
        }
        if link.joined.replace(verifier.context).is_none() {
            let pass = |(seat, side): (&Seat, _)| Pass {
                side,
                signature: seat.sign_pass(&Pass::digest(verifier, side)),
            };
            messages.push(ToRelay::Join { pass: player.map(pass) });
        }
        let Some((seat, side)) = player else { return messages };
        let (proof, step) = (seat.proof(), seat.proof().transcript.step());
        if proof.length() > link.length {
            link.length = proof.length();
            messages.push(ToRelay::Proof { proof: proof.clone() });
        }
        let is_held_back = seat.choice().is_some() && !proof.transcript.has_move_of(side);
        if is_held_back && link.chosen.replace(step) != Some(step) {
            messages.push(ToRelay::Chosen { step });
        }
        messages
    }

    /// The player's side, once the best block has it.
    pub fn side(&self) -> Option<Side> {
        self.side
    }

    pub fn sighting(&self) -> Option<&Sighting> {
        self.last_sighting.as_ref().map(|(sighting, _)| sighting)
    }

    /// The fight so far, while the best block has both decks.
    pub fn fight(&self) -> Option<&Fight> {
        self.fight.as_ref()
    }

    /// The number of messages in the longest transcript held.
    pub fn length(&self) -> u16 {
        self.proof().length()
    }

    pub(super) fn presence(&self) -> Option<Presence> {
        self.link.as_ref()?.presence
    }

    pub(super) fn proof(&self) -> &Proof {
        self.seat
            .as_ref()
            .filter(|_| self.side.is_some())
            .map_or(&self.spectator_proof, Seat::proof)
    }

    /// A fork from a message that the player has answered can't be longer, since it would need the
    /// player's signature. So the opponent can never take back an answered move.
    fn adopt_if_longer(&mut self, proof: Proof, now: u64) {
        let Some(verifier) = &self.verifier else {
            self.unchecked_proof = Some(proof);
            return;
        };
        if proof.length() <= self.length() || !verifier.proves_after::<Native>(&proof, self.proof())
        {
            return;
        }
        match self.seat.as_mut().filter(|_| self.side.is_some()) {
            Some(seat) => {
                seat.adopt(proof);
                self.is_unsaved = true;
            }
            None => self.spectator_proof = proof,
        }
        self.last_progress = now;
    }

    /// Makes every choice that is forced, and signs the next message if it is the player's.
    fn play_on(&mut self, now: u64) {
        self.replay(now);
        self.make_forced_choice();
        let side = self.in_play().map(|(_, side)| side).filter(|_| !self.holds_first_message(now));
        if let (Some(side), Some(verifier), Some(seat)) = (side, &self.verifier, &mut self.seat)
            && seat.sign_next(verifier, side)
        {
            (self.is_unsaved, self.last_progress) = (true, now);
            self.replay(now);
            self.make_forced_choice();
        }
    }

    fn replay(&mut self, now: u64) {
        let lineups = self.sighting().and_then(|sighting| sighting.contest.lineups());
        let known = lineups.zip(self.verifier.as_ref());
        let fight = known
            .map(|(decks, verifier)| Fight::of(decks, &verifier.context, &self.proof().transcript));
        if self.fight.is_none() {
            self.last_progress = now;
        }
        self.fight = fight;
    }

    fn make_forced_choice(&mut self) {
        let Some((fight, side)) = self.in_play() else { return };
        if self.proof().transcript.has_move_of(side) {
            return;
        }
        let chosen = self.seat.as_ref().and_then(Seat::choice);
        match (chosen, &bot::options(fight.battle(), side)[..]) {
            (Some(Choice::Resign), _) => {}
            _ if self.is_resigning => self.record_choice(Choice::Resign),
            (None, &[only]) => self.record_choice(only),
            _ => {}
        }
    }

    fn record_choice(&mut self, choice: Choice) {
        let random = self.random(b"salt", self.proof().transcript.step());
        if let Some(seat) = &mut self.seat {
            seat.choose(new_move(choice, std::array::from_fn(|index| random[index])));
            self.is_unsaved = true;
        }
    }

    /// The context is included, since a salt that was shown under a dropped acceptance would give
    /// away the move that it seals under the next.
    fn random(&self, purpose: &[u8], step: u16) -> [u8; 32] {
        let context = self.verifier.map_or([0; 32], |verifier| verifier.context.0);
        Native::keccak256(&[&self.entropy, &context, purpose, &step.to_le_bytes()].concat())
    }

    /// The fight and the player's side, while the player may sign. Signing stops when the fight
    /// ends, which bounds a proof's length.
    pub(super) fn in_play(&self) -> Option<(&Fight, Side)> {
        let is_playing = self.sighting()?.contest.status() == ContestStatus::Playing;
        let fight = self.fight.as_ref().filter(|fight| is_playing && !fight.battle().is_over());
        fight.zip(self.side)
    }

    pub(super) fn awaited_choice(&self) -> Option<(&Fight, Side)> {
        let has_chosen = |side| {
            self.proof().transcript.has_move_of(side)
                || self.seat.as_ref().and_then(Seat::choice).is_some()
        };
        self.in_play().filter(|&(_, side)| !has_chosen(side))
    }
}
