//! One acceptance of a match at the relay: its longest transcript, and who listens.

use chimera_client::{Error, Game, Result};
use chimera_play::{
    Contest, Refusal,
    matches::{
        Sighting,
        relay::{FinishedMatch, Presence},
    },
};
use chimera_rules::{
    Side,
    protocol::{ContestId, Lineup, MatchId},
    transcript::{Native, Proof, Verifier},
};
use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};
use tokio::{sync::watch, time::sleep};

/// A player may have an old connection that has yet to time out.
const MOST_PER_SIDE: u32 = 4;
const MOST_SPECTATORS: u32 = 200;
/// How often an acceptance that is not final is checked. The node is read at most once a block.
const BETWEEN_CHECKS: Duration = Duration::from_millis(500);

/// A match on the chain, without its recorded transcript.
pub async fn sight(game: &Game, id: MatchId) -> Result<Sighting> {
    game.read_match(id, u16::MAX).await
}

pub struct Room {
    id: ContestId,
    pub verifier: Verifier,
    is_final: AtomicBool,
    /// The relay replays the fight with these, only to tell when it is over. An older game's opener
    /// shows a deck only after the room has opened.
    lineups: OnceLock<[Lineup; 2]>,
    finished_at: OnceLock<Instant>,
    state: watch::Sender<State>,
}

#[derive(Clone, Default)]
pub struct State {
    pub proof: Arc<Proof>,
    pub presence: Presence,
    connections: [u32; 2],
}

/// A listener's place in a room, until it is dropped.
pub struct Place<'a> {
    room: &'a Room,
    side: Option<Side>,
}

impl Room {
    pub fn new(verifier: Verifier, contest: &Contest) -> Self {
        let (is_final, lineups, finished_at, state) = Default::default();
        let room = Self { id: contest.id, verifier, is_final, lineups, finished_at, state };
        room.learn_lineups(contest);
        room
    }

    /// Whether this room's acceptance is known to be final.
    pub fn is_final(&self) -> bool {
        self.is_final.load(Relaxed)
    }

    /// Returns once the best block lacks this room's acceptance, and so never if that becomes final.
    pub async fn acceptance_dropped(&self, game: &Game) {
        while !self.is_final() {
            match sight(game, self.id.number).await {
                Ok(sighting) => match sighting.contest.verifier(game.address()) {
                    Some(verifier) if verifier.context == self.verifier.context => {
                        self.is_final.fetch_or(sighting.is_acceptance_final(), Relaxed);
                    }
                    _ => return,
                },
                Err(Error::Refused(Refusal::NoSuchMatch)) => return,
                // Players can go on while the relay's node is down.
                Err(_) => {}
            }
            sleep(BETWEEN_CHECKS).await;
        }
        std::future::pending().await
    }

    /// `None` if there is no room for another of this side, or for another spectator.
    pub fn enter(&self, side: Option<Side>) -> Option<(Place<'_>, watch::Receiver<State>)> {
        let has_entered = self.state.send_if_modified(|state| {
            let has_room = match side {
                Some(side) => state.connections[side.index()] < MOST_PER_SIDE,
                None => state.presence.spectators < MOST_SPECTATORS,
            };
            state.count(side, has_room.into());
            has_room
        });
        has_entered.then(|| (Place { room: self, side }, self.state.subscribe()))
    }

    /// Keeps a longer transcript. It is false for one that the match's keys did not sign.
    pub async fn offer(&self, proof: Proof, game: &Game) -> bool {
        let held = self.state.borrow().proof.clone();
        if proof.length() <= held.length() {
            return true;
        }
        if !self.verifier.proves_after::<Native>(&proof, &held) {
            return false;
        }
        self.state.send_if_modified(|state| {
            let is_longer = proof.length() > state.proof.length();
            if is_longer {
                state.proof = Arc::new(proof);
            }
            is_longer
        });
        self.look_for_end(game).await;
        true
    }

    pub fn note_choice(&self, side: Side, step: u16) {
        self.state.send_modify(|state| state.presence.chosen[side.index()] = Some(step));
    }

    /// Notes the time if the fight is over.
    async fn look_for_end(&self, game: &Game) {
        let proof = self.state.borrow().proof.clone();
        if proof.transcript.step() == 0 || self.finished_at.get().is_some() {
            return;
        }
        if self.lineups.get().is_none()
            && let Ok(contest) = game.contest(self.id).await
        {
            self.learn_lineups(&contest);
        }
        let replay = |lineups: &[Lineup; 2]| {
            proof.transcript.replay::<Native, _>(
                &self.verifier.context,
                lineups.each_ref(),
                &mut (),
            )
        };
        if self.lineups.get().is_some_and(|lineups| replay(lineups).is_over()) {
            self.finished_at.get_or_init(Instant::now);
        }
    }

    pub fn finished_for(&self) -> Option<Duration> {
        self.finished_at.get().map(Instant::elapsed)
    }

    pub fn proof(&self) -> Proof {
        Proof::clone(&self.state.borrow().proof)
    }

    pub fn finished(&self) -> FinishedMatch {
        FinishedMatch { id: self.id.number, proof: self.proof() }
    }

    fn learn_lineups(&self, contest: &Contest) {
        if let Some(lineups) = contest.lineups() {
            self.lineups.get_or_init(|| lineups.map(Lineup::clone));
        }
    }
}

impl State {
    fn count(&mut self, side: Option<Side>, change: i32) {
        let count = match side {
            Some(side) => &mut self.connections[side.index()],
            None => &mut self.presence.spectators,
        };
        *count = count.saturating_add_signed(change);
        self.presence.connected = self.connections.map(|count| count > 0);
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.room.state.send_modify(|state| state.count(self.side, -1));
    }
}
