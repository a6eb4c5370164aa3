//! The URLs of nodes and relays that users give, as private or as public. `--node` is in `app`.

use crate::{app::App, failure::fail};
use chimera_client::{Deployment, Urls};
use clap::Args;
use reqwest::Url;

const NODE_SCHEMES: [&str; 2] = ["ws://", "wss://"];
const WEB_SCHEMES: [&str; 2] = ["http://", "https://"];

#[derive(Args)]
pub struct PrivateRelays {
    /// A private relay of the beacon, to use in place of the game's. Repeat it for more
    #[arg(long = "relay", value_name = "URL")]
    relays: Vec<String>,
}

impl PrivateRelays {
    /// These relays, and the nodes of `--node`.
    pub fn with_nodes(&self, app: &App) -> Urls {
        Urls { nodes: app.options.nodes.clone(), relays: self.relays.clone() }
    }
}

#[derive(Args)]
pub struct PublicUrls {
    /// A node that every player is told of. Repeat it for others to fall back on
    #[arg(long = "public-node", value_name = "URL", value_parser = |text: &str| public(text, NODE_SCHEMES))]
    public_nodes: Vec<String>,
    /// A relay of the beacon that every player is told of. Repeat it for more
    #[arg(long = "public-relay", value_name = "URL", value_parser = |text: &str| public(text, WEB_SCHEMES))]
    public_relays: Vec<String>,
}

impl PublicUrls {
    pub fn urls(&self) -> Urls {
        Urls { nodes: self.public_nodes.clone(), relays: self.public_relays.clone() }
    }
}

fn public(text: &str, schemes @ [plain, secure]: [&str; 2]) -> Result<String, String> {
    let url = parse(text, schemes)
        .ok_or_else(|| format!("give a URL that starts with {plain} or {secure}"))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("everyone will see it, so leave out the name and password".into());
    }
    Ok(text.trim().into())
}

fn parse(text: &str, schemes: [&str; 2]) -> Option<Url> {
    let text = text.trim();
    let is_plain = !text.contains(|letter: char| letter.is_control() || letter.is_whitespace());
    Url::parse(text).ok().filter(|_| is_plain && schemes.iter().any(|it| text.starts_with(it)))
}

/// What `join` saves is later printed, linked to, and served to others.
pub fn check(deployment: &Deployment) -> anyhow::Result<()> {
    let Deployment { nodes, relays, api, moved_to, .. } = deployment;
    let public = deployment.public_urls();
    let fields = [
        ("nodes", [&nodes[..], &public.nodes].concat(), NODE_SCHEMES),
        ("relays", [&relays[..], &public.relays].concat(), WEB_SCHEMES),
        ("api", api.as_slice().into(), WEB_SCHEMES),
        ("moved_to", moved_to.iter().filter_map(|it| it.api.clone()).collect(), WEB_SCHEMES),
    ];
    for (field, urls, schemes @ [plain, secure]) in fields {
        if urls.iter().any(|url| parse(url, schemes).is_none()) {
            fail!(
                "bad_deployment",
                "The deployment's `{field}` may only be URLs that start with {plain} or {secure}. \
                 Nothing was saved."
            );
        }
    }
    Ok(())
}

/// What to tell the user if other players would find no way to the game's chain.
pub fn missing_public_node(app: &App, deployment: &Deployment) -> Option<String> {
    deployment.public_urls().nodes.is_empty().then(|| {
        format!(
            "This game names no public node, so anyone who joins it needs a --node of their own. \
             To name one, run `{}`.",
            app.command("join --public-node URL")
        )
    })
}
