pub mod moving;
mod plan;
mod settings;

pub use plan::{Deployer, deployment_of, finish};

use crate::{
    app::App,
    commands::dev::pace::Pace,
    failure::{self, fail},
    help::examples,
    identity::Identity,
    input,
    lineage::UnknownCode,
    online::Online,
    output::merged,
    precautions,
    render::cost::describe_cost,
    stages::about,
    url_flags::{self, PrivateRelays, PublicUrls},
};
use anyhow::{Context, Result};
use chimera_client::{
    Chain, Deployment, Game, PASEO_GENESIS, PASEO_NODES, Successor, Urls, beacon::evmnet_relays,
    messages,
};
use chimera_rules::beacon::EVMNET;
use clap::{Args, ValueEnum};
use serde_json::json;
use settings::{BeaconFlags, SettingsFlags};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, ValueEnum)]
enum Network {
    /// Polkadot Hub's testnet
    Paseo,
}

#[derive(Args)]
#[command(after_help = examples![
    "deploy --network paseo --dry-run",
    "deploy --network paseo --api https://chimera.example --price 0.5 --tournament-period 7d",
    "deploy --node wss://my-node.example/KEY --public-node wss://node.example --no-api",
    "deploy --from old/deployment.json --dir new --key-file owner.key --api https://chimera.example",
    "deploy --node ws://127.0.0.1:9944 --as alice",
])]
pub struct Deploy {
    /// A known network, whose public nodes players are told of. Any --node must be on that chain
    #[arg(long, ignore_case = true)]
    network: Option<Network>,
    /// Make a successor to the game of this deployment file: copy its cards, and mark the file as moved
    #[arg(long, value_name = "FILE", conflicts_with = "network")]
    from: Option<PathBuf>,
    #[command(flatten)]
    public: PublicUrls,
    #[command(flatten)]
    relays: PrivateRelays,
    /// Where the site and the API will be public. Wallets will always look there for the cards' pictures
    #[arg(long, value_name = "URL", value_parser = input::web_address)]
    api: Option<String>,
    /// Deploy with no --api, so that wallets will never find the cards' pictures
    #[arg(long, conflicts_with = "api")]
    no_api: bool,
    #[command(flatten)]
    settings: SettingsFlags,
    #[command(flatten)]
    unknown_code: UnknownCode,
    /// Show the settings and the cost, and deploy nothing. An unmapped account is mapped if you agree
    #[arg(long)]
    dry_run: bool,
    #[command(flatten, next_help_heading = "The beacon. A custom one needs --allow-custom-beacon")]
    beacon: BeaconFlags,
}

impl Deploy {
    pub async fn run(self, app: &App) -> Result<()> {
        let folder = &app.folder()?;
        if let Some(Deployment { contract, .. }) = folder.deployment()? {
            let dir = folder.path().display();
            fail!(
                "folder_in_use",
                "{dir} already has the game at {contract}. For another, use another --dir."
            );
        }
        let named = self.relays.with_nodes(app).or(self.public.urls()).nodes;
        if named.is_empty() && self.network.is_none() && self.from.is_none() {
            fail!("usage", "Name the chain with --network, --node, --public-node or --from.");
        }
        self.beacon.check(app)?;
        let signer = &Identity::require(app)?.signer(app.out)?;
        let old = match &self.from {
            Some(file) => Some(self.open_predecessor(app, file, named.clone()).await?),
            None => None,
        };
        let chain = &match (&old, self.network) {
            (Some(old), _) => old.game.chain().clone(),
            (None, Some(Network::Paseo)) => {
                let nodes =
                    if named.is_empty() { PASEO_NODES.map(String::from).into() } else { named };
                Chain::connect_any(nodes, Some(PASEO_GENESIS)).await?
            }
            (None, None) => Chain::connect_any(named, None).await?,
        };
        chain.check_signer(signer)?;

        let predecessor = old.as_ref().map(|old| &old.deployment);
        let deployer = Deployer { out: app.out, folder, chain, signer, predecessor };
        let earlier = if self.dry_run { None } else { deployer.earlier().await? };
        if earlier.is_some() {
            app.out.note("Picking up the interrupted deployment. It is not paid for twice.");
            app.out.note("It keeps the settings and the cards' URIs that it was sent with.");
        }
        let (game, block) = match earlier {
            Some(deployed) => deployed,
            None => match self.deploy(app, deployer, old.as_ref()).await? {
                Some(deployed) => deployed,
                None => return Ok(()),
            },
        };
        if let Some((old, file)) = old.as_ref().zip(self.from.as_ref()) {
            // The mark comes first, since a card that is minted from now on stays behind.
            let successor = Successor { contract: game.address(), api: self.api.clone() };
            Deployment::mark_file(file, Some(&successor))?;
            app.out.note(format!(
                "{} is marked as moved. Restart the old game's server, so that players see the mark.",
                file.display()
            ));
            moving::copy_cards(old, &game, signer).await?;
        }
        let deployment = self.deployment(app, &game, block, predecessor).await?;
        finish(folder, &deployment)?;
        announce(app, &deployment, &folder.deployment_file());
        Ok(())
    }

