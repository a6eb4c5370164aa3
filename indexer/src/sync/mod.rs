//! Follows the chain's finalized blocks into a [`Store`].

mod node;
mod pace;
mod session;

use crate::{
    Error, Position, Store,
    store::{Identity, remedy},
};
use chimera_client::{Chain, Deployment, Error as ChainError};
use session::Session;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

/// Whether to try again after a failure of the database.
type WaitsOut = fn(&sqlx::Error) -> bool;

/// Catches up with the chain and follows it until `shutdown`. `progress` hears of each commit.
///
/// An older release's index is rebuilt first, with no node. Until that ends, each position that
/// `progress` hears has a [`Position::rebuilt_percent`], of which the last is 100.
///
/// When a node or the database fails, sync logs a warning, pauses, and goes on from the cursor with
/// the next of the deployment's nodes. No block is ever skipped.
///
/// # Errors
///
/// Only those that waiting can't cure: every node is pruned or on another chain, or the index
/// does not fit the chain. The cursor stays where it was.
pub async fn run(
    store: Store,
    deployment: Deployment,
    mut progress: impl FnMut(Position) + Send,
    shutdown: CancellationToken,
) -> Result<(), Error> {
    let following = async {
        rebuild(&store, &mut progress, |_| true).await?;
        fail_over(&store, &deployment, &mut progress, |_| true).await
    };
    tokio::select! {
        // A store that is closed on shutdown is no error.
        biased;
        () = shutdown.cancelled() => Ok(()),
        ended = following => ended,
    }
}

/// Does the work of [`run`] until the index has caught up. Dropping the future loses nothing.
///
/// # Errors
///
/// Whatever ends [`run`], and also a database that is full or may not be written to.
pub async fn once(
    store: Store,
    mut deployment: Deployment,
    mut progress: impl FnMut(Position) + Send,
) -> Result<(), Error> {
    let may_pass: WaitsOut = |error| remedy::of(error).is_none();
    rebuild(&store, &mut progress, may_pass).await?;

    // Catching up with a node that has stopped syncing would look like success.
    if deployment.nodes.len() > 1
        && let Ok(chain) =
            Chain::connect_any(deployment.nodes.clone(), Some(deployment.genesis_hash)).await
    {
        let current = chain.url().await;
        deployment.nodes.sort_by_key(|url| *url != current);
    }
    let caught_up = CancellationToken::new();
    let mut report = |position: Position| {
        progress(position);
        if position.lag() == 0 {
            caught_up.cancel();
        }
    };
    let following = fail_over(&store, &deployment, &mut report, may_pass);
    caught_up.run_until_cancelled(following).await.unwrap_or(Ok(()))
}

async fn rebuild(
    store: &Store,
    progress: &mut (impl FnMut(Position) + Send),
    waits_out: WaitsOut,
) -> Result<(), Error> {
    let mut pause = FIRST_PAUSE;
    while let Err(error) = store.rebuild(progress).await {
        let Fault::Database = fault(&error, waits_out) else { return Err(error) };
        back_off(&error, store.position().block, &mut pause).await;
    }
    Ok(())
}

async fn fail_over(
    store: &Store,
    deployment: &Deployment,
    progress: &mut (impl FnMut(Position) + Send),
    waits_out: WaitsOut,
) -> Result<(), Error> {
    store.identity().must_be(&Identity::of(deployment))?;
    let nodes = &deployment.nodes;
    let (mut turn, mut unusable, mut pause) = (0, 0, FIRST_PAUSE);
    loop {
        let Some(url) = nodes.get(turn) else {
            let problem = "The deployment names no node. Add one.";
            return Err(ChainError::BadDeployment(problem.into()).into());
        };
        let before = store.position().block;
        let Err(error) = Session::run(store, deployment, url, progress).await;
        let block = store.position().block;
        if block > before {
            (unusable, pause) = (0, FIRST_PAUSE);
        }
        match fault(&error, waits_out) {
            Fault::Lasting => return Err(error),
            Fault::Database => {}
            Fault::NodeForNow => (turn, unusable) = ((turn + 1) % nodes.len(), 0),
            Fault::NodeForGood if unusable + 1 == nodes.len() => return Err(error),
            Fault::NodeForGood => (turn, unusable) = ((turn + 1) % nodes.len(), unusable + 1),
        }
        back_off(&error, block, &mut pause).await;
    }
}

async fn back_off(error: &Error, block: u32, pause: &mut Duration) {
    tracing::warn!(%error, code = error.code(), block, ?pause, "sync will try again");
    tokio::time::sleep(*pause).await;
    *pause = (*pause * 2).min(LONGEST_PAUSE);
}

/// What is to blame for the end of a session.
enum Fault {
    NodeForNow,
    NodeForGood,
    Database,
    /// The index does not fit, or the database needs its operator.
    Lasting,
}

fn fault(error: &Error, waits_out: WaitsOut) -> Fault {
    match error {
        Error::Chain(error) if error.is_transient() => Fault::NodeForNow,
        Error::NodeBehind(_) => Fault::NodeForNow,
        Error::Chain(_) | Error::ChainReset(_) | Error::BrokenLink { .. } => Fault::NodeForGood,
        Error::Database(error) if !waits_out(error) => Fault::Lasting,
        // After an outage, the lock may still be held by this writer's own dead connection.
        Error::Database(_) | Error::SecondWriter(_) => Fault::Database,
        _ => Fault::Lasting,
    }
}
