mod plan;

pub use plan::{Plan, deployment_of, finish, interrupted};

use super::beacon::BeaconFlags;
use crate::{
    app::App,
    failure::{self, fail, refused},
    help::examples,
    identity::Identity,
    input, precautions,
    render::{cost::describe_cost, span},
    stages::about,
    url_flags::{self, PrivateRelays, PublicUrls},
};
use anyhow::Result;
use chimera_client::{
    Api, Chain, Deployment, Game, Hash, PASEO_GENESIS, PASEO_NODES, Urls,
    beacon::{DevBeacon, evmnet_relays},
    default_settings, messages,
};
use chimera_rules::{
    Set,
    beacon::EVMNET,
    protocol::{Beacon, Error, Settings},
};
use clap::{Args, ValueEnum};
use serde_json::json;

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
    "deploy --node ws://127.0.0.1:9944 --as alice",
])]
#[command(
    mut_arg("public_key", |flag| flag.required(false).conflicts_with("evmnet")),
    mut_arg("genesis_time", |flag| flag.required(false)),
    mut_arg("period", |flag| flag.required(false))
)]
pub struct Deploy {
    /// A known network, whose public nodes players are told of. Any --node must be on that chain
    #[arg(long, ignore_case = true)]
    network: Option<Network>,
    #[command(flatten)]
    public: PublicUrls,
    #[command(flatten)]
    relays: PrivateRelays,
    /// Use evmnet on the development chain too, in place of the development beacon
    #[arg(long)]
    evmnet: bool,
    /// Where the site and the API will be public. Wallets will always look there for the cards' pictures
    #[arg(long, value_name = "URL", value_parser = input::web_address)]
    api: Option<String>,
    /// Deploy with no --api, so that wallets will never find the cards' pictures
    #[arg(long, conflicts_with = "api")]
    no_api: bool,
    /// A card's price: one for every set, or Natomon's, Elementals' and Gabimon's
    #[arg(long, num_args = 1..=3, value_name = "TOKENS")]
    price: Vec<String>,
    /// The share of each sale that is a royalty
    #[arg(long, value_name = "PERCENT", value_parser = input::percent)]
    royalty: Option<u16>,
    /// The share of each Gabimon's price that goes to the pot
    #[arg(long, value_name = "PERCENT", value_parser = input::percent)]
    pot_share: Option<u16>,
    /// How long an opener has to reveal
    #[arg(long, value_name = "TIME", value_parser = input::seconds)]
    reveal_window: Option<u32>,
    /// The least time between tournament draws
    #[arg(long, value_name = "TIME", value_parser = input::seconds)]
    tournament_period: Option<u32>,
    /// Show the settings and the cost, and deploy nothing. An unmapped account is mapped if you agree
    #[arg(long)]
    dry_run: bool,
    #[command(flatten, next_help_heading = "A custom beacon, which needs --allow-custom-beacon")]
    beacon: Option<BeaconFlags>,
}

impl Deploy {
    pub async fn run(self, app: &App) -> Result<()> {
        let folder = app.folder()?;
        if let Some(Deployment { contract, .. }) = folder.deployment()? {
            let dir = folder.path().display();
            fail!(
                "folder_in_use",
                "{dir} already has the game at {contract}. For another, use another --dir."
            );
        }
        let (nodes, genesis) = self.nodes(app)?;
        let custom_beacon = self.custom_beacon(app)?;
        let signer = Identity::require(app)?.signer(app.out)?;
        let chain = Chain::connect_any(nodes, genesis).await?;
        chain.check_signer(&signer)?;
        let beacon =
            custom_beacon.unwrap_or_else(|| match chain.is_development() && !self.evmnet {
                true => DevBeacon::new().beacon(),
                false => EVMNET,
            });

        let (game, block) = match interrupted(&folder, &chain).await? {
            Some(deployed) if !self.dry_run => {
                app.out.note("Picking up the interrupted deployment. It is not paid for twice.");
                app.out.note("It keeps the settings and the cards' URIs that it was sent with.");
                deployed
            }
            _ => {
                let api = self.api.as_deref();
                if api.is_none() && !self.no_api && !self.dry_run && !chain.is_development() {
                    fail!(
                        "usage",
                        "Give --api the address at which the game will be hosted. Wallets look \
                         there for the cards' pictures, and it can never be added later. To go \
                         without, add --no-api."
                    );
                }
                let settings = self.settings(&chain).await?;
                app.out.note(describe(&chain, &settings, &beacon, api));
                if api.is_none() && !self.no_api {
                    app.out.warn("With no --api, wallets will never find these cards' pictures.");
                }
                // `--dry-run` sends nothing, not even this, unless the user allows it.
                if !self.dry_run || app.out.yes || app.out.is_interactive() {
                    precautions::map_account(app.out, &chain, &signer).await?;
                }
                let plan = match Plan::new(&folder, &chain, &signer, &settings, &beacon, api).await
                {
                    Err(error) if failure::code(&error) == "unmapped" => {
                        fail!("unmapped", "{error} To let --dry-run send that one, add --yes.")
                    }
                    plan => plan?,
                };
                let cost = plan.prepared.cost;
                app.out.note(format!("Deploying costs {}.", describe_cost(chain.token(), cost)));
                if self.dry_run {
                    app.out
                        .result(json!({ "cost": cost.total().to_string(), "sent": false }), || {
                            "Nothing was deployed.".into()
                        });
                    return Ok(());
                }
                app.out.confirm("These settings can never change. Deploy?")?;
                let pace = chain.pace().await?;
                let wait = about(pace.inclusion + pace.finality);
                let _waiting = app.out.waiting(format!("Waiting for a finalized block{wait}"));
                plan.send(&folder, &chain, &signer).await?
            }
        };
        let deployment = self.deployment(app, &game, block).await?;
        finish(&folder, &deployment)?;
        app.out.result(json!(deployment), || {
            let file = folder.deployment_file();
            format!(
                "The game is at {}, from block {block}.\nPlayers join it with {}",
                game.address(),
                file.display()
            )
        });
        if let Some(warning) = url_flags::missing_public_node(app, &deployment) {
            app.out.warn(warning);
        }
        let steps = ["account new keeper", "host --as keeper"].map(|step| app.command(step));
        let ([new, host], send) = (steps, app.own_command("send 100 keeper"));
        app.out.hint(format!(
            "Give the keeper a key of its own, and keep the owner's off the server:\n  \
             {new}\n  {send}\n  {host}"
        ));
        Ok(())
    }

