//! `practice`: a match against the bot, with no chain.

use super::{
    matches::controls::{Controls, Order, Screen},
    sim,
};
use crate::{
    app::App,
    arguments::examples,
    output::{self, merged},
    render::fight,
    secrets, service,
};
use anyhow::{Context, Result};
use chimera_play::{
    Practice,
    view::{BattleView, Replay},
};
use chimera_rules::{Card, Deck, Hasher, Seed, Set, Sha2, Side, natomon::Choice};
use clap::Args;
use serde_json::json;
use std::convert::Infallible;

const PLAYERS: [&str; 2] = ["You", "The bot"];

#[derive(Args)]
#[command(after_help = examples!["practice", "practice 659403+61940,660041 62459,491001"])]
pub struct PracticeCommand {
    /// Your deck, as MONSTER+ITEM,MONSTER, by height [default: both sides get one random deck]
    #[arg(requires = "bots")]
    yours: Option<String>,
    /// The bot's deck
    bots: Option<String>,
    /// The dice: 64 hex digits [default: random]
    #[arg(long, value_name = "HEX")]
    seed: Option<Seed>,
}

impl PracticeCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        let (out, seed) =
            (app.out, self.seed.map_or_else(|| secrets::random().map(Seed::from_hash), Ok)?);
        let decks = [deck(self.yours.as_deref(), seed)?, deck(self.bots.as_deref(), seed)?];
        if !out.json {
            for side in Side::BOTH {
                output::print(fight::lineup(side, PLAYERS[side.index()], &decks[side.index()]));
            }
        }
        let mut practice = Practice::new(decks.each_ref(), seed);
        let stop = service::stop_on_signal()?;
        stop.run_until_cancelled(play(app, &mut practice)).await.transpose()?;

        if let Some(mut replay) = Replay::of_fight(practice.fight()) {
            let json = json!({ "decks": decks.each_ref().map(Deck::to_string), "seed": seed });
            // Nothing is earned in practice.
            replay.fame = 0;
            out.result(merged(json, json!(replay.outcome())), || {
                format!("\n{}", fight::verdict(PLAYERS, &replay))
            });
        }
        Ok(())
    }
}

fn deck(text: Option<&str>, seed: Seed) -> Result<Deck<Card>> {
    let Some(text) = text else {
        let dealt = Practice::random_deck(Seed::from_hash(Sha2::sha256(&seed.to_bytes())));
        let Ok(deck) = dealt.try_map(|entrant| Ok::<_, Infallible>(entrant.card));
        return Ok(deck);
    };
    let deck = sim::offline_deck(Set::Natomon, text)?;
    sim::check(Set::Natomon, &deck).with_context(|| format!("{} can't play", text.trim()))?;
    Ok(deck)
}

async fn play(app: &App, practice: &mut Practice) -> Result<()> {
    let (mut screen, mut controls) =
        (Screen::new(app.out, PLAYERS.map(String::from)), Controls::new(app.out));
    loop {
        let battle = BattleView::new(practice.fight(), Some(Side::First));
        screen.tell(&battle);
        if battle.over {
            return Ok(());
        }
        screen.ask(&battle, Side::First);
        let choice = match controls.next(Some(&battle)).await? {
            Order::Choose(choice) => choice,
            Order::Resign => Choice::Resign,
            Order::TakeOffer => continue,
            Order::Quit => return Ok(()),
        };
        practice.choose(choice).unwrap_or_else(|error| app.out.warn(error));
    }
}