    async fn open_predecessor<'a>(
        &self,
        app: &'a App,
        file: &Path,
        nodes: Vec<String>,
    ) -> Result<Online<'a>> {
        if !file.is_file() {
            fail!("usage", "Give --from the path of the old game's deployment.json.");
        }
        let old =
            Deployment::load(file).with_context(|| format!("Can't use {}", file.display()))?;
        url_flags::check(&old)?;
        if !self.dry_run {
            // A file that can't be marked must stop the move before anything is paid.
            Deployment::mark_file(file, None)?;
        }
        let old = Online::to(app, old.with_private(Urls { nodes, relays: Vec::new() })).await?;
        self.unknown_code.check(&old.deployment, &old.game.ancestors().await?)?;
        if let Some(predecessor) = old.game.predecessor().await?
            && old.game.read(messages::status()).await?.cards < predecessor.cards
        {
            fail!(
                "not_open_yet",
                "That game is still copying its own cards. Finish its move first."
            );
        }
        Ok(old)
    }

    /// Shows the settings and the cost, and deploys if the user agrees. A dry run gives `None`.
    async fn deploy(
        &self,
        app: &App,
        deployer @ Deployer { chain, signer, .. }: Deployer<'_>,
        old: Option<&Online<'_>>,
    ) -> Result<Option<(Game, u32)>> {
        let api = self.api.as_deref();
        let lacks_api = api.is_none() && !self.no_api;
        if lacks_api && !self.dry_run && !chain.is_development() {
            fail!(
                "usage",
                "Give --api the address at which the game will be hosted. Wallets look there for \
                 the cards' pictures, and it can never be added later. To go without, add --no-api."
            );
        }
        let earlier = match old {
            Some(old) => Some(old.game.settings().await?),
            None => None,
        };
        let pace = Pace::of(chain).await?;
        let (settings, beacon) =
            (self.settings.on(chain, pace, earlier).await?, self.beacon.on(chain, pace));
        app.out.note(settings::describe(chain, &settings, &beacon, api));
        if lacks_api {
            app.out.warn("With no --api, wallets will never find these cards' pictures.");
        }
        // `--dry-run` sends nothing, not even this, unless the user allows it.
        if !self.dry_run || app.out.yes || app.out.is_interactive() {
            precautions::map_account(app.out, chain, signer).await?;
        }
        let plan = match deployer.plan(&settings, &beacon, api).await {
            Err(error) if failure::code(&error) == "unmapped" => {
                fail!("unmapped", "{error} To let --dry-run send that one, add --yes.")
            }
            plan => plan?,
        };
        let cost = plan.prepared.cost;
        app.out.note(format!("Deploying costs {}.", describe_cost(chain.token(), cost)));
        let mut outlook = json!({ "cost": cost.total().to_string(), "sent": false });
        if let Some(old) = old {
            if !self.dry_run {
                moving::drain_queue(old, signer).await?;
            }
            let (copying, left) = moving::describe(old).await?;
            outlook =
                merged(outlook, json!({ "copying": copying.to_string(), "left_behind": left }));
            // A move that ran out of tokens would leave players with neither game to mint in.
            let (needed, balance) =
                (cost.total() + copying, chain.balance(signer.account()).await?);
            if balance < needed && !self.dry_run {
                let [needed, balance] = [needed, balance].map(|amount| old.money(amount));
                fail!(
                    "insufficient_funds",
                    "The move needs about {needed}, and you have {balance}."
                );
            }
        }
        if self.dry_run {
            app.out.result(outlook, || "Nothing was deployed.".into());
            return Ok(None);
        }
        app.out.confirm("These settings can never change. Deploy?")?;
        if let Some(old) = old {
            // More requests may have come while the user read.
            moving::drain_queue(old, signer).await?;
        }
        let pace = chain.pace().await?;
        let wait = about(pace.inclusion + pace.finality);
        let _waiting = app.out.waiting(format!("Waiting for a finalized block{wait}"));
        deployer.send(plan).await.map(Some)
    }

    /// A successor is on its predecessor's chain, so it has that game's nodes unless others are named.
    async fn deployment(
        &self,
        app: &App,
        game: &Game,
        block: u32,
        predecessor: Option<&Deployment>,
    ) -> Result<Deployment> {
        let mut private = self.relays.with_nodes(app);
        let deployment = deployment_of(game, block, private.relays.clone()).await?;
        // The beacon is the contract's, since an interrupted run may have been given another.
        let beacon = game.read(messages::beacon()).await?;
        let mut public = self.public.urls();
        if let Some(old) = predecessor {
            let has_same_beacon = game.predecessor().await?.is_some_and(|it| it.beacon == beacon);
            let inherited = |urls: Urls| match has_same_beacon {
                true => urls,
                false => Urls { relays: Vec::new(), ..urls },
            };
            public = public.or(inherited(old.public_urls()));
            private = private.or(inherited(old.private_urls()));
        }
        let drands = if beacon == EVMNET { evmnet_relays() } else { Vec::new() };
        let public = public.or(deployment.public_urls());
        let public = public.or(Urls { nodes: Vec::new(), relays: drands });
        let deployment = Deployment { api: self.api.clone(), ..deployment };
        Ok(deployment.with_public(public).with_private(private))
    }
}

fn announce(app: &App, deployment @ Deployment { contract, block, .. }: &Deployment, file: &Path) {
    app.out.result(json!(deployment), || {
        let file = file.display();
        format!("The game is at {contract}, from block {block}.\nPlayers join it with {file}")
    });
    if let Some(warning) = url_flags::missing_public_node(app, deployment) {
        app.out.warn(warning);
    }
    let steps = ["account new keeper", "host --as keeper"].map(|step| app.command(step));
    let ([new, host], send) = (steps, app.own_command("send 100 keeper"));
    app.out.hint(format!(
        "Give the keeper a key of its own, and keep the owner's off the server:\n  \
         {new}\n  {send}\n  {host}"
    ));
}
