//! The commands that put one request in the queue: `mint`, `fuse`, `evolve` and `challenge`.

use super::{
    committed,
    results::{self, Wait},
};
use crate::{app::App, arguments::examples, input, player::Player};
use anyhow::Result;
use chimera_client::{Message, messages};
use chimera_rules::{
    Deck, Set,
    protocol::{CardId, RequestId},
};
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
        let message = messages::mint(self.set, self.count.try_into().unwrap_or(u8::MAX));
        let paid = player
            .pay(&format!("mint {} --count {}", self.set, self.count), async { Ok(message) })
            .await?;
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
        craft(app, "fuse", &cards, messages::fuse(cards), self.wait).await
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
        craft(app, "evolve", &self.cards, messages::evolve(self.cards[..].try_into()?), self.wait)
            .await
    }
}

async fn craft(
    app: &App,
    verb: &str,
    cards: &[CardId],
    message: Message<RequestId>,
    wait: Wait,
) -> Result<()> {
    let player = Player::connect(app).await?;
    let intent = cards.iter().fold(verb.to_owned(), |intent, id| format!("{intent} {id}"));
    let checked = async { committed::before_parting(&player, cards).await.map(|()| message) };
    results::follow(&player, player.pay(&intent, checked).await?, wait).await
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
        let checked = async {
            committed::before_wear(&player, deck).await.map(|()| messages::challenge(deck))
        };
        results::follow(
            &player,
            player.pay(&format!("challenge {deck}"), checked).await?,
            self.wait,
        )
        .await
    }
}
