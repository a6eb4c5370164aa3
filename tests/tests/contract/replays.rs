//! The indexer's account of duels that were played on-chain.

use anyhow::{Context, Result};
use chimera_indexer::{Store, api, sync};
use chimera_rules::{Sha2, duel};
use chimera_tests::{PlayedDuel, Server, World, eventually};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

/// Indexes the chain, and compares each served replay with the chain's result and the native log.
pub async fn assert_indexer_agrees(world: &World, played: &[PlayedDuel]) -> Result<()> {
    let (folder, deployment) = (tempfile::tempdir()?, world.deployment());
    let path = folder.path().join("index.sqlite");
    let store = Store::open(path.to_str().context("a UTF-8 path")?, &deployment).await?;
    let stop = CancellationToken::new();
    let syncing = tokio::spawn(sync::run(store.clone(), deployment.clone(), |_| {}, stop.clone()));
    let head = world.chain().finalized_head().await?.number;
    eventually("it has caught up", async || Ok((store.position().block >= head).then_some(())))
        .await?;
    let server = Server::start(api::router(store, deployment)).await?;

    for fought in played {
        let served: Value =
            reqwest::get(format!("{}/v1/duels/{}", server.url, fought.id)).await?.json().await?;
        let replay = &served["replay"];
        assert_holds(replay, &json!(fought.outcome));
        assert_eq!(served["winner"], replay["winner"]);

        let mut log = Vec::new();
        duel::<Sha2, _>(fought.lineups.each_ref(), fought.seed, &mut log);
        let steps = replay["steps"].as_array().context("a replay has steps")?;
        assert_eq!(steps.len(), log.len());
        steps.iter().zip(log).for_each(|(step, entry)| assert_holds(step, &json!(entry)));
    }
    stop.cancel();
    Ok(syncing.await??)
}

fn assert_holds(served: &Value, expected: &Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&served[field], value, "{field} of {served}");
    }
}
