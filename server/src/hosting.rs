//! The site and the indexer's API on one port.

use crate::{Options, index::Index};
use axum::Router;
use chimera_client::{Deployment, Game};
use chimera_indexer::{Store, api};
use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

/// The site, with the API of `store` beside it.
pub fn router(store: &Store, deployment: Deployment, game: &Game, mut options: Options) -> Router {
    let api =
        api::router_with(store.clone(), deployment, api::Limits::default(), crate::description());
    options.index = Some(Index { api: api.clone(), store: store.clone() });
    api.merge(crate::router(game.clone(), options))
}

/// Serves a `router` that reads `store`, until `stop`.
pub async fn serve(listener: TcpListener, router: Router, store: &Store, stop: &CancellationToken) {
    tokio::join!(crate::serve(listener, router, stop.clone()), close_at_stop(store, stop));
}

/// Closing the store ends its event streams, which would else hold up the stop.
pub async fn close_at_stop(store: &Store, stop: &CancellationToken) {
    stop.cancelled().await;
    store.close().await;
}

/// Where this program reaches its own site.
pub fn own_url(listener: &TcpListener) -> io::Result<String> {
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    Ok(format!("http://{address}"))
}
