//! `forge`: what a player's Elementals can become.

use crate::{app::App, help::examples, online::Online, render::table_or};
use anyhow::Result;
use chimera_client::ledger::Ledger;
use chimera_play::forge::{Craft, CraftInput, CraftKind, crafts};
use clap::Args;
use serde_json::json;

/// A longer list of cards would push the rest of its line away.
const CARDS_SHOWN: usize = 6;

#[derive(Args)]
#[command(after_help = examples!["forge --as alice"])]
pub struct Forge;

impl Forge {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = Online::connect(app).await?;
        let crafts = crafts(&Ledger::of(&online, online.me()?).await?.collection());
        let none = "None of your Elementals can be forged. A fusion takes two of one tier with \
                    different primary elements, and an evolution three with the same.";
        let text = || table_or(none, ["Such as", "Tier", "Burns", "Gives"], crafts.iter().map(row));
        app.out.list(&crafts, |craft| json!(craft), text);
        if let Some(craft) = crafts.first() {
            app.out.hint(format!(
                "Stats are rolled afresh. Go ahead with: {}",
                app.own_command(command(craft))
            ));
        }
        Ok(())
    }
}

fn command(craft: &Craft) -> String {
    let verb = if craft.recipe == CraftKind::Fuse { "fuse" } else { "evolve" };
    craft.example().iter().fold(verb.into(), |line, id| format!("{line} {id}"))
}

fn row(craft: &Craft) -> [String; 4] {
    let input = |input: &CraftInput| {
        let ids: Vec<_> = input.cards.iter().take(CARDS_SHOWN).map(|id| format!("#{id}")).collect();
        let more = if input.cards.len() > CARDS_SHOWN { " …" } else { "" };
        format!("{} {} ({}{more})", input.count, input.element, ids.join(" "))
    };
    let odds = craft.odds.iter().map(|odds| format!("{}% {}", odds.percent, odds.tier));
    [
        command(craft),
        craft.tier.to_string(),
        craft.inputs.iter().map(input).collect::<Vec<_>>().join(" + "),
        odds.collect::<Vec<_>>().join(", "),
    ]
}
