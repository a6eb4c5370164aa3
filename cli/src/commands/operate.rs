//! A deployment's parts, one by one: `keeper`, `index` and `verify`.

use crate::{
    app::App,
    failure::fail,
    help::examples,
    hosting::flags::{Database, Interface},
    input,
    online::{Online, joined},
    output::{merged, plural},
    player::Player,
    service,
    url_flags::PrivateRelays,
};
use anyhow::Result;
use chimera_client::keeper;
use chimera_indexer::{Position, Store, api, sync};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::time::{Duration, Instant};

#[derive(Args)]
#[command(after_help = examples!["keeper --as keeper", "keeper --key-file keeper.key --port 9101 --json"])]
pub struct Keeper {
    #[command(flatten)]
    relays: PrivateRelays,
    /// Serve /health and /metrics on this port, or with 0 on any free one
    #[arg(long, visible_alias = "metrics-port", value_parser = input::number::<u16>)]
    port: Option<u16>,
    #[command(flatten)]
    interface: Interface,
}

impl Keeper {
    pub async fn run(self, app: &App) -> Result<()> {
        let deployment = joined(app)?.with_private(self.relays.with_nodes(app));
        let player = Player::on(Online::to(app, deployment).await?)?;
        let stop = service::stop_on_signal()?;
        let keeper =
            keeper::Keeper::new(player.game.clone(), player.signer.clone(), player.relays().await?)
                .with_api(player.deployment.api());
        if let Some(port) = self.port {
            let listener = self.interface.listen(app, port).await?;
            tokio::spawn(chimera_server::serve(listener, keeper.metrics_router(), stop.clone()));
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
    /// Also serve the API and /metrics on this port, or with 0 on any free one
    #[arg(long, visible_alias = "metrics-port", value_parser = input::number::<u16>)]
    port: Option<u16>,
    #[command(flatten)]
    interface: Interface,
    /// Stop once the database has caught up with the chain
    #[arg(long)]
    once: bool,
}

impl Index {
    pub async fn run(self, app: &App) -> Result<()> {
        let stop = service::stop_on_signal()?;
        let deployment = joined(app)?;
        let store = Store::open(&self.database.location(app)?, &deployment).await?;
        if let Some(port) = self.port {
            let api = api::router(store.clone(), deployment.clone());
            let listener = self.interface.listen(app, port).await?;
            tokio::spawn(chimera_server::serve(listener, api, stop.clone()));
        }
        tracing::info!(contract = %deployment.contract, block = store.position().block, "indexing");
        let mut progress = Progress::new(app, store.position().block);
        let report = |position| progress.report(position);
        let synced = match self.once {
            true => stop.run_until_cancelled(sync::once(store.clone(), deployment, report)).await,
            false => Some(sync::run(store.clone(), deployment, report, stop.clone()).await),
        };
        progress.rebuild_bar.finish_and_clear();
        progress.bar.finish_and_clear();
        store.close().await;
        let block = store.position().block;
        let Some(synced) = synced else {
            fail!(
                "interrupted",
                "Stopped at block {block}, short of the chain's head. Run it again."
            );
        };
        synced?;
        app.out.result(json!({ "block": block }), || format!("Indexed through block {block}."));
        Ok(())
    }
}

/// Any rebuild, and the first catch-up: a bar for a person, and a line now and then for a log.
struct Progress {
    rebuild_bar: ProgressBar,
    bar: ProgressBar,
    first_block: u32,
    last_logged: Instant,
}

impl Progress {
    const LOG_EVERY: Duration = Duration::from_secs(10);

    fn new(app: &App, first_block: u32) -> Self {
        let bar = |look| {
            let is_shown = app.out.is_interactive();
            let bar = if is_shown { ProgressBar::new(100) } else { ProgressBar::hidden() };
            bar.with_style(ProgressStyle::with_template(look).expect("the template is valid"))
        };
        Self {
            rebuild_bar: bar("Rebuilding the index {wide_bar} {pos}% ({eta} left)"),
            bar: bar("Catching up {wide_bar} {msg} ({eta} left)"),
            first_block,
            last_logged: Instant::now(),
        }
    }

    fn report_rebuild(&mut self, percent: u8) {
        self.rebuild_bar.set_position(percent.into());
        if percent == 100 {
            self.rebuild_bar.finish_and_clear();
            self.bar.reset_eta();
        } else if self.bar.is_hidden() && self.last_logged.elapsed() >= Self::LOG_EVERY {
            tracing::info!(percent, "rebuilding");
            self.last_logged = Instant::now();
        }
    }

    fn report(&mut self, position: Position) {
        if let Some(percent) = position.rebuilt_percent {
            return self.report_rebuild(percent);
        }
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
#[command(after_help = examples!["verify", "verify --database postgres:///chimera"])]
pub struct Verify {
    #[command(flatten)]
    database: Database,
}

impl Verify {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = Online::connect(app).await?;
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
