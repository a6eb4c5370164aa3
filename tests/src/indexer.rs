//! An indexer in this process, whose API records its requests, and a way to make an index old.

use crate::{Server, World, eventually};
use anyhow::Result;
use axum::{extract::Request, middleware::Next};
use chimera_client::Deployment;
use chimera_indexer::{Store, api, sync};
use std::{
    sync::{Arc, Mutex},
    time::Duration,
};
use tempfile::TempDir;
use tokio_util::sync::{CancellationToken, DropGuard};

/// Statements that leave an index with only the first schema's tables, so that a rebuild is due.
pub fn back_to_first_schema() -> String {
    let later_tables = include_str!("../../indexer/schema/derived.sql")
        .lines()
        .filter(|line| line.contains("Since schema"))
        .filter_map(|line| line.strip_prefix("CREATE TABLE ")?.split(' ').next());
    let drops = String::from_iter(later_tables.map(|table| format!("DROP TABLE {table}; ")));
    drops + "UPDATE chimera_schema SET version = 1"
}

/// Follows a world and serves its API until dropped.
pub struct Indexer {
    /// The world's deployment, with this indexer as its `api`.
    pub deployment: Deployment,
    /// The path and query of every request.
    pub requests: Arc<Mutex<Vec<String>>>,
    store: Store,
    following: Option<DropGuard>,
    _server: Server,
    _dir: Option<TempDir>,
}

impl Indexer {
    /// Starts on a new database, and catches up.
    pub async fn start(world: &World) -> Result<Self> {
        let dir = tempfile::tempdir()?;
        let location = dir.path().join("index.sqlite");
        let indexer = Self::on(world, &location.to_string_lossy(), Duration::ZERO).await?;
        Ok(Self { _dir: Some(dir), ..indexer })
    }

    /// Starts on a given database, and catches up. Each answer is held back for `round_trip`.
    pub async fn on(world: &World, database: &str, round_trip: Duration) -> Result<Self> {
        let (deployment, stop) = (world.deployment(), CancellationToken::new());
        let store = Store::open(database, &deployment).await?;
        tokio::spawn(sync::run(store.clone(), deployment.clone(), |_| (), stop.clone()));

        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = requests.clone();
        let record = move |request: Request, next: Next| {
            log.lock().unwrap().push(request.uri().to_string());
            async move {
                tokio::time::sleep(round_trip).await;
                next.run(request).await
            }
        };
        let router = api::router(store.clone(), deployment.clone());
        let server = Server::start(router.layer(axum::middleware::from_fn(record))).await?;
        let indexer = Self {
            deployment: Deployment { api: Some(server.url.clone()), ..deployment },
            requests,
            store,
            following: Some(stop.drop_guard()),
            _server: server,
            _dir: None,
        };
        indexer.reach(world.chain().finalized_head().await?.number).await?;
        Ok(indexer)
    }

    /// Waits until `block` is indexed.
    pub async fn reach(&self, block: u32) -> Result<()> {
        let reached = async || Ok((self.store.position().block >= block).then_some(()));
        eventually("the index has caught up", reached).await
    }

    /// Stops following the chain, and goes on answering from the blocks indexed so far.
    pub fn fall_behind(&mut self) {
        self.following = None;
    }
}
