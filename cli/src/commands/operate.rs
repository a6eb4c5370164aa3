//! A deployment's parts, one by one: `keeper`, `index`, `serve` and `verify`.

use crate::{
    app::App,
    arguments::examples,
    failure::fail,
    input,
    online::{Online, joined},
    output::{merged, plural},
    player::Player,
    service,
};
use anyhow::Result;
use chimera_client::{Deployment, keeper};
use chimera_indexer::{Position, Store, api, sync};
use chimera_web::DevAccounts;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::{
    net::{IpAddr, SocketAddr},
    time::{Duration, Instant},
};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

#[derive(Args)]
struct Database {
    /// An SQLite file or a postgres:// URL [default: index.sqlite in the folder]
    #[arg(long, env = "CHIMERA_DATABASE", hide_env_values = true, value_name = "FILE|URL")]
    database: Option<String>,
}

impl Database {
    fn location(self, app: &App) -> Result<String> {
        self.database.map_or_else(|| Ok(app.folder()?.database()), Ok)
    }
}

#[derive(Args)]
struct Nodes {
    /// Use this node in place of the deployment's. Repeat it for others to fall back on
    #[arg(long = "node", value_name = "URL")]
    nodes: Vec<String>,
}

impl Nodes {
    fn apply(&self, deployment: Deployment) -> Deployment {
        if self.nodes.is_empty() {
            deployment
        } else {
            Deployment { nodes: self.nodes.clone(), ..deployment }
        }
    }
}

#[derive(Args)]
struct Host {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1", value_name = "IP")]
    host: IpAddr,
}

impl Host {
    async fn listen(&self, app: &App, port: u16) -> Result<TcpListener> {
        let listener = service::listen(SocketAddr::new(self.host, port), "--port").await?;
        let url = format!("http://{}", listener.local_addr()?);
        app.out.result(json!({ "url": url }), || format!("Listening at {url}"));
        Ok(listener)
    }
}

#[derive(Args)]
#[command(after_help = examples!["keeper --as keeper", "keeper --key-file keeper.key --port 9101 --json"])]
pub struct Keeper {
    #[command(flatten)]
    nodes: Nodes,
    /// Use this drand relay in place of the deployment's. Repeat it for more
    #[arg(long = "relay", value_name = "URL")]
    relays: Vec<String>,
    /// Serve /health and /metrics on this port, or with 0 on any free one
    #[arg(long, visible_alias = "metrics-port", value_parser = input::number::<u16>)]
    port: Option<u16>,
    #[command(flatten)]
    host: Host,
}

impl Keeper {
    pub async fn run(self, app: &App) -> Result<()> {
        let mut deployment = self.nodes.apply(joined(app)?);
        if !self.relays.is_empty() {
            deployment.relays = self.relays;
        }
        let player = Player::on(Online::to(app, deployment).await?)?;
        let stop = service::stop_on_signal()?;
        let keeper =
            keeper::Keeper::new(player.game.clone(), player.signer.clone(), player.relays().await?)
                .with_api(player.deployment.api());
        if let Some(port) = self.port {
            tokio::spawn(service::serve(
                self.host.listen(app, port).await?,
                keeper.metrics_router(),
                stop.clone(),
            ));
        }
        tracing::info!(account = %player.signer.account(), contract = %player.game.address(), "keeping");
        Ok(keeper.run(stop).await?)
    }
}

#[derive(Args)]
#[command(after_help = examples!["index", "index --database postgres:///chimera --node ws://127.0.0.1:9944 --port 9102"])]
pub struct Index {
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    nodes: Nodes,
    /// Also serve the API and /metrics on this port, or with 0 on any free one
    #[arg(long, visible_alias = "metrics-port", value_parser = input::number::<u16>)]
    port: Option<u16>,
    #[command(flatten)]
    host: Host,
    /// Stop once the database has caught up with the chain
    #[arg(long)]
    once: bool,
}

