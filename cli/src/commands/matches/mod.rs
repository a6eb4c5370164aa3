pub mod controls;
pub mod house;
mod list;
mod live;
mod start;
mod view;

use crate::{app::App, help::examples, input, online::Online, player::Player};
use anyhow::Result;
use chimera_play::Action;
use chimera_rules::protocol::MatchId;
use clap::{Args, Subcommand};

#[derive(Subcommand)]
#[command(after_help = examples![
    "match open auto --stake 2 --as alice",
    "match accept 1 auto --as bob",
    "match play 1 --bot --as bob",
])]
pub enum MatchCommand {
    /// Offer a match, and in a terminal play it. Your deck stays secret until it is accepted
    Open(start::Open),
    /// Accept a match, and in a terminal play it
    Accept(start::Accept),
    /// Play a match from wherever it stands, until its result is final
    #[command(after_help = examples!["match play 1", "match play 1 --bot --no-relay --json"])]
    Play {
        #[command(flatten)]
        id: Id,
        #[command(flatten)]
        flags: live::PlayFlags,
    },
    /// Watch a match as it is played
    #[command(after_help = examples!["match watch 1"])]
    Watch(Id),
    /// Show a match, blow by blow if it has been settled
    #[command(after_help = examples!["match show 1"])]
    Show(Id),
    /// List matches, newest first
    List(list::List),
    /// Take back a match that nobody has accepted. It can still be accepted for 60 s
    #[command(after_help = examples!["match cancel 1"])]
    Cancel(Id),
    /// End a match whose deadline has passed, and release its money
    #[command(after_help = examples!["match close 1"])]
    Close(Id),
    /// Keep accepting matches that have no stake, and let the bot play them
    #[command(after_help = examples!["match house --as house"])]
    House,
}

#[derive(Args)]
pub struct Id {
    /// The match's id
    #[arg(value_parser = input::id)]
    id: MatchId,
}

impl MatchCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        match self {
            Self::Open(open) => open.run(&Player::connect(app).await?).await,
            Self::Accept(accept) => accept.run(&Player::connect(app).await?).await,
            Self::Play { id: Id { id }, flags } => {
                live::play(&Player::connect(app).await?, id, flags).await
            }
            Self::Watch(Id { id }) => live::watch(&Online::connect(app).await?, id).await,
            Self::Show(Id { id }) => view::show(&Online::connect(app).await?, id).await,
            Self::List(list) => list.run(&Online::connect(app).await?).await,
            Self::Cancel(Id { id }) => step(app, id, Action::CancelMatch { id }).await,
            Self::Close(Id { id }) => step(app, id, Action::CloseMatch { id }).await,
            Self::House => house::run(app).await,
        }
    }
}

async fn step(app: &App, id: MatchId, action: Action) -> Result<()> {
    let player = Player::connect(app).await?;
    view::report(&player, player.send(action).await?, id).await
}
