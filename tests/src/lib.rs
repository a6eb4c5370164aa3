//! The harness of the end-to-end tests: a development node, and a game deployed on it.
//!
//! ```no_run
//! use chimera_rules::Set;
//! use chimera_tests::World;
//!
//! # async fn test() -> anyhow::Result<()> {
//! let world = World::start().await?;
//! let cards = world.mint(&world.alice, Set::Natomon, 3).await?;
//! assert_eq!(cards.len(), 3);
//! # Ok(())
//! # }
//! ```

mod decks;
mod indexer;
mod ladders;
mod matches;
mod node;
mod older;
mod proxy;
mod server;
pub mod weights;
mod world;

pub use chimera_play::ids;
pub use decks::{Hand, buy_out};
pub use indexer::{Indexer, back_to_first_schema};
pub use matches::{Script, keys};
pub use node::{Node, NodeOptions};
pub use older::REVEAL_WINDOW;
pub use proxy::{Faults, Outage, Proxy};
pub use server::Server;
pub use world::{BASE_URI, PlayedDuel, World, WorldOptions, deploy};

use std::time::Duration;
use tokio::time::{Instant, sleep};

/// Polls until `probe` gives a value. The limit is only there to end a test that has failed.
pub async fn eventually<T>(
    what: &str,
    mut probe: impl AsyncFnMut() -> anyhow::Result<Option<T>>,
) -> anyhow::Result<T> {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(value) = probe().await? {
            return Ok(value);
        }
        anyhow::ensure!(Instant::now() < deadline, "gave up waiting until {what}");
        sleep(Duration::from_millis(200)).await;
    }
}
