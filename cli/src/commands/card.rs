//! `card`: any card, with no chain.

use crate::{
    app::App,
    failure::fail,
    help::examples,
    input,
    output::{merged, print},
    render::{
        card::{Face, faces},
        table,
    },
};
use anyhow::Result;
use chimera_rules::{
    Card, Condition, Set,
    elemental::{Origin, Recipe, Tier},
    gabimon::Gabimon,
    natomon,
};
use clap::Args;
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples![
    "card natomon 61988 491870",
    "card natomon 660511 --svg > god.svg",
    "card gabimon --all --json",
    "card elemental --tier epic --seed 5c88e7a226e11ad1204cb8d30cd5d6ff6cba69bc32da73134928e17c90c54086",
])]
pub struct ShowCard {
    #[arg(value_parser = input::set())]
    set: Set,
    /// Natomon heights, or Gabimon numbers
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// An Elemental's mint seed: 64 hex digits
    #[arg(long, value_name = "HEX", conflicts_with = "names")]
    seed: Option<String>,
    /// Give the Elemental this tier, and don't roll one
    #[arg(long, value_parser = input::tier())]
    tier: Option<Tier>,
    /// Every Natomon or Gabimon
    #[arg(long, conflicts_with_all = ["names", "seed", "svg"])]
    all: bool,
    /// Draw the card as SVG
    #[arg(long)]
    svg: bool,
}

impl ShowCard {
    pub fn run(self, app: &App) -> Result<()> {
        let cards: Vec<_> = self.cards(app)?.into_iter().map(Face::from).collect();
        if self.svg {
            let [face] = &cards[..] else {
                fail!("usage", "An SVG holds one card. Name just one.")
            };
            let svg = chimera_art::svg(&face.card, Condition::default());
            app.out.result(merged(face.json(), json!({ "svg": svg })), || svg.trim_end().into());
        } else if self.all && !app.out.json {
            let key = if self.set == Set::Natomon { "Height" } else { "Number" };
            let rows =
                cards.iter().map(|face| [face.card.to_string(), face.name(), face.summary()]);
            print(table([key, "Card", "Traits"], rows));
        } else {
            app.out.list(&cards, Face::json, || faces(cards.iter().copied()));
        }
        Ok(())
    }

    fn cards(&self, app: &App) -> Result<Vec<Card>> {
        if self.set != Set::Elemental && (self.seed.is_some() || self.tier.is_some()) {
            fail!("usage", "Only Elementals have a --seed and a --tier. Leave them out.");
        }
        match (self.set, self.all, self.names.is_empty() && self.seed.is_none()) {
            (Set::Natomon, true, _) => return Ok(natomon::heights().map(Card::Natomon).collect()),
            (Set::Gabimon, true, _) => return Ok(Gabimon::all().map(Card::Gabimon).collect()),
            (Set::Elemental, _, true) => {
                fail!("usage", "Each Elemental is rolled from a seed. Give one with --seed.")
            }
            (set, _, true) => {
                let example =
                    if set == Set::Natomon { "card natomon 61988" } else { "card gabimon 497" };
                fail!(
                    "usage",
                    "Name a card, as in `{}`, or add --all.",
                    app.offline_command(example)
                )
            }
            _ => {}
        }
        let card = |name: &str| match (Card::parse(self.set, name), self.tier) {
            (Ok(Card::Elemental(origin)), Some(tier)) => {
                Ok(Card::Elemental(Origin { recipe: Recipe::OfTier(tier), ..origin }))
            }
            (Ok(card), _) => Ok(card),
            (Err(error), _) => fail!("bad_card", "{error}"),
        };
        self.names
            .iter()
            .chain(&self.seed)
            .flat_map(|names| names.trim_end_matches(',').split(','))
            .map(card)
            .collect()
    }
}
