//! The commands that put one request in the queue: `mint`, `fuse`, `evolve` and `challenge`.

use super::{
    committed, deck,
    results::{self, Wait},
};
use crate::{app::App, arguments::examples, input, player::Player};
use anyhow::Result;
use chimera_play::{Action, Arena, sealed::Step};
use chimera_rules::{Deck, Set, protocol::CardId};
use clap::Args;

#[derive(Args)]
#[command(after_help = examples!["mint natomon --count 5 --as alice", "mint gabimon --no-wait"])]
pub struct Mint {
    #[arg(value_parser = input::set())]
    set: Set,
    /// How many cards, from 1 to 20
    #[arg(short = 'n', long, default_value = "1", value_parser = input::number::<u32>)]
    count: u32,
    #[command(flatten)]
    wait: Wait,
}

impl Mint {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = Player::connect(app).await?;
        // The contract refuses any count that is too large, and says what it allows.
        let count = self.count.try_into().unwrap_or(u8::MAX);
        let paid = player.act(Action::Mint { set: self.set, count }).await?;
        results::follow(&player, paid, self.wait).await?;
        if !self.wait.no_wait {
            app.out.hint(format!(
                "Pick a deck with: {}",
                app.own_command(format!("deck suggest {}", self.set))
            ));
        }
        Ok(())
    }
}

#[derive(Args)]
#[command(after_help = examples!["fuse 12 15"])]
pub struct Fuse {
    /// The card whose primary element comes first
    #[arg(value_parser = input::id)]
    first: CardId,
    /// A card of the same tier, with another primary element
    #[arg(value_parser = input::id)]
    second: CardId,
    #[command(flatten)]
    wait: Wait,
}

impl Fuse {
    pub async fn run(self, app: &App) -> Result<()> {
        let cards = [self.first, self.second];
        craft(app, &cards, Action::Fuse { cards }, self.wait).await
    }
}

#[derive(Args)]
#[command(after_help = examples!["evolve 12 15 16"])]
pub struct Evolve {
    /// The three cards' ids
    #[arg(required = true, num_args = 3, action = clap::ArgAction::Set, value_name = "CARD", value_parser = input::id)]
    cards: Vec<CardId>,
    #[command(flatten)]
    wait: Wait,
}

impl Evolve {
    pub async fn run(self, app: &App) -> Result<()> {
        craft(app, &self.cards, Action::Evolve { cards: self.cards[..].try_into()? }, self.wait)
            .await
    }
}

async fn craft(app: &App, burned: &[CardId], action: Action, wait: Wait) -> Result<()> {
    let player = Player::connect(app).await?;
    let paid = player.act_after(committed::before(&player, Step::Part(burned)), action).await?;
    results::follow(&player, paid, wait).await
}

#[derive(Args)]
#[command(after_help = examples!["challenge 12+7:first,9"])]
pub struct Challenge {
    /// Your Natomon by id, as MONSTER+ITEM:TACTIC,MONSTER
    deck: Deck<CardId>,
    #[command(flatten)]
    wait: Wait,
}

impl Challenge {
    pub async fn run(self, app: &App) -> Result<()> {
        let (player, deck) = (Player::connect(app).await?, &self.deck);
        let checks = committed::before(&player, Step::Fight(deck));
        match player.act_after(checks, Action::Challenge { deck: deck.clone() }).await {
            Ok(paid) => results::follow(&player, paid, self.wait).await,
            Err(error) => {
                let (played, arena) =
                    ((player.own_address(), deck), Arena::new(Set::Natomon, None));
                Err(deck::fault_behind(&player, &error, played, arena)
                    .await
                    .map_or(error, Into::into))
            }
        }
    }
}
