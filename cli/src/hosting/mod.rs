//! What `dev`, `host` and `serve` have in common: the site and the API on one port.

pub mod faucet;
pub mod flags;

use axum::Router;
use chimera_client::{Deployment, Game};
use chimera_indexer::{Store, api};
use chimera_server::Options;
use tokio_util::sync::CancellationToken;

pub fn router(store: &Store, deployment: Deployment, game: &Game, mut options: Options) -> Router {
    let api = api::router_beside(store.clone(), deployment, chimera_server::description());
    options.index = Some(api.clone());
    api.merge(chimera_server::router(game.clone(), options))
}

/// Closing the store ends its event streams, which would else hold up the stop.
pub async fn close_at_stop(store: &Store, stop: &CancellationToken) -> anyhow::Result<()> {
    stop.cancelled().await;
    store.close().await;
    Ok(())
}
