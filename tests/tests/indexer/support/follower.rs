//! An indexer in the test's own process.

use super::{Database, Tables};
use anyhow::{Result, bail};
use chimera_client::Deployment;
use chimera_indexer::{Error, Store, api, sync};
use chimera_tests::{Server, World, eventually};
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

pub struct Follower {
    pub store: Store,
    task: JoinHandle<Result<(), Error>>,
    stop: DropGuard,
}

impl Follower {
    pub async fn start(location: &str, deployment: Deployment) -> Result<Self> {
        let (store, stop) = (Store::open(location, &deployment).await?, CancellationToken::new());
        let task = tokio::spawn(sync::run(store.clone(), deployment, |_| {}, stop.clone()));
        Ok(Self { store, task, stop: stop.drop_guard() })
    }

    /// Waits until every block that is finalized now is indexed.
    pub async fn catch_up(&mut self, world: &World) -> Result<()> {
        let head = world.chain().finalized_head().await?.number;
        let mut position = self.store.subscribe();
        tokio::select! {
            _ = position.wait_for(|at| at.block >= head && at.is_ready()) => Ok(()),
            ended = &mut self.task => bail!("sync ended with {ended:?}"),
            late = eventually("the index reaches the head", async || Ok(None)) => late,
        }
    }

    pub async fn until_rebuilt(&mut self) -> Result<()> {
        let mut position = self.store.subscribe();
        tokio::select! {
            _ = position.wait_for(|at| !at.needs_rebuild()) => Ok(()),
            ended = &mut self.task => bail!("sync ended with {ended:?}"),
            late = eventually("the index is rebuilt", async || Ok(None)) => late,
        }
    }

    pub async fn serve(&self, world: &World) -> Result<Server> {
        Server::start(api::router(self.store.clone(), world.deployment())).await
    }

    pub async fn stop(self) -> Result<()> {
        drop(self.stop);
        self.task.await??;
        self.store.close().await;
        Ok(())
    }

    /// Waits for sync to give up.
    pub async fn refusal(self) -> Result<Error> {
        eventually("sync gives up", async || Ok(self.task.is_finished().then_some(()))).await?;
        self.store.close().await;
        Ok(self.task.await?.expect_err("nothing stopped it"))
    }
}

/// The world's deployment, reached through these URLs.
pub fn through(world: &World, nodes: &[&str]) -> Deployment {
    Deployment { nodes: nodes.iter().map(|&url| url.into()).collect(), ..world.deployment() }
}

/// Indexes the chain in one undisturbed run.
pub async fn fresh_index(world: &World, database: &Database) -> Result<Tables> {
    let mut follower = Follower::start(&database.location, world.deployment()).await?;
    follower.catch_up(world).await?;
    follower.stop().await?;
    database.tables().await
}

pub async fn assert_fresh(world: &World, database: &Database) -> Result<()> {
    let tables = database.tables().await?;
    assert_same(&tables, &fresh_index(world, &Database::sqlite()?).await?);
    Ok(())
}

#[track_caller]
pub fn assert_same(tables: &Tables, fresh: &Tables) {
    assert!(!fresh["cards"].is_empty());
    assert_eq!(Vec::from_iter(tables.keys()), Vec::from_iter(fresh.keys()));
    for (name, rows) in fresh {
        assert_eq!(&tables[name], rows, "{name}");
    }
}
