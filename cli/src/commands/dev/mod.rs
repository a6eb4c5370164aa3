//! `dev`: every part of a deployment in one process, on a chain of its own.

mod build;
mod demo;
mod front;
mod game;
mod node;
pub mod pace;

use super::{
    deploy,
    fund::{DEV_DRIP, DEV_GIVER},
    serving,
};
use crate::{
    app::App, failure::fail, help::examples, hosting::flags::listen, input, online::Online, service,
};
use anyhow::{Context, Result};
use chimera_client::{
    Chain, Deployment, Signer,
    folder::{Folder, files},
    house::House,
    keeper::Keeper,
    messages, serve_dev_beacon,
};
use chimera_indexer::Store;
use chimera_play::Ability;
use chimera_server::{DevAccounts, Faucet, FaucetTerms, Options, hosting};
use clap::Args;
use console::style;
use front::Front;
use futures::FutureExt;
use game::Setup;
use node::Node;
use pace::Pace;
use serde_json::json;
use std::{fs::File, net::Ipv4Addr};
use tokio_util::sync::CancellationToken;

/// Deploys and keeps the game, so that its transactions never clash with a player's.
const OPERATOR: &str = "ferdie";
/// Everyone who plays here is one client, so only an account's limit is ever likely to be met.
const FAUCET: FaucetTerms = FaucetTerms {
    amount: DEV_DRIP,
    per_account: 10,
    per_client: FaucetTerms::MOST_PER_DAY,
    per_day: FaucetTerms::MOST_PER_DAY,
};

#[derive(Args)]
#[command(after_help = examples!["dev", "dev --upgrade", "dev --dir slow --pace hub", "dev --dir scratch --empty --port 0 --rpc-port 0"])]
pub struct Dev {
    /// The port of the site and the API, or 0 for any free one
    #[arg(long, default_value = "8080", value_parser = input::number::<u16>)]
    port: u16,
    /// The node's port, or 0 for any free one
    #[arg(long, default_value = "9944", value_name = "PORT", value_parser = input::number::<u16>)]
    rpc_port: u16,
    /// Play no demo on a new chain, and keep no match open
    #[arg(long)]
    empty: bool,
    /// Run no keeper, so that players settle their own requests
    #[arg(long)]
    no_keeper: bool,
    /// How quickly the chain moves
    #[arg(long, ignore_case = true, value_enum, default_value_t)]
    pace: Pace,
    /// Move the cards of a game that an earlier release made to a new one. The old game's files go to previous/
    #[arg(long)]
    upgrade: bool,
}

impl Dev {
    pub async fn run(self, app: &App) -> Result<()> {
        if !app.options.nodes.is_empty() {
            fail!("usage", "`dev` runs a node of its own. Leave out --node.");
        }
        if build::builder().is_none() {
            node::find()?;
        }
        let folder = app.folder()?;
        let _lock = claim(&folder)?;
        let listener = listen((Ipv4Addr::LOCALHOST, self.port).into(), "--port").await?;
        drop(listen((Ipv4Addr::LOCALHOST, self.rpc_port).into(), "--rpc-port").await?);

        let site = format!("http://{}", listener.local_addr()?);
        let stop = service::stop_on_signal()?;
        let front = Front::default();
        let serving = tokio::spawn(chimera_server::serve(listener, front.router(), stop.clone()));
        let result = self.run_chain(app, &folder, &front, &site, &stop).await;
        stop.cancel();
        drop(front);
        serving.await?;
        result.map(|()| app.out.note("Stopped. The same command carries on from here."))
    }

    async fn run_chain(
        &self,
        app: &App,
        folder: &Folder,
        front: &Front,
        site: &str,
        stop: &CancellationToken,
    ) -> Result<()> {
        if let Some(builder) = build::builder() {
            front.show(chimera_server::router_without_chain());
            let log = folder.dev_build_log();
            match stop.run_until_cancelled(build::run(app, &builder, &log, site)).await {
                Some(built) => built?,
                None => return Ok(()),
            }
        }
        let mut node =
            Node::spawn(&node::find()?, &folder.dev_chain(), folder.dev_log(), self.rpc_port)?;
        let preparing = self.prepare(app, folder, &mut node, site);
        let result = match stop.run_until_cancelled(preparing).await {
            Some(Ok(online)) => tokio::select! {
                result = self.operate(&online, front, site, stop) => result,
                error = node.crashed() => Err(error),
            },
            Some(Err(error)) => Err(error),
            None => Ok(()),
        };
        node.stop().await?;
        result
    }

