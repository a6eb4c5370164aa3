//! The live feed: each best block's events, and how the chain and the index are doing.
//!
//! The feed is a WebSocket, because those don't count towards a browser's six connections to a host.
//! One reporter reads the chain for all listeners, and runs only while there are any.

mod news;
mod reporter;
mod trail;

pub use news::News;

use crate::{Site, error::Error, socket};
use axum::{
    extract::{Request, State},
    response::Response,
};
use futures::{SinkExt, StreamExt};
use news::Edition;
use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use tokio::{sync::broadcast, time::timeout};
use tokio_tungstenite::tungstenite::Message;

const MOST_LISTENERS: usize = 8192;
/// A listener that is this many messages behind is cut off, and starts afresh when it comes back.
const MOST_UNSENT: usize = 64;
const TO_SEND: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Feed(Mutex<Option<OnAir>>);

struct OnAir {
    editions: broadcast::Sender<Arc<Edition>>,
    latest: Option<Arc<Edition>>,
}

struct Subscription {
    latest: Option<Arc<Edition>>,
    editions: broadcast::Receiver<Arc<Edition>>,
}

impl Feed {
    fn on_air(&self) -> MutexGuard<'_, Option<OnAir>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn subscribe(&self, site: &Site) -> Result<Subscription, Error> {
        let mut on_air = self.on_air();
        let OnAir { editions, latest } = on_air.get_or_insert_with(|| {
            tokio::spawn(reporter::report(site.clone()));
            OnAir { editions: broadcast::Sender::new(MOST_UNSENT), latest: None }
        });
        if editions.receiver_count() >= MOST_LISTENERS {
            return Err(Error::busy());
        }
        Ok(Subscription { latest: latest.clone(), editions: editions.subscribe() })
    }

    /// Returns whether anyone listens.
    fn publish(&self, edition: Edition) -> bool {
        let mut on_air = self.on_air();
        let Some(OnAir { editions, latest }) = &mut *on_air else { return false };
        editions.send(latest.insert(Arc::new(edition)).clone()).is_ok()
    }

    /// Goes off the air and returns true, unless a listener has just come.
    fn sign_off(&self) -> bool {
        self.on_air().take_if(|on_air| on_air.editions.receiver_count() == 0).is_some()
    }
}

/// A WebSocket that sends `News` as JSON whenever there is any, and at least every 5 s.
///
/// It is ahead of `/v1/events`, so what it tells of may yet be dropped. It takes no messages.
#[utoipa::path(get, path = "/play/feed",
    responses((status = SWITCHING_PROTOCOLS, description = "The WebSocket is open.")))]
pub async fn live_feed(State(site): State<Site>, request: Request) -> Result<Response, Error> {
    let handshake = socket::handshake(&request)?;
    let subscription = site.feed.subscribe(&site)?;
    tokio::spawn(async move { tell(socket::open(request).await?, subscription).await });
    Ok(handshake)
}

/// Returns `None` once the listener has gone, spoken or fallen behind.
async fn tell(mut socket: socket::Socket, subscription: Subscription) -> Option<()> {
    let Subscription { latest, mut editions } = subscription;
    let mut text = match latest {
        Some(edition) => edition.greeting(),
        None => editions.recv().await.ok()?.greeting(),
    };
    loop {
        timeout(TO_SEND, socket.send(Message::Text(text))).await.ok()?.ok()?;
        text = loop {
            tokio::select! {
                edition = editions.recv() => break edition.ok()?.update(),
                heard = socket.next() => match heard?.ok()? {
                    Message::Ping(_) | Message::Pong(_) => {}
                    _ => return socket.close(None).await.ok(),
                },
            }
        };
    }
}
