//! The commands that make cards: `mint`, `fuse` and `evolve`.

use super::{
    ladder,
    results::{self, Wait},
};
use crate::{
    app::App,
    failure::{fail, refused},
    help::examples,
    input,
    player::Player,
};
use anyhow::Result;
use chimera_client::ledger::Ledger;
use chimera_play::{Action, Intent, forge};
use chimera_rules::{
    Set,
    protocol::{CardId, Error},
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
        let count = self.count.try_into().unwrap_or(u8::MAX);
        let action = Action::Mint { set: self.set, count };
        let intent = Intent::Exactly(action.clone());
        let checked = async { Ok(player.check_not_moved().await.map(|()| action)?) };
        let paid = player.send_chosen(intent, checked).await?;
        results::follow(&player, paid, self.wait).await?;
        if !self.wait.no_wait {
            let (purpose, command) = match ladder::is_open(&player, self.set).await {
                true if self.set == Set::Elemental => {
                    ("Fight with a squad of three", "ladder elemental auto".into())
                }
                true => ("Fight with", format!("ladder {} auto", self.set)),
                false => ("Pick a deck with", format!("deck suggest {}", self.set)),
            };
            app.out.hint(format!("{purpose}: {}", app.own_command(command)));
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
    let intent = Intent::Exactly(action.clone());
    let checked = async {
        player.check_not_moved().await?;
        tell_outlook(&player, burned).await.map(|()| action)
    };
    let paid = player.send_chosen(intent, checked).await?;
    results::follow(&player, paid, wait).await
}

/// Says what the cards would give, or which rule they break, as the contract does not.
async fn tell_outlook(player: &Player<'_>, burned: &[CardId]) -> Result<()> {
    let ledger = Ledger::named(player, burned).await?;
    let own = |&id: &CardId| match ledger.card(id)? {
        record if record.owner == player.own_address() => Ok(record.entrant(id)),
        _ => Err(refused(Error::NotOwner(id))),
    };
    match forge::outlook(&burned.iter().map(own).collect::<Result<Vec<_>>>()?) {
        Ok(outlook) => player.app.out.note(outlook),
        Err(fault) if burned.len() == 2 => fail!("cannot_fuse", "{fault}"),
        Err(fault) => fail!("cannot_evolve", "{fault}"),
    }
    Ok(())
}
