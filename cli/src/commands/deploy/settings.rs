//! What `deploy` fixes for good: prices, periods and the beacon.

use crate::{
    app::App,
    commands::{beacon, dev::pace::Pace},
    failure::{fail, refused},
    input,
    render::span,
};
use anyhow::Result;
use chimera_client::{Api, Chain};
use chimera_rules::{
    HexError, Set,
    beacon::{EVMNET, PublicKey},
    parse_hex,
    protocol::{Beacon, Error, Settings, Time},
};
use clap::Args;

#[derive(Args)]
pub struct SettingsFlags {
    /// A card's price: one for every set, or Natomon's, Elementals' and Gabimon's
    #[arg(long, num_args = 1..=3, value_name = "TOKENS")]
    price: Vec<String>,
    /// The share of each sale that is a royalty
    #[arg(long, value_name = "PERCENT", value_parser = input::percent)]
    royalty: Option<u16>,
    /// The share of each Gabimon's price that goes to the pot
    #[arg(long, value_name = "PERCENT", value_parser = input::percent)]
    pot_share: Option<u16>,
    /// The least time between tournament draws
    #[arg(long, value_name = "TIME", value_parser = input::seconds)]
    tournament_period: Option<u32>,
}

impl SettingsFlags {
    /// What no flag gives is the `predecessor`'s, if there is one. The fees and the delay always
    /// suit the chain as it is now.
    pub async fn on(
        &self,
        chain: &Chain,
        pace: Pace,
        predecessor: Option<&Settings>,
    ) -> Result<Settings> {
        let usual = pace.settings(chain).await?;
        let earlier = predecessor.unwrap_or(&usual).clone();
        let prices = self.price.iter().map(|text| chain.token().parse(text));
        let settings = Settings {
            prices: match prices.collect::<Result<Vec<_>, _>>()?[..] {
                [] => earlier.prices,
                [price] => [price; 3],
                [natomon, elemental, gabimon] => [natomon, elemental, gabimon],
                _ => fail!("usage", "Give --price one amount, or three."),
            },
            royalty: self.royalty.unwrap_or(earlier.royalty),
            pot_share: self.pot_share.unwrap_or(earlier.pot_share),
            tournament_period: self.tournament_period.unwrap_or(earlier.tournament_period),
            ..usual
        };
        if settings.is_valid() { Ok(settings) } else { Err(refused(Error::BadSettings)) }
    }
}

// A custom beacon is a drand chain that signs on BN254. The values are in its relays' `/info`.
#[derive(Args)]
pub struct BeaconFlags {
    /// Use evmnet on the development chain too, in place of the development beacon
    #[arg(long, conflicts_with = "public_key")]
    evmnet: bool,
    /// A custom beacon's public key: a BN254 G2 point, in 256 hex digits
    #[arg(long, value_name = "HEX", value_parser = public_key, requires_all = ["genesis_time", "period"])]
    public_key: Option<Box<PublicKey>>,
    /// The Unix time of a custom beacon's first round
    #[arg(long, value_name = "TIME", value_parser = input::number::<Time>, requires = "public_key")]
    genesis_time: Option<Time>,
    /// Seconds between a custom beacon's rounds
    #[arg(long, value_name = "SECONDS", value_parser = input::number::<u32>, requires = "public_key")]
    period: Option<u32>,
}

impl BeaconFlags {
    pub fn check(&self, app: &App) -> Result<()> {
        if self.custom().is_some_and(|it| it != EVMNET) && !app.options.allow_custom_beacon {
            fail!(
                "untrusted_beacon",
                "Whoever has a custom beacon's secret key knows all of the game's dice, so you \
                 and every player must add --allow-custom-beacon."
            );
        }
        Ok(())
    }

    pub fn on(&self, chain: &Chain, pace: Pace) -> Beacon {
        self.custom().unwrap_or_else(|| match chain.is_development() && !self.evmnet {
            true => pace.beacon(),
            false => EVMNET,
        })
    }

    fn custom(&self) -> Option<Beacon> {
        let key = **self.public_key.as_ref()?;
        Some(Beacon { key, genesis: self.genesis_time?, period: self.period? })
    }
}

fn public_key(text: &str) -> Result<Box<PublicKey>, HexError> {
    parse_hex(text).map(Box::new)
}

pub fn describe(chain: &Chain, settings: &Settings, beacon: &Beacon, api: Option<&str>) -> String {
    let money = |amount| chain.token().format(amount);
    let percent = |points: u16| format!("{}.{:02}%", points / 100, points % 100);
    let price = |set| format!("{set} {}", money(settings.prices[set as usize]));
    let [base, card, draw] =
        [settings.fees.base, settings.fees.card, settings.fees.draw].map(money);
    let uris = api.map(|url| Api::new(url).base_uri() + "ID/metadata.json");
    let rows = [
        ("Chain", chain.genesis_hash().to_string()),
        ("Dice", beacon::describe(beacon)),
        ("Prices", Set::ALL.map(price).join(", ")),
        ("Settling", format!("{base} a request, {card} a card, {draw} a draw")),
        ("Bond", money(settings.bond)),
        ("Royalty", percent(settings.royalty)),
        ("Pot share", percent(settings.pot_share)),
        ("Delay", span(settings.delay.into())),
        ("Tournaments", format!("every {}", span(settings.tournament_period.into()))),
        ("Cards' URIs", uris.unwrap_or("none".into())),
    ];
    rows.map(|(label, value)| format!("{label:<15}{value}")).join("\n")
}
