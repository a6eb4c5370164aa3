//! A keeper in this process, watched through its metrics and its health.

use anyhow::Result;
use chimera_client::{Game, Signer, beacon::Relays, keeper::Keeper};
use chimera_tests::{Server, eventually};
use serde_json::Value;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

pub struct Running {
    metrics: Server,
    shutdown: CancellationToken,
    task: JoinHandle<chimera_client::Result<()>>,
}

impl Running {
    pub async fn start(game: &Game, signer: &Signer, relays: &[&Server]) -> Result<Self> {
        let relays = Relays::new(relays.iter().map(|relay| relay.url.clone()).collect());
        Self::of(Keeper::new(game.clone(), signer.clone(), relays)).await
    }

    pub async fn of(keeper: Keeper) -> Result<Self> {
        let (metrics, shutdown) =
            (Server::start(keeper.metrics_router()).await?, CancellationToken::new());
        Ok(Self { metrics, task: tokio::spawn(keeper.run(shutdown.clone())), shutdown })
    }

    /// The sum of the metrics whose lines contain `name`.
    pub async fn metric(&self, name: &str) -> Result<f64> {
        let text = self.get("metrics").await?.text().await?;
        let lines = text.lines().filter(|line| !line.starts_with('#') && line.contains(name));
        Ok(lines.filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).sum())
    }

    pub async fn reports(&self, name: &str) -> Result<()> {
        eventually(name, async || Ok((self.metric(name).await? > 0.0).then_some(()))).await
    }

    /// Waits until `/health` has this status, and this value in one of its fields.
    pub async fn health_becomes(&self, status: u16, field: &str, value: Value) -> Result<()> {
        eventually(&format!("its {field} is {value}"), async || {
            let answer = self.get("health").await?;
            let matches =
                answer.status() == status && answer.json::<Value>().await?[field] == value;
            Ok(matches.then_some(()))
        })
        .await
    }

    async fn get(&self, path: &str) -> Result<reqwest::Response> {
        let client = reqwest::Client::builder().no_proxy().build()?;
        Ok(client.get(format!("{}/{path}", self.metrics.url)).send().await?)
    }

    pub async fn stop(self) -> Result<()> {
        self.shutdown.cancel();
        Ok(self.task.await??)
    }
}
