//! `serve`, which is the site and the API, and `host`, which adds the index and the keeper.

use super::matches::house;
use crate::{
    app::App,
    failure::fail,
    help::examples,
    hosting::{
        faucet::FaucetFlags,
        flags::{Database, Interface},
    },
    identity::Identity,
    input,
    online::{Online, joined},
    service,
    url_flags::{self, PrivateRelays},
};
use anyhow::{Context, Result};
use axum::Router;
use chimera_client::{
    Deployment, Signer,
    house::{House, Policy},
    keeper::Keeper,
};
use chimera_indexer::{Store, api, sync};
use chimera_server::{
    DevAccounts, Options,
    hosting::{self, own_url},
};
use clap::Args;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

#[derive(Args)]
struct SiteFlags {
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    relays: PrivateRelays,
    /// The port of the site and the API, or 0 for any free one
    #[arg(long, default_value = "8080", value_parser = input::number::<u16>)]
    port: u16,
    #[command(flatten)]
    interface: Interface,
    /// Have the bot play as this account, on the ladders and in matches with no stake
    #[arg(long, value_name = "ACCOUNT")]
    house: Option<String>,
    #[command(flatten)]
    faucet: FaucetFlags,
}

#[derive(Args)]
#[command(after_help = examples!["serve", "serve --database postgres:///chimera --host 0.0.0.0 --port 8080"])]
pub struct Serve {
    /// Serve only the API, which needs no node
    #[arg(long, conflicts_with_all = ["faucet", "house"])]
    api_only: bool,
    #[command(flatten)]
    site: SiteFlags,
}

impl Serve {
    pub async fn run(self, app: &App) -> Result<()> {
        let (deployment, flags) = (self.site.deployment(app)?, &self.site);
        let store = Store::open_read_only(&flags.database.location(app)?, &deployment).await?;
        if self.api_only {
            let stop = service::stop_on_signal()?;
            let listener = flags.interface.listen(app, flags.port).await?;
            hosting::serve(listener, api::router(store.clone(), deployment), &store, &stop).await;
            return Ok(());
        }
        let mut online = Online::to(app, deployment.clone()).await?;
        let (options, house) = flags.prepare(&mut online, None).await?;
        let router = hosting::router(&store, deployment.clone(), &online.game, options);
        let stop = service::stop_on_signal()?;
        let listener = flags.interface.listen(app, flags.port).await?;
        // Among several servers, only the public address leads to the relay that a match is on.
        online.deployment.api = Some(deployment.api.map_or_else(|| own_url(&listener), Ok)?);
        serve_with_house(listener, router, &store, &stop, &online, house).await
    }
}

#[derive(Args)]
#[command(after_help = examples![
    "host --as keeper",
    "host --as keeper --faucet faucet --house house --node wss://archive.example",
])]
pub struct Host {
    #[command(flatten)]
    site: SiteFlags,
}

impl Host {
    pub async fn run(self, app: &App) -> Result<()> {
        let (deployment, flags) = (self.site.deployment(app)?, &self.site);
        let mut online = Online::to(app, deployment.clone()).await?;
        let signer = Identity::require(app)?.signer(app.out)?;
        online.game.chain().check_signer(&signer)?;
        let (options, house) = flags.prepare(&mut online, Some(&signer)).await?;
        let store = Store::open(&flags.database.location(app)?, &deployment).await?;
        let stop = service::stop_on_signal()?;
        let listener = flags.interface.listen(app, flags.port).await?;
        online.deployment.api = Some(own_url(&listener)?);

        let game = &online.game;
        tracing::info!(keeper = %signer.account(), contract = %game.address(), "hosting");
        let keeper = Keeper::new(game.clone(), signer, options.relays.clone())
            .with_api(online.deployment.api());
        let router = hosting::router(&store, deployment.clone(), game, options)
            .nest("/keeper", keeper.metrics_router());
        tokio::try_join!(
            async { Ok(keeper.run(stop.clone()).await?) },
            index(&store, deployment, &stop),
            serve_with_house(listener, router, &store, &stop, &online, house),
        )
        .map(drop)
    }
}

impl SiteFlags {
    fn deployment(&self, app: &App) -> Result<Deployment> {
        let deployment = joined(app)?.with_private(self.relays.with_nodes(app));
        if let Some(warning) = url_flags::missing_public_node(app, &deployment) {
            tracing::warn!("{warning}");
        }
        Ok(deployment)
    }

    /// Starts any faucet, and checks that any house can play, before the first player comes.
    async fn prepare(
        &self,
        online: &mut Online<'_>,
        keeper: Option<&Signer>,
    ) -> Result<(Options, Option<Signer>)> {
        // The API may be this very program, which does not answer yet.
        online.deployment.api = None;
        online.game = online.game.sharing_reads();
        let unlock = |name: &Option<String>, flag: &str| {
            let signer = name.as_ref().map(|name| {
                let signer = Identity::named(online.app, name)?.signer(online.app.out)?;
                online.game.chain().check_signer(&signer)?;
                anyhow::Ok(signer)
            });
            signer.transpose().with_context(|| format!("Can't use {flag}"))
        };
        let faucet = unlock(&self.faucet.faucet, "--faucet")?;
        let house = unlock(&self.house, "--house")?;
        check_distinct([keeper, faucet.as_ref(), house.as_ref()])?;

        let mut options = Options::new(DevAccounts::Disabled, online.relays().await?);
        if let Some(house) = &house {
            house::check_deck(online, house, self.house.as_deref()).await?;
            options.house = Some(house.address());
        }
        if let Some(faucet) = faucet {
            options.faucet = Some(self.faucet.start(online, faucet).await?);
        }
        Ok((options, house))
    }
}

/// Two parts with one key would take each other's nonces, and the faucet would drain the other.
fn check_distinct(signers: [Option<&Signer>; 3]) -> Result<()> {
    let accounts: Vec<_> = signers.into_iter().flatten().map(Signer::account).collect();
    if (1..accounts.len()).any(|place| accounts[..place].contains(&accounts[place])) {
        fail!(
            "shared_account",
            "The keeper, the faucet and the house each need their own account."
        );
    }
    Ok(())
}

pub async fn index(store: &Store, deployment: Deployment, stop: &CancellationToken) -> Result<()> {
    Ok(sync::run(store.clone(), deployment, |_| (), stop.clone()).await?)
}

async fn serve_with_house(
    listener: TcpListener,
    router: Router,
    store: &Store,
    stop: &CancellationToken,
    online: &Online<'_>,
    house: Option<Signer>,
) -> Result<()> {
    let Some(signer) = house else {
        hosting::serve(listener, router, store, stop).await;
        return Ok(());
    };
    let house = House::new(online, signer, Policy::Host);
    let router = router.nest("/house", house.health_router());
    // The house does not wait for the index, since a match that a restart interrupted has a clock.
    let playing = stop.run_until_cancelled(house.run(|_, _| ()));
    tokio::join!(hosting::serve(listener, router, store, stop), playing);
    Ok(())
}
