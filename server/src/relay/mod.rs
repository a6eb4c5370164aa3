//! The relay: it passes proved transcripts between a match's players, and to its spectators.
//!
//! The relay is trusted for nothing, and stores nothing. Clients send their longest transcript again
//! when they reconnect, so a restart loses nothing.
//!
//! Play starts at the best block, and a reorg can replace a match's acceptance. So a match has a room
//! for each acceptance, which its context identifies.

mod connection;
mod room;

use crate::{
    Site,
    contests::contest_id,
    error::{Answer, Error},
    socket,
};
use axum::{
    Json,
    extract::{Path, Request, State},
    response::Response,
};
use chimera_client::Game;
use chimera_play::{json::Scale, matches::relay::FinishedMatch};
use chimera_rules::{
    protocol::{Kind, MatchId},
    transcript::Proof,
};
use room::Room;
use serde::Serialize;
use serde_with::serde_as;
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use tokio::sync::Semaphore;
use utoipa::ToSchema;

/// Connections that have yet to say who they are.
const MOST_ARRIVING: usize = 1024;
/// Players and spectators are counted apart, so that a crowd of spectators keeps no player out.
const MOST_PLAYERS: usize = 4096;
const MOST_SPECTATORS: usize = 2048;
/// Beyond this, matches that nobody listens to are forgotten.
const MOST_MATCHES: usize = 4096;
/// Players settle for themselves well within this.
const LISTED_FOR: Duration = Duration::from_secs(60);
const MOST_LISTED: usize = 128;

pub struct Rooms {
    /// A match's last room is that of the latest acceptance that a listener asked for. Its others
    /// keep their transcripts, since another reorg could bring one back.
    rooms: Mutex<HashMap<MatchId, Vec<Arc<Room>>>>,
    arriving: Arc<Semaphore>,
    players: Semaphore,
    spectators: Semaphore,
}

impl Default for Rooms {
    fn default() -> Self {
        Self {
            rooms: Mutex::default(),
            arriving: Arc::new(Semaphore::new(MOST_ARRIVING)),
            players: Semaphore::new(MOST_PLAYERS),
            spectators: Semaphore::new(MOST_SPECTATORS),
        }
    }
}

impl Rooms {
    fn all(&self) -> MutexGuard<'_, HashMap<MatchId, Vec<Arc<Room>>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The room of the best block's acceptance. Once that is final, entering needs no node.
    async fn room(&self, game: &Game, id: MatchId) -> Result<Arc<Room>, Error> {
        if let Some(room) = self.all().get(&id).into_iter().flatten().find(|room| room.is_final()) {
            return Ok(room.clone());
        }
        let sighting = room::sight(game, id).await?;
        let verifier = sighting.contest.verifier(game.address()).filter(|_| !sighting.is_over());
        let verifier = verifier.ok_or_else(Error::not_in_play)?;
        let mut all = self.all();
        if all.len() >= MOST_MATCHES {
            all.retain(|_, rooms| rooms.iter().any(|room| Arc::strong_count(room) > 1));
        }
        let rooms = all.entry(id).or_default();
        let room = match rooms.iter().position(|room| room.verifier.context == verifier.context) {
            Some(place) => rooms.remove(place),
            None => Arc::new(Room::new(verifier, &sighting.contest)),
        };
        rooms.push(room.clone());
        Ok(room)
    }
}

/// A WebSocket that passes a match's transcripts. docs/protocol.md has its messages and limits.
#[utoipa::path(get, path = "/play/matches/{id}/relay", params(("id" = u32, Path)),
    responses((status = SWITCHING_PROTOCOLS, description = "The WebSocket is open.")))]
pub async fn match_relay(
    State(site): State<Site>,
    Path(id): Path<String>,
    request: Request,
) -> Result<Response, Error> {
    let handshake = socket::handshake(&request)?;
    let arriving = site.rooms.arriving.clone().try_acquire_owned().map_err(|_| Error::busy())?;
    let room = site.rooms.room(&site.game, contest_id(Kind::Match, &id)?.number).await?;
    tokio::spawn(async move {
        if let Some(socket) = socket::open(request).await {
            connection::serve(socket, site, room, arriving).await;
        }
    });
    Ok(handshake)
}

#[serde_as]
#[derive(Serialize, ToSchema)]
pub struct RelayedProof {
    /// The hex of its SCALE bytes. Its transcript is empty if the relay holds none.
    #[serde_as(as = "Scale")]
    #[schema(value_type = String)]
    proof: Proof,
}

/// The longest transcript that the relay holds for the best block's acceptance of a match.
///
/// A keeper reads it before closing the match, since the late side may have moved only at the relay.
#[utoipa::path(get, path = "/play/matches/{id}/proof", params(("id" = u32, Path)),
    responses((status = OK, body = RelayedProof)))]
pub async fn relayed_proof(
    State(Site { game, rooms, .. }): State<Site>,
    Path(id): Path<String>,
) -> Answer<RelayedProof> {
    let contest = game.contest(contest_id(Kind::Match, &id)?).await?;
    let context = contest.verifier(game.address()).map(|verifier| verifier.context);
    let all = rooms.all();
    let mut rooms = all.get(&contest.id.number).into_iter().flatten();
    let room = rooms.find(|room| Some(room.verifier.context) == context);
    Ok(Json(RelayedProof { proof: room.map(|room| room.proof()).unwrap_or_default() }))
}

/// The fights that ended at this relay in the last minute, for keepers to settle.
#[utoipa::path(get, path = "/play/finished-matches", responses((status = OK, body = Vec<FinishedMatch>)))]
pub async fn finished_matches(State(site): State<Site>) -> Answer<Vec<FinishedMatch>> {
    let rooms = site.rooms.all();
    let latest = rooms.values().filter_map(|rooms| rooms.last());
    let mut finished: Vec<_> =
        latest.filter_map(|room| Some((room.finished_for()?, room))).collect();
    finished.sort_by_key(|&(age, _)| age);
    let recent = finished.into_iter().take_while(|&(age, _)| age < LISTED_FOR).take(MOST_LISTED);
    Ok(Json(recent.map(|(_, room)| room.finished()).collect()))
}
