//! `catalogue` and `win-rates`: questions about a whole set.

use super::question::{Length, Question, items, label, show, text};
use crate::{help::examples, input, online::Online, render::card::Face};
use anyhow::Result;
use chimera_rules::{Card, Set};
use clap::Args;

#[derive(Args)]
#[command(after_help = examples![
    "catalogue natomon --unminted",
    "catalogue gabimon species=zapwit shiny=true",
    "catalogue natomon rarity=legendary --unminted --total",
])]
pub struct Catalogue {
    /// natomon or gabimon, a word of a card's name, or a filter as `cards` takes them
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Only cards that a mint can still give
    #[arg(long)]
    unminted: bool,
    /// A stat or rarity. With - before it, the highest comes first
    #[arg(long, allow_hyphen_values = true, default_value = "-rarity", value_name = "NUMBER")]
    sort: String,
    #[command(flatten)]
    length: Length,
}

impl Catalogue {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let question = Question::new(online).with_filters(&self.filters)?.with("sort", &self.sort);
        let question = question.with_any("minted", self.unminted.then_some(false));
        let Some(cards) = question.list("catalogue", &self.length).await? else { return Ok(()) };
        show(
            online,
            &cards,
            ["Height", "Number", "Card", "Rarity", "Minted as", "Traits"],
            |card| {
                let (height, number) = (text(&card["height"]), text(&card["number"]));
                let set = if height.is_empty() { Set::Gabimon } else { Set::Natomon };
                let face = Card::parse(set, &format!("{height}{number}")).ok().map(Face::from);
                [
                    height,
                    number,
                    face.map(|face| face.name()).unwrap_or_default(),
                    text(&card["rarity_score"]),
                    card["id"].as_u64().map(|id| format!("#{id}")).unwrap_or_default(),
                    face.map(|face| face.summary()).unwrap_or_default(),
                ]
            },
        );
        Ok(())
    }
}

#[derive(Args)]
#[command(after_help = examples!["win-rates natomon", "win-rates elemental --by element"])]
pub struct WinRates {
    #[arg(default_value = "natomon", value_parser = input::set())]
    set: Set,
    /// One of the set's traits [default: class, tier or type]
    #[arg(long, value_name = "TRAIT")]
    by: Option<String>,
}

impl WinRates {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let question = Question::new(online).with("set", self.set).with_any("by", self.by);
        let rates = question.ask("win-rates").await?;
        show(online, items(&rates), ["Cards", "Win rate", "Won", "Lost", "Drawn"], |row| {
            let rate = row["win_rate"].as_f64().map(|rate| format!("{:.0}%", rate * 100.0));
            let [wins, losses, draws] = ["wins", "losses", "draws"].map(|field| text(&row[field]));
            [label(row), rate.unwrap_or_default(), wins, losses, draws]
        });
        Ok(())
    }
}
