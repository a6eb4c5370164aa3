use crate::{
    app::App,
    failure::{fail, failure},
    help::examples,
    lineage::{self, UnknownCode},
    online::{Online, joined},
    url_flags::{self, PrivateRelays, PublicUrls},
};
use anyhow::{Context, Result};
use chimera_client::{
    Deployment, Error, Successor,
    folder::{Folder, files, keys},
    http,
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
    #[command(flatten)]
    unknown_code: UnknownCode,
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
        let folder_in_use = || {
            let dir = folder.path().display();
            failure!(
                "folder_in_use",
                "{dir} belongs to another game. Give this one its own folder, with --dir."
            )
        };
        let is_same_chain = |it: &Deployment| it.genesis_hash == deployment.genesis_hash;
        let (same, other) = match earlier {
            Some(it) if is_same_chain(&it) && it.contract == deployment.contract => {
                (Some(it), None)
            }
            // `dev` needs its folder's game, and moves that by itself.
            Some(it) if !is_same_chain(&it) || folder.dev_chain().exists() => {
                return Err(folder_in_use());
            }
            other => (None, other),
        };
        let online = Online::to(app, deployment).await?;
        let (settings, ancestors) =
            tokio::try_join!(online.game.settings(), online.game.ancestors())?;
        let is_ancestor =
            |old: &Deployment| ancestors.iter().any(|it| it.record.contract == old.contract);
        if other.as_ref().is_some_and(|old| !is_ancestor(old)) {
            return Err(folder_in_use());
        }
        let mut deployment = online.deployment.clone();
        deployment.symbol = online.game.chain().token().symbol.clone();
        // A folder that has this game already has trusted its code.
        if same.is_none() {
            self.unknown_code.check(&deployment, &ancestors)?;
        }
        if let Some(old) = other {
            make_room(app, &folder, old, &deployment)?;
        }
        let deployment = &deployment;
        folder.save_deployment(deployment)?;
        app.out.result(json!(deployment), || {
            let price = |set| format!("{set} {}", online.money(settings.prices[set as usize]));
            format!(
                "Joined the game at {}.{}\nA card costs: {}.\nSettling a mint adds {}, and {} for each \
                 card. The chain's own fee is extra.",
                deployment.contract,
                lineage::describe(&ancestors).iter().map(|it| format!(" {it}")).collect::<String>(),
                Set::ALL.map(price).join(", "),
                online.money(settings.fees.base),
                online.money(settings.fees.card),
            )
        });
        if let Some(successor) = &deployment.moved_to {
            app.out.warn(Error::Moved(successor.clone()));
        }
        if let Some(warning) = url_flags::missing_public_node(app, deployment) {
            app.out.warn(warning);
        }
        let next = if keys::stored(&folder)?.is_empty() { "account new" } else { "account show" };
        app.out.hint(format!("Next: {}", app.command(next)));
        Ok(())
    }
}

/// A successor takes over the folder of its ancestor, since the folder's keys hold the moved cards.
fn make_room(app: &App, folder: &Folder, old: Deployment, successor: &Deployment) -> Result<()> {
    let moved_to = Some(Successor { contract: successor.contract, api: successor.api.clone() });
    // An address that serves the successor no longer answers for the old game.
    let api = old.api.clone().filter(|api| Some(api) != successor.api.as_ref());
    folder.set_aside(&Deployment { moved_to, api, ..old })?;
    app.out.note(format!(
        "This folder's cards have moved to this game. Duels and matches in the old one go on, and \
         can still be forfeited. To finish them or to withdraw, use --dir {}",
        folder.previous().path().display()
    ));
    Ok(())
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
