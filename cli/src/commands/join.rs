//! `join`.

use crate::{
    app::App,
    arguments::examples,
    failure::{fail, failure},
    files,
    folder::read_deployment,
    keys,
    online::Online,
};
use anyhow::Result;
use chimera_client::{Deployment, code_hash};
use chimera_rules::{Set, protocol::Purchase};
use clap::Args;
use serde_json::json;
use std::time::Duration;

#[derive(Args)]
#[command(after_help = examples!["join deployment.json", "join https://cards.example.org"])]
pub struct Join {
    /// A deployment file, its URL, or the URL of the game's site
    #[arg(value_name = "FILE|URL")]
    source: String,
    /// Use this node in place of the file's. Repeat it for more
    #[arg(long = "node", value_name = "URL")]
    nodes: Vec<String>,
}

impl Join {
    pub async fn run(self, app: &App) -> Result<()> {
        let url = reqwest::Url::parse(self.source.trim()).ok();
        let mut deployment = match url.filter(|url| matches!(url.scheme(), "http" | "https")) {
            Some(url) => fetch(url).await?,
            None => read_deployment(self.source.as_ref())?,
        };
        if !self.nodes.is_empty() {
            deployment.nodes = self.nodes;
        }
        let folder = app.folder()?;
        let identity = |deployment: &Deployment| (deployment.genesis_hash, deployment.contract);
        if folder.deployment()?.is_some_and(|joined| identity(&joined) != identity(&deployment)) {
            let dir = folder.path().display();
            fail!(
                "folder_in_use",
                "{dir} belongs to another game. Give this one its own folder, with --dir."
            );
        }
        let online = Online::to(app, deployment).await?;
        let symbol = online.game.chain().token().symbol.clone();
        let deployment = &Deployment { symbol, ..online.deployment.clone() };
        if deployment.code_hash != code_hash() {
            app.out.warn("This game's contract is not the one that this program was built with.");
        }
        let settings = online.game.settings().await?;
        folder.save_deployment(deployment)?;
        app.out.result(json!(deployment), || {
            let price = |set| {
                Some(format!(
                    "{set} {}",
                    online.money(settings.cost(Purchase::Mint { set, count: 1 }).ok()?)
                ))
            };
            let prices: Vec<_> = Set::ALL.into_iter().filter_map(price).collect();
            format!(
                "Joined the game at {}.\nA card costs: {}.",
                deployment.contract,
                prices.join(", ")
            )
        });
        let next = if keys::stored(&folder)?.is_empty() { "account new" } else { "account show" };
        app.out.hint(format!("Next: {}", app.command(next)));
        Ok(())
    }
}

async fn fetch(mut url: reqwest::Url) -> Result<Deployment> {
    if url.path() == "/" {
        url.set_path("/v1/deployment");
    }
    let download = async {
        let client = reqwest::Client::builder().timeout(Duration::from_secs(30)).build()?;
        let mut response = client.get(url.clone()).send().await?.error_for_status()?;
        let mut body = Vec::new();
        while body.len() <= files::LARGEST
            && let Some(chunk) = response.chunk().await?
        {
            body.extend(chunk);
        }
        Ok(body)
    };
    let body = download.await.map_err(|error: reqwest::Error| {
        let reason = crate::failure::message(&error.without_url().into());
        failure!("connection", "Can't fetch {url} ({reason}). Check the URL.")
    })?;
    Ok(Deployment::from_bytes(&body)?)
}
