//! `practice`: a match against the bot, which sends no transaction.

use super::{
    deck,
    matches::controls::{Controls, Order, Screen},
    sim,
};
use crate::{
    app::App,
    help::examples,
    online::Online,
    output::{self, merged},
    render::fight,
    rivals::{AgainstFlag, Opposition},
    service,
};
use anyhow::{Context, Result};
use chimera_client::random;
use chimera_play::{
    Against, DeckChoice, Practice,
    view::{BattleView, Replay},
};
use chimera_rules::{Card, Deck, DeckLimits, Seed, Set, Side, natomon::Choice};
use clap::Args;
use serde_json::json;

const PLAYERS: [&str; 2] = ["You", "The bot"];

#[derive(Args)]
#[command(after_help = examples![
    "practice",
    "practice 659403+61940,660041 62459,491001",
    "practice --deck auto --against recent --as alice",
])]
pub struct PracticeCommand {
    /// Your deck, as MONSTER+ITEM,MONSTER, by height [default: both sides get one random deck]
    #[arg(requires = "bots", conflicts_with_all = ["deck", "against"])]
    yours: Option<String>,
    /// The bot's deck
    bots: Option<String>,
    /// Play your own cards, by id, or `auto` for your best. It wears none of them
    #[arg(long, value_name = "DECK")]
    deck: Option<DeckChoice>,
    #[command(flatten)]
    against: AgainstFlag,
    /// The dice: 64 hex digits [default: random]
    #[arg(long, value_name = "HEX")]
    seed: Option<Seed>,
}

impl PracticeCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        let (out, seed) = (app.out, self.seed.map_or_else(|| random().map(Seed::from_hash), Ok)?);
        let brought = match (&self.yours, &self.bots) {
            (Some(yours), Some(bots)) => [Some(by_height(yours)?), Some(by_height(bots)?)],
            _ if self.deck.is_some() || self.against.is_given() => self.minted(app, seed).await?,
            _ => [None, None],
        };
        let is_newcomer = brought[0].is_none();
        let decks = brought.map(|deck| deck.unwrap_or_else(|| Practice::lent_deck(seed)));
        if !out.json {
            for side in Side::BOTH {
                output::print(fight::lineup(side, PLAYERS[side.index()], &decks[side.index()]));
            }
        }
        let mut practice = Practice::new(decks.each_ref(), seed);
        let stop = service::stop_on_signal()?;
        stop.run_until_cancelled(play(app, &mut practice, is_newcomer)).await.transpose()?;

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

    /// The decks that --deck and --against ask for.
    async fn minted(&self, app: &App, seed: Seed) -> Result<[Option<Deck<Card>>; 2]> {
        let (online, limits) = (&Online::connect(app).await?, DeckLimits::of(Set::Natomon));
        let against = self.against.parse(online)?.unwrap_or(Against::Random);
        let opposition = Opposition::read(online, against, limits).await?;
        if opposition.rivals.is_empty() {
            app.out.note("That rival has no deck that could play here, so a random one stands in.");
        }
        let mut yours = None;
        if let Some(choice) = &self.deck {
            let own = deck::own_cards(online).await?;
            yours = Some(deck::lineup(online, &own, choice, &opposition, limits).await?);
        }
        Ok([yours.as_ref().map(Practice::deck_of), Practice::deck_among(&opposition.rivals, seed)])
    }
}

fn by_height(text: &str) -> Result<Deck<Card>> {
    let deck = sim::offline_deck(Set::Natomon, text)?;
    sim::check(Set::Natomon, &deck).with_context(|| format!("{} can't play", text.trim()))?;
    Ok(deck)
}

async fn play(app: &App, practice: &mut Practice, gives_hints: bool) -> Result<()> {
    let (mut screen, mut controls) =
        (Screen::new(app.out, PLAYERS.map(String::from)), Controls::new(app.out));
    loop {
        let battle = BattleView::new(practice.fight(), Some(Side::First));
        screen.tell(&battle);
        if battle.over {
            return Ok(());
        }
        screen.ask(&battle, Side::First);
        if let Some(hint) = practice.hint().filter(|_| gives_hints) {
            app.out.hint(format!(" {hint}"));
        }
        let choice = match controls.next(Some(&battle)).await? {
            Order::Choose(choice) => choice,
            Order::Resign => Choice::Resign,
            Order::TakeOffer => continue,
            Order::Suspend => {
                controls.suspend(Some(&mut screen))?;
                continue;
            }
            Order::Quit => return Ok(()),
        };
        practice.choose(choice).unwrap_or_else(|error| app.out.warn(error));
    }
}
