//! The relay: it passes proved transcripts between a match's players, and to its spectators.
//!
//! The relay is trusted for nothing, and stores nothing. Clients send their longest transcript again
//! when they reconnect, so a restart loses nothing.

mod connection;
mod room;
mod socket;

use crate::{
    Site,
    error::{Answer, Error},
    matches::match_id,
};
use axum::{
    Json,
    body::Body,
    extract::{Path, Request, State},
    response::Response,
};
use chimera_client::Game;
use chimera_play::matches::relay::FinishedMatch;
use chimera_rules::{protocol::MatchId, transcript::Native};
use room::Room;
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use tokio::sync::Semaphore;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

/// Connections that have yet to say who they are.
const MOST_ARRIVING: usize = 1024;
/// Players and spectators are counted apart, so that a crowd of spectators keeps no player out.
const MOST_PLAYERS: usize = 4096;
const MOST_SPECTATORS: usize = 2048;
/// Beyond this, rooms that nobody is in are forgotten.
const MOST_ROOMS: usize = 4096;
/// Players settle for themselves well within this.
const LISTED_FOR: Duration = Duration::from_secs(60);
const MOST_LISTED: usize = 128;

pub struct Rooms {
    rooms: Mutex<HashMap<MatchId, Arc<Room>>>,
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
    fn all(&self) -> MutexGuard<'_, HashMap<MatchId, Arc<Room>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A room opens once the acceptance is final, which fixes the keys. It does not wait for the
    /// reveal, so a move that comes before this node has that block is kept.
    async fn room(&self, game: &Game, id: MatchId) -> Result<Arc<Room>, Error> {
        if let Some(room) = self.all().get(&id) {
            return Ok(room.clone());
        }
        let record = game.match_at(game.chain().finalized_hash().await?, id).await?;
        let verifier =
            record.verifier::<Native>(game.address(), id).filter(|_| !record.status().has_ended());
        let room = Arc::new(Room::new(id, verifier.ok_or_else(Error::not_in_play)?, &record));
        let mut rooms = self.all();
        if rooms.len() >= MOST_ROOMS {
            rooms.retain(|_, room| Arc::strong_count(room) > 1);
        }
        Ok(rooms.entry(id).or_insert(room).clone())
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
    let handshake = create_response_with_body(&request, Body::empty)
        .map_err(|_| Error::bad_request("This route is a WebSocket."))?;
    let arriving = site.rooms.arriving.clone().try_acquire_owned().map_err(|_| Error::busy())?;
    let room = site.rooms.room(&site.game, match_id(&id)?).await?;
    tokio::spawn(async move {
        if let Ok(upgraded) = hyper::upgrade::on(request).await {
            connection::serve(socket::open(upgraded).await, site, room, arriving).await;
        }
    });
    Ok(handshake)
}

/// The fights that ended at this relay in the last minute, for keepers to settle.
#[utoipa::path(get, path = "/play/finished-matches", responses((status = OK, body = Vec<FinishedMatch>)))]
pub async fn finished_matches(State(site): State<Site>) -> Answer<Vec<FinishedMatch>> {
    let rooms = site.rooms.all();
    let mut finished: Vec<_> =
        rooms.values().filter_map(|room| Some((room.finished_for()?, room))).collect();
    finished.sort_by_key(|&(age, _)| age);
    let recent = finished.into_iter().take_while(|&(age, _)| age < LISTED_FOR).take(MOST_LISTED);
    Ok(Json(recent.map(|(_, room)| room.finished()).collect()))
}
