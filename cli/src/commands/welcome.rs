//! What `chimera` alone shows: two cards, their duel, and what to type next.

use crate::{
    app::App,
    output::merged,
    render::{
        card::{Face, faces},
        fight,
    },
};
use anyhow::Result;
use chimera_play::view::Replay;
use chimera_rules::{Card, Deck, Seed};
use console::style;
use serde_json::json;

const HEIGHTS: [u32; 2] = [61_988, 491_870];

pub fn run(app: &App) -> Result<()> {
    let cards = HEIGHTS.map(Card::Natomon);
    let [first, second] = cards.map(Deck::single);
    let replay = Replay::of_duel([&first, &second], Seed::from_hash([1; 32]));
    let next = [
        (app.offline_command("card natomon 660511"), "look at any card"),
        (app.offline_command("sim natomon 61988 491870 --runs 10000"), "find out who usually wins"),
        (app.command("dev"), "run a whole game on this machine"),
        (app.command("mint natomon --count 5 --as alice"), "get cards there, in a second terminal"),
        (app.command("ladder natomon auto --as alice"), "fight with them"),
        (app.offline_command("help"), "see every command"),
    ];
    let json = json!({ "cards": cards.map(|card| Face::from(card).json()) });
    app.out.result(merged(json, json!(replay)), || {
        let width = next.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
        let next = next.map(|(command, purpose)| {
            format!("  {command:width$}  {}", style(format!("# {purpose}")).dim())
        });
        format!(
            "{} is a card game whose dice anyone can check. Here are two of its \
             cards.\n\n{}\n\n{}\n\nNext:\n{}",
            style("Chimera").bold(),
            faces(cards.map(Face::from)),
            fight::story(["Left", "Right"], &replay),
            next.join("\n"),
        )
    });
    Ok(())
}