    /// The nodes to deploy through, and the genesis that they must have.
    fn nodes(&self, app: &App) -> Result<(Vec<String>, Option<Hash>)> {
        let named = self.relays.with_nodes(app).or(self.public.urls()).nodes;
        Ok(match (self.network, named.is_empty()) {
            (Some(Network::Paseo), true) => {
                (PASEO_NODES.map(String::from).into(), Some(PASEO_GENESIS))
            }
            (Some(Network::Paseo), false) => (named, Some(PASEO_GENESIS)),
            (None, true) => {
                fail!("usage", "Name the chain with --network, --node or --public-node.")
            }
            (None, false) => (named, None),
        })
    }

    fn custom_beacon(&self, app: &App) -> Result<Option<Beacon>> {
        let beacon = self.beacon.as_ref().map(BeaconFlags::beacon);
        if beacon.as_ref().is_some_and(|it| *it != EVMNET) && !app.options.allow_custom_beacon {
            fail!(
                "untrusted_beacon",
                "Whoever has a custom beacon's secret key knows all of the game's dice, so you \
                 and every player must add --allow-custom-beacon."
            );
        }
        Ok(beacon)
    }

    async fn deployment(&self, app: &App, game: &Game, block: u32) -> Result<Deployment> {
        let private = self.relays.with_nodes(app);
        let deployment = deployment_of(game, block, private.relays.clone()).await?;
        // The beacon is the contract's, since an interrupted run may have been given another.
        let is_evmnet = game.read(messages::beacon()).await? == EVMNET;
        let drands = if is_evmnet { evmnet_relays() } else { Vec::new() };
        let public = self.public.urls().or(deployment.public_urls());
        let public = public.or(Urls { nodes: Vec::new(), relays: drands });
        let deployment = Deployment { api: self.api.clone(), ..deployment };
        Ok(deployment.with_public(public).with_private(private))
    }

    async fn settings(&self, chain: &Chain) -> Result<Settings> {
        let usual = default_settings(chain).await?;
        let prices = self
            .price
            .iter()
            .map(|text| chain.token().parse(text))
            .collect::<Result<Vec<_>, _>>()?;
        let settings = Settings {
            prices: match prices[..] {
                [] => usual.prices,
                [price] => [price; 3],
                [natomon, elemental, gabimon] => [natomon, elemental, gabimon],
                _ => fail!("usage", "Give --price one amount, or three."),
            },
            royalty: self.royalty.unwrap_or(usual.royalty),
            pot_share: self.pot_share.unwrap_or(usual.pot_share),
            reveal_window: self.reveal_window.unwrap_or(usual.reveal_window),
            tournament_period: self.tournament_period.unwrap_or(usual.tournament_period),
            ..usual
        };
        if settings.is_valid() { Ok(settings) } else { Err(refused(Error::BadSettings)) }
    }
}

fn describe(chain: &Chain, settings: &Settings, beacon: &Beacon, api: Option<&str>) -> String {
    let money = |amount| chain.token().format(amount);
    let percent = |points: u16| format!("{}.{:02}%", points / 100, points % 100);
    let fees = &settings.fees;
    let rows = [
        ("Chain", chain.genesis_hash().to_string()),
        ("Dice", super::beacon::describe(beacon)),
        (
            "Prices",
            Set::ALL
                .map(|set| format!("{set} {}", money(settings.prices[set as usize])))
                .join(", "),
        ),
        (
            "Settling",
            format!(
                "{} a request, {} a card, {} a draw",
                money(fees.base),
                money(fees.card),
                money(fees.draw)
            ),
        ),
        ("Bond", money(settings.bond)),
        ("Royalty", percent(settings.royalty)),
        ("Pot share", percent(settings.pot_share)),
        ("Delay", span(settings.delay.into())),
        ("Reveal window", span(settings.reveal_window.into())),
        ("Tournaments", format!("every {}", span(settings.tournament_period.into()))),
        (
            "Cards' URIs",
            api.map_or("none".into(), |url| Api::new(url).base_uri() + "ID/metadata.json"),
        ),
    ];
    rows.map(|(label, value)| format!("{label:<15}{value}")).join("\n")
}
