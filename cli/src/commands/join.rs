use crate::{
    app::App,
    failure::{fail, failure},
    help::examples,
    online::{Online, joined},
    url_flags::{self, PrivateRelays, PublicUrls},
};
use anyhow::{Context, Result};
use chimera_client::{
    Deployment,
    folder::{Folder, files, keys},
    http, is_known_code,
};
use chimera_rules::Set;
use clap::Args;
use reqwest::{Url, header::CONTENT_TYPE};
use serde_json::json;
use std::{path::Path, time::Duration};

#[derive(Args)]
#[command(after_help = examples![
    "join deployment.json",
    "join https://cards.example.org --node wss://my-node.example/KEY",
    "join --public-node wss://node.example  # for the game that this folder has",
])]
pub struct Join {
    /// A deployment file, its URL, or the URL of the game's API or of any page of its site [default: the folder's game]
    #[arg(value_name = "FILE|URL")]
    source: Option<String>,
    #[command(flatten)]
    relays: PrivateRelays,
    #[command(flatten)]
    public: PublicUrls,
    /// Trust a contract that is not one of Chimera's own, and so could keep all that you pay it
    #[arg(long)]
    allow_unknown_code: bool,
}

impl Join {
    pub async fn run(self, app: &App) -> Result<()> {
        let folder = app.folder()?;
        let deployment = match self.source.as_ref().filter(|it| !is_own_file(&folder, it)) {
            Some(source) => read(source).await?,
            None => joined(app)?,
        };
        let deployment =
            deployment.with_public(self.public.urls()).with_private(self.relays.with_nodes(app));
        url_flags::check(&deployment)?;
        let earlier = folder.deployment()?;
        let identity = |deployment: &Deployment| (deployment.genesis_hash, deployment.contract);
        if earlier.as_ref().is_some_and(|joined| identity(joined) != identity(&deployment)) {
            let dir = folder.path().display();
            fail!(
                "folder_in_use",
                "{dir} belongs to another game. Give this one its own folder, with --dir."
            );
        }
        let online = Online::to(app, deployment).await?;
        let symbol = online.game.chain().token().symbol.clone();
        let deployment = &Deployment { symbol, ..online.deployment.clone() };
        // A folder that has this game already has trusted its code.
        if !is_known_code(deployment.code_hash) && !self.allow_unknown_code && earlier.is_none() {
            fail!(
                "unknown_code",
                "This game's contract has the code hash {}, which is none that this program knows, \
                 so it could keep all that you pay it. Update Chimera, or if you trust whoever \
                 made it, add --allow-unknown-code.",
                deployment.code_hash
            );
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
        if let Some(warning) = url_flags::missing_public_node(app, deployment) {
            app.out.warn(warning);
        }
        let next = if keys::stored(&folder)?.is_empty() { "account new" } else { "account show" };
        app.out.hint(format!("Next: {}", app.command(next)));
        Ok(())
    }
}

/// Joining the folder's own file must keep the private URLs that are beside it.
fn is_own_file(folder: &Folder, source: &str) -> bool {
    let own = folder.deployment_file().canonicalize();
    own.is_ok_and(|own| Path::new(source).canonicalize().is_ok_and(|named| named == own))
}

async fn read(source: &str) -> Result<Deployment> {
    match Url::parse(source.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")) {
        Some(url) => fetch(url).await,
        None => Deployment::parse(&files::read_text(source.as_ref())?)
            .with_context(|| format!("Can't use {source}")),
    }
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
            let reason = match error.is_connect() {
                true => format!("its server {}", http::fault(&error)),
                false => crate::failure::message(&error.without_url().into()),
            };
            failure!("connection", "Can't fetch the deployment ({reason}). Check the URL.")
        })?;
        if let Some(body) = body {
            return Ok(Deployment::from_bytes(&body)?);
        }
    }
    fail!("bad_deployment", "That URL has no deployment file, and no game's site. Check it.")
}

/// Gives `None` if the URL has nothing, or only an HTML page.
async fn download(url: Url) -> reqwest::Result<Option<Vec<u8>>> {
    let client = http::client(url.as_str(), Duration::from_secs(30))?;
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
