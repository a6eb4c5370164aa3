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
use chimera_rules::Set;
use clap::Args;
use reqwest::{Url, header::CONTENT_TYPE};
use serde_json::json;
use std::time::Duration;

#[derive(Args)]
#[command(after_help = examples!["join deployment.json", "join https://cards.example.org"])]
pub struct Join {
    /// A deployment file, its URL, or the URL of the game's API or of any page of its site
    #[arg(value_name = "FILE|URL")]
    source: String,
    /// Use this node in place of the file's. Repeat it for more
    #[arg(long = "node", value_name = "URL")]
    nodes: Vec<String>,
}

impl Join {
    pub async fn run(self, app: &App) -> Result<()> {
        let url = Url::parse(self.source.trim()).ok();
        let mut deployment = match url.filter(|url| matches!(url.scheme(), "http" | "https")) {
            Some(url) => fetch(url).await?,
            None => read_deployment(self.source.as_ref())?,
        };
        if !self.nodes.is_empty() {
            deployment.nodes = self.nodes;
        }
        check_urls(&deployment)?;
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
            let price = |set| format!("{set} {}", online.money(settings.prices[set as usize]));
            format!(
                "Joined the game at {}.\nA card costs: {}.\nSettling a mint adds {}, and {} for each \
                 card. The chain's own fee is extra.",
                deployment.contract,
                Set::ALL.map(price).join(", "),
                online.money(settings.fees.base),
                online.money(settings.fees.card),
            )
        });
        let next = if keys::stored(&folder)?.is_empty() { "account new" } else { "account show" };
        app.out.hint(format!("Next: {}", app.command(next)));
        Ok(())
    }
}

/// What is saved here is later printed, linked to, and served to others.
fn check_urls(Deployment { nodes, relays, api, .. }: &Deployment) -> Result<()> {
    const WEB: [&str; 2] = ["http://", "https://"];
    let fields = [
        ("nodes", &nodes[..], ["ws://", "wss://"]),
        ("relays", relays, WEB),
        ("api", api.as_slice(), WEB),
    ];
    for (field, urls, [plain, secure]) in fields {
        let is_sound = |url: &str| {
            (url.starts_with(plain) || url.starts_with(secure))
                && !url.contains(|letter: char| letter.is_control() || letter.is_whitespace())
                && Url::parse(url).is_ok()
        };
        if !urls.iter().all(|url| is_sound(url.trim())) {
            fail!(
                "bad_deployment",
                "The deployment's `{field}` may only be URLs that start with {plain} or {secure}. \
                 Nothing was saved."
            );
        }
    }
    Ok(())
}

/// Takes `url` as the file's own, or else as a page's or an API's, which may be under a path.
async fn fetch(url: Url) -> Result<Deployment> {
    const DEEPEST_API: usize = 4;
    let folders: Vec<_> = url.path().split('/').filter(|name| !name.is_empty()).collect();
    let apis = (0..=folders.len().min(DEEPEST_API)).rev().map(|depth| {
        let mut api = url.clone();
        api.set_path(&[&folders[..depth], &["v1", "deployment"]].concat().join("/"));
        api.set_query(None);
        api
    });
    for place in (!folders.is_empty()).then(|| url.clone()).into_iter().chain(apis) {
        let body = download(place).await.map_err(|error| {
            let reason = crate::failure::message(&error.without_url().into());
            failure!("connection", "Can't fetch the deployment ({reason}). Check the URL.")
        })?;
        if let Some(body) = body {
            return Ok(Deployment::from_bytes(&body)?);
        }
    }
    fail!("bad_deployment", "That URL has no deployment file, and no game's site. Check it.")
}

/// It is `None` if there is nothing, or only a page.
async fn download(url: Url) -> reqwest::Result<Option<Vec<u8>>> {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(30)).build()?;
    let response = client.get(url).send().await?;
    if response.status() == reqwest::StatusCode::NOT_FOUND {
        return Ok(None);
    }
    let mut response = response.error_for_status()?;
    let kind = response.headers().get(CONTENT_TYPE);
    if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html")) {
        return Ok(None);
    }
    let mut body = Vec::new();
    while body.len() <= files::LARGEST
        && let Some(chunk) = response.chunk().await?
    {
        body.extend(chunk);
    }
    Ok(Some(body))
}
