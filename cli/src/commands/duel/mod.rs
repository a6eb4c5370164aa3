mod accept;
mod list;
mod open;
mod reveal;
pub mod view;

use super::results::Wait;
use crate::{
    app::App,
    failure::{fail, failure, refused},
    help::examples,
    input,
    online::Online,
    player::Player,
};
use anyhow::Result;
use chimera_client::{folder::secrets, messages};
use chimera_play::{Action, Secret};
use chimera_rules::protocol::{self, DuelId};
use clap::{Args, Subcommand};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Subcommand)]
#[command(after_help = examples![
    "duel open natomon 1+3,2 --stake 2 --as alice",
    "duel accept 1 6,7 --as bob",
    "duel reveal 1 --as alice",
])]
pub enum DuelCommand {
    /// Offer a duel. Your deck stays secret until you reveal it
    Open(open::Open),
    /// Accept a duel, showing your deck and matching its stake
    Accept(accept::Accept),
    /// Reveal your deck once the duel is accepted, and watch the fight
    #[command(after_help = examples!["duel reveal 1"])]
    Reveal {
        #[command(flatten)]
        duel: Id,
        #[command(flatten)]
        wait: Wait,
    },
    /// Keep revealing your duels as they are accepted
    #[command(after_help = examples!["duel watch"])]
    Watch {
        /// Stop once none of your duels is waiting
        #[arg(long)]
        until_done: bool,
        /// Also reveal other accounts' duels whose secrets are in this folder
        #[arg(long)]
        all: bool,
    },
    /// Take back a duel that nobody has accepted. It can still be accepted for 60 s
    #[command(after_help = examples!["duel cancel 1"])]
    Cancel(Id),
    /// End a duel whose deadline has passed, and release its money
    #[command(after_help = examples!["duel close 1"])]
    Close(Id),
    /// Show a duel, blow by blow if it has been fought
    #[command(after_help = examples!["duel show 1"])]
    Show(Id),
    /// List duels, newest first
    List(list::List),
    /// Take in a secret that the site or another folder saved, to reveal its duel from here
    #[command(after_help = examples!["duel import duel-3.json"])]
    Import {
        /// The secret's file, or - for standard input
        file: PathBuf,
    },
}

#[derive(Args)]
pub struct Id {
    /// The duel's id
    #[arg(value_parser = input::id)]
    id: DuelId,
}

impl DuelCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        match self {
            Self::Open(open) => open.run(&Player::connect(app).await?).await,
            Self::Accept(accept) => accept.run(&Player::connect(app).await?).await,
            Self::Reveal { duel, wait } => {
                reveal::one(&Player::connect(app).await?, duel.id, wait).await
            }
            Self::Watch { until_done, all } => reveal::watch(app, until_done, all).await,
            Self::Cancel(Id { id }) => step(app, id, Action::CancelDuel { duel: id }).await,
            Self::Close(Id { id }) => step(app, id, Action::CloseDuel { duel: id }).await,
            Self::Show(duel) => view::show(&Online::connect(app).await?, duel.id).await,
            Self::List(list) => list.run(&Online::connect(app).await?).await,
            Self::Import { file } => import(app, secrets::read(&file)?).await,
        }
    }
}

async fn step(app: &App, id: DuelId, action: Action) -> Result<()> {
    let player = Player::connect(app).await?;
    view::report(&player, player.send(action).await?, id, Value::Null).await
}

async fn import(app: &App, mut secret: Secret) -> Result<()> {
    // A deck that is only a little too large may be a real duel's, which `reveal` then explains.
    const MOST_CARDS: usize = 32;
    let count = secret.deck.cards().count();
    if count > MOST_CARDS {
        fail!("bad_secret", "That secret names {count} cards, and a deck has at most 4.");
    }
    let online = Online::connect(app).await?;
    let checked = secret.check_game(online.game.address());
    checked.map_err(|error| failure!("wrong_contract", "That secret {error} Use --dir."))?;
    let id = online.game.read_best(messages::duel_of(secret.opener, secret.commitment())).await?;
    if id.is_none() && secret.duel.is_some() {
        return Err(refused(protocol::Error::WrongSecret));
    }
    secret.duel = id;
    let path = secrets::save(&online.folder, &secret)?.display().to_string();
    let deck = secret.deck.to_string();
    let json = json!({ "id": id, "opener": secret.opener, "deck": deck, "secret_file": path });
    app.out.result(json, || match id {
        Some(id) => format!("Saved the secret of duel {id}."),
        None => "Saved the secret, though no duel has been opened with it so far.".into(),
    });
    app.out.hint(format!(
        "Reveal it as soon as it is accepted with: {}",
        app.own_command("duel watch --all")
    ));
    Ok(())
}
