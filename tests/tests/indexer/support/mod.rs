//! What the indexer's tests share.

mod checking;
mod database;
mod follower;
mod pooler;
mod process;
mod proxy;
pub mod story;

pub use checking::{forged, report_on};
pub use database::{Database, Tables};
pub use follower::{Follower, assert_fresh, assert_same, fresh_index, through};
pub use pooler::Pooler;
pub use process::Process;
pub use proxy::{Action, DeadNode, Proxy, Switch};

use anyhow::Result;
use serde_json::Value;

pub async fn get_json(url: String) -> Result<Value> {
    Ok(reqwest::get(url).await?.error_for_status()?.json().await?)
}

/// Waits until a server's `/ready` has this status.
pub async fn until_ready_is(status: u16, server: &str) -> Result<()> {
    chimera_tests::eventually(&format!("/ready is {status}"), async || {
        let response = reqwest::get(format!("{server}/ready")).await?;
        Ok((response.status() == status).then_some(()))
    })
    .await
}