impl Index {
    pub async fn run(self, app: &App) -> Result<()> {
        let stop = service::stop_on_signal()?;
        let public = joined(app)?;
        let deployment = self.nodes.apply(public.clone());
        let store = Store::open(&self.database.location(app)?, &deployment).await?;
        if let Some(port) = self.port {
            let api = api::router(store.clone(), public);
            tokio::spawn(service::serve(self.host.listen(app, port).await?, api, stop.clone()));
        }
        tracing::info!(contract = %deployment.contract, block = store.position().block, "indexing");
        let mut progress = Progress::new(app, store.position().block);
        let report = |position: Position| {
            progress.report(position);
            if self.once && position.lag() == 0 {
                stop.cancel();
            }
        };
        let synced = sync::run(store.clone(), deployment, report, stop.clone()).await;
        progress.bar.finish_and_clear();
        store.close().await;
        synced?;
        let block = store.position().block;
        app.out.result(json!({ "block": block }), || format!("Indexed through block {block}."));
        Ok(())
    }
}

/// The first catch-up: a bar for a person, and a line now and then for a log.
struct Progress {
    bar: ProgressBar,
    first_block: u32,
    last_logged: Instant,
}

impl Progress {
    const LOG_EVERY: Duration = Duration::from_secs(10);

    fn new(app: &App, first_block: u32) -> Self {
        let look = ProgressStyle::with_template("Catching up {wide_bar} {msg} ({eta} left)")
            .expect("the template is valid");
        let bar =
            if app.out.is_interactive() { ProgressBar::no_length() } else { ProgressBar::hidden() };
        Self { bar: bar.with_style(look), first_block, last_logged: Instant::now() }
    }

    fn report(&mut self, position: Position) {
        let Position { block, head, .. } = position;
        if self.bar.is_finished() {
            return;
        }
        if position.lag() == 0 {
            self.bar.finish_and_clear();
            return tracing::info!(block, "caught up");
        }
        self.bar.set_length(head.saturating_sub(self.first_block).into());
        self.bar.set_message(format!("block {block} of {head}"));
        self.bar.set_position(block.saturating_sub(self.first_block).into());
        if self.bar.is_hidden() && self.last_logged.elapsed() >= Self::LOG_EVERY {
            tracing::info!(block, head, "catching up");
            self.last_logged = Instant::now();
        }
    }
}

#[derive(Args)]
#[command(after_help = examples!["serve", "serve --database postgres:///chimera --host 0.0.0.0 --port 8080"])]
pub struct Serve {
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    nodes: Nodes,
    /// The port of the site and the API, or 0 for any free one
    #[arg(long, default_value = "8080", value_parser = input::number::<u16>)]
    port: u16,
    #[command(flatten)]
    host: Host,
    /// Serve only the API, which needs no node
    #[arg(long)]
    api_only: bool,
}

impl Serve {
    pub async fn run(self, app: &App) -> Result<()> {
        // Players are told the deployment's own nodes, and never the operator's private ones.
        let public = joined(app)?;
        let store = Store::open_read_only(&self.database.location(app)?, &public).await?;
        let router = if self.api_only {
            api::router(store.clone(), public)
        } else {
            let online = Online::to(app, self.nodes.apply(public.clone())).await?;
            let relays = online.relays().await?;
            let site = chimera_web::router_with_relays(online.game, DevAccounts::Disabled, relays);
            api::router_beside(store.clone(), public, chimera_web::description()).merge(site)
        };
        let stop = service::stop_on_signal()?;
        serve_index(self.host.listen(app, self.port).await?, router, &store, stop).await
    }
}

/// Closing the store ends its event streams, which would else hold up the stop.
pub async fn serve_index(
    listener: TcpListener,
    router: axum::Router,
    store: &Store,
    stop: CancellationToken,
) -> Result<()> {
    let closing = async {
        stop.cancelled().await;
        store.close().await;
        Ok(())
    };
    tokio::try_join!(service::serve(listener, router, stop.clone()), closing).map(drop)
}

#[derive(Args)]
#[command(after_help = examples!["verify", "verify --database postgres:///chimera"])]
pub struct Verify {
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    nodes: Nodes,
}

impl Verify {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = Online::to(app, self.nodes.apply(joined(app)?)).await?;
        let store =
            Store::open_read_only(&self.database.location(app)?, &online.deployment).await?;
        let waiting = app.out.waiting("Replaying the game");
        let report = chimera_indexer::verify(&store, &online.game).await;
        drop(waiting);
        store.close().await;
        let report = report?;
        app.out.result(merged(json!({ "ok": report.is_clean() }), json!(report)), || {
            report.to_string()
        });
        if !report.is_clean() {
            let count = plural(report.differences.len(), "difference");
            fail!("differences", "Found {count}. Index into a new database, and verify that one.");
        }
        Ok(())
    }
}