    /// Starts the chain, and gives it a game and a demo unless it has them.
    async fn prepare<'a>(
        &self,
        app: &'a App,
        folder: &Folder,
        node: &mut Node,
        site: &str,
    ) -> Result<Online<'a>> {
        let waiting = app.out.waiting("Starting the chain");
        let url = match node.url().await {
            // A first start that was killed leaves half a database, which has no game in it.
            Err(_) if !folder.deployment_file().exists() => node.start_afresh().await?,
            url => url?,
        };
        let chain = Chain::connect(&url).await?;
        // A game that was stopped at the Hub's pace has left blocks that are not final.
        pace::finalize_best(&chain).await?;
        drop(waiting);
        let setup = Setup { app, folder, chain: &chain, pace: self.pace, site };
        let mut online = setup.open(self.upgrade).await?;
        online.game = online.game.sharing_reads();
        online.deployment.relays = vec![serve_dev_beacon(&online.game).await?];
        let served = Deployment { api: Some(site.into()), ..online.deployment.clone() };
        deploy::finish(folder, &served)?;
        let status = online.game.read(messages::status()).await?;
        let is_new = status.requests == 0 && status.cards == 0;
        if !self.empty && is_new && online.game.can(Ability::NewContests).await? {
            let _waiting = app.out.waiting("Playing a demo: mints, fights, crafting and sales");
            demo::play(&online, &Signer::dev(OPERATOR)?)
                .await
                .context("The demo failed. To go without it, add --empty")?;
        }
        online.deployment = served;
        self.pace.apply(&online).await?;
        Ok(online)
    }

    async fn operate(
        &self,
        online: &Online<'_>,
        front: &Front,
        site: &str,
        stop: &CancellationToken,
    ) -> Result<()> {
        let (game, deployment) = (&online.game, &online.deployment);
        let store = Store::open(&online.folder.database(), deployment).await?;
        let keeper = Keeper::new(game.clone(), Signer::dev(OPERATOR)?, deployment.relays())
            .with_api(deployment.api());
        let house = if self.empty { None } else { demo::house(online).await? };

        let mut options = Options::new(DevAccounts::Enabled, deployment.relays());
        options.faucet = Some(Faucet::start(online, Signer::dev(DEV_GIVER)?, FAUCET, Vec::new())?);
        options.house = house.as_ref().map(House::address);
        let mut router = hosting::router(&store, deployment.clone(), game, options);
        if !self.no_keeper {
            router = router.nest("/keeper", keeper.metrics_router());
        }
        if let Some(house) = &house {
            router = router.nest("/house", house.health_router());
        }

        let keeping =
            async { if self.no_keeper { Ok(()) } else { Ok(keeper.run(stop.clone()).await?) } };
        let sparring = async {
            announce(online, site).await?;
            if let Some(house) = house {
                house.run(|_, _| ()).await;
            }
            Ok(())
        };
        // The keeper and the house use the API, so they start once it answers.
        let playing = async {
            let mut positions = store.subscribe();
            let caught_up = async { positions.wait_for(|it| it.is_ready()).await.is_ok() };
            if stop.run_until_cancelled(caught_up).await != Some(true) {
                return Ok(());
            }
            front.show(router);
            let sparring = async { stop.run_until_cancelled(sparring).await.unwrap_or(Ok(())) };
            tokio::try_join!(keeping, sparring).map(drop)
        };
        tokio::try_join!(
            playing,
            serving::index(&store, deployment.clone(), stop),
            hosting::close_at_stop(&store, stop).map(Ok),
        )
        .map(drop)
    }
}

/// Makes the folder this process's, unless it is another process's or another chain's.
fn claim(folder: &Folder) -> Result<File> {
    let dir = folder.path().display();
    if folder.deployment_file().exists() && !folder.dev_chain().exists() {
        fail!(
            "folder_in_use",
            "{dir} belongs to a game on another chain. Choose another folder with --dir."
        );
    }
    let Some(lock) = files::lock_dir(&folder.dev_chain())? else {
        fail!(
            "folder_in_use",
            "A development chain is already running in {dir}. Use that one, or another --dir."
        );
    };
    Ok(lock)
}

async fn announce(online: &Online<'_>, site: &str) -> Result<()> {
    let (app, game, deployment) = (online.app, &online.game, &online.deployment);
    let duel = game.read(messages::status()).await?.duels + 1;
    let (has_ladders, has_duels) =
        (game.can(Ability::Ladders).await?, game.can(Ability::NewContests).await?);
    let steps = [
        Some("mint natomon --count 5 --as alice".into()),
        has_ladders.then(|| "ladder natomon auto --as alice".into()),
        Some("mint natomon --count 5 --as bob".into()),
        has_duels.then(|| "duel open natomon auto --as alice".into()),
        has_duels.then(|| format!("duel accept {duel} auto --as bob")),
    ];
    let alice = Signer::dev("alice")?.address();
    let mut commands: Vec<_> =
        steps.iter().flatten().map(|step| app.command_elsewhere(step)).collect();
    commands.push(format!("curl '{site}/v1/cards?owner={alice}'"));
    let bot_match = demo::open_match(online).await?;
    let against_bot = bot_match.map(|id| {
        let accept = app.command_elsewhere(format!("match accept {id} auto --as alice"));
        format!(
            "With cards, play the bot turn by turn at {site}/matches/{id}, or:\n\n  {accept}\n\n"
        )
    });
    let (node, dir) = (&deployment.nodes[0], online.folder.path().display().to_string());
    let json = json!({ "site": site, "node": node, "contract": deployment.contract, "dir": dir, "commands": commands, "match": bot_match });
    app.out.result(json, || {
        format!(
            "\n{}\n\n  Site    {}\n  API     {site}/docs\n  Node    {node}\n  Folder  {dir}\n\n\
             Play in the browser, or in a second terminal:\n\n  {}\n\n{}Ctrl-C stops it all, and keeps the game.",
            style("Chimera is running.").green().bold(),
            style(site).bold(),
            commands.join("\n  "),
            against_bot.unwrap_or_default(),
        )
    });
    Ok(())
}
