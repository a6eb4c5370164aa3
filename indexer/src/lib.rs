//! Follows a Chimera contract, stores its state and serves it over HTTP.
//!
//! ```no_run
//! use chimera_client::Deployment;
//! use chimera_indexer::{Store, sync};
//! use tokio_util::sync::CancellationToken;
//!
//! # async fn index() -> Result<(), chimera_indexer::Error> {
//! let deployment = Deployment::load("deployment.json".as_ref())?;
//! let store = Store::open("index.sqlite", &deployment).await?;
//! let report = |at: chimera_indexer::Position| println!("block {} of {}", at.block, at.head);
//! sync::run(store, deployment, report, CancellationToken::new()).await
//! # }
//! ```
//!
//! The three parts meet only at the [`Store`]: [`sync`] writes to it, and the API and [`verify`]
//! read from it, in the same process or in others.

pub mod api;
pub mod elo;
mod error;
mod facets;
mod metrics;
mod query;
mod store;
pub mod sync;
mod verify;

pub use error::Error;
pub use store::{Position, Store};
pub use verify::{Report, verify};
