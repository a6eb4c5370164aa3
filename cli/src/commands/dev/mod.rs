//! `dev`: every part of a deployment in one process, on a chain of its own.

mod demo;
mod node;
mod pace;

use super::{
    deploy::{self, Plan},
    operate::serve_index,
};
use crate::{
    app::App,
    arguments::examples,
    failure::{self, fail, failure},
    files,
    folder::Folder,
    input,
    online::Online,
    service,
};
use anyhow::{Context, Result};
use chimera_client::{Chain, Deployment, Game, Signer, keeper::Keeper, messages};
use chimera_indexer::{Store, api, sync};
use chimera_web::DevAccounts;
use clap::Args;
use console::style;
use node::Node;
use pace::Pace;
use serde_json::json;
use std::{fs::File, net::Ipv4Addr};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

/// Deploys and keeps the game, so that its transactions never clash with a player's.
const OPERATOR: &str = "ferdie";

#[derive(Args)]
#[command(after_help = examples!["dev", "dev --dir slow --pace hub", "dev --dir scratch --empty --port 0 --rpc-port 0"])]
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
}

impl Dev {
    pub async fn run(self, app: &App) -> Result<()> {
        let (program, folder) = (node::find()?, app.folder()?);
        let _lock = claim(&folder)?;
        let listener = service::listen((Ipv4Addr::LOCALHOST, self.port).into(), "--port").await?;
        drop(service::listen((Ipv4Addr::LOCALHOST, self.rpc_port).into(), "--rpc-port").await?);

        let site = format!("http://{}", listener.local_addr()?);
        let stop = service::stop_on_signal()?;
        let mut node = Node::spawn(&program, &folder.dev_chain(), folder.dev_log(), self.rpc_port)?;
        let preparing = self.prepare(app, &folder, &mut node, &site);
        let result = match stop.run_until_cancelled(preparing).await {
            Some(Ok(online)) => tokio::select! {
                result = self.operate(&online, listener, &site, stop) => result,
                error = node.crashed() => Err(error),
            },
            Some(Err(error)) => Err(error),
            None => Ok(()),
        };
        node.stop().await?;
        result.map(|()| app.out.note("Stopped. The same command carries on from here."))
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
        let chain = Chain::connect(&node.url().await?).await?;
        // A game that was stopped at the Hub's pace has left blocks that are not final.
        pace::finalize_best(&chain).await?;
        let known = match folder.deployment()? {
            Some(old) => old,
            None => {
                let (game, block) = deploy_game(folder, &chain, self.pace, site).await?;
                deploy::deployment_of(&game, block, Vec::new()).await?
            }
        };
        // Every port may be new, so the file is written at every start.
        let deployment = Deployment { nodes: chain.urls().to_vec(), ..known };
        let mut online = Online::to(app, deployment).await.map_err(|error| {
            let (reason, dir) = (failure::message(&error), folder.path().display());
            failure!(
                "folder_in_use",
                "The game in {dir} can't go on. {reason} To start afresh, choose another --dir, or \
                 delete that folder's chain, deployment.json and index.sqlite*."
            )
        })?;
        online.deployment.relays = vec![service::dev_relay(&online.game).await?];
        let served = Deployment { api: Some(site.into()), ..online.deployment.clone() };
        deploy::finish(folder, &served)?;
        // The demo plays before the API is up.
        online.deployment.api = None;
        drop(waiting);
        if !self.empty && online.game.read(messages::status()).await?.requests == 0 {
            let _waiting = app.out.waiting("Playing a demo: mints, duels, crafting and sales");
            demo::play(&online).await.context("The demo failed. To go without it, add --empty")?;
        }
        online.deployment = served;
        self.pace.apply(&online).await?;
        Ok(online)
    }

    async fn operate(
        &self,
        online: &Online<'_>,
        listener: TcpListener,
        site: &str,
        stop: CancellationToken,
    ) -> Result<()> {
        let Online { game, deployment, .. } = online;
        let store = Store::open(&online.folder.database(), deployment).await?;
        let pages = chimera_web::router_with_relays(
            game.clone(),
            DevAccounts::Enabled,
            deployment.relays(),
        );
        let router =
            api::router_beside(store.clone(), deployment.clone(), chimera_web::description())
                .merge(pages);
        let keeping = async {
            if self.no_keeper {
                return Ok(());
            }
            let keeper = Keeper::new(game.clone(), Signer::dev(OPERATOR)?, deployment.relays());
            Ok(keeper.with_api(deployment.api()).run(stop.clone()).await?)
        };
        let indexing =
            async { Ok(sync::run(store.clone(), deployment.clone(), |_| (), stop.clone()).await?) };
        let hosting = async {
            let host = async {
                store.subscribe().wait_for(|position| position.is_ready()).await?;
                announce(online, site).await?;
                demo::spar(online, !self.empty).await
            };
            stop.run_until_cancelled(host).await.unwrap_or(Ok(()))
        };
        tokio::try_join!(
            keeping,
            indexing,
            hosting,
            serve_index(listener, router, &store, stop.clone())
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
    files::create_private_dir(&folder.dev_chain())?;
    let lock = File::open(folder.dev_chain())?;
    if !files::try_lock(&lock)? {
        fail!(
            "folder_in_use",
            "A development chain is already running in {dir}. Use that one, or another --dir."
        );
    }
    Ok(lock)
}

async fn deploy_game(
    folder: &Folder,
    chain: &Chain,
    pace: Pace,
    site: &str,
) -> Result<(Game, u32)> {
    if let Some(deployed) = deploy::interrupted(folder, chain).await? {
        return Ok(deployed);
    }
    let (owner, (settings, beacon)) = (Signer::dev(OPERATOR)?, pace.new_game(chain).await?);
    let plan = Plan::new(folder, chain, &owner, &settings, &beacon, Some(site)).await?;
    plan.send(folder, chain, &owner).await
}

async fn announce(online: &Online<'_>, site: &str) -> Result<()> {
    let (app, deployment) = (online.app, &online.deployment);
    let duel = online.game.read(messages::status()).await?.duels + 1;
    let steps = [
        "mint natomon --count 5 --as alice".into(),
        "mint natomon --count 5 --as bob".into(),
        "duel open natomon auto --as alice".into(),
        format!("duel accept {duel} auto --as bob"),
        format!("duel reveal {duel} --as alice"),
    ];
    let alice = Signer::dev("alice")?.address();
    let mut commands = Vec::from(steps.map(|step: String| app.command(step)));
    commands.push(format!("curl '{site}/v1/cards?owner={alice}'"));
    let bot_match = demo::open_match(online).await?;
    let against_bot = bot_match.map(|id| {
        let accept = app.command(format!("match accept {id} auto --as alice"));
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
