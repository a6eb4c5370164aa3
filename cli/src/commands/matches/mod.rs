mod clock;
pub mod controls;
pub mod house;
mod live;

use super::contest::{
    self, Number,
    entry::{self, Acceptance, Format, Offer},
    list::List,
    view,
};
use crate::{
    app::App,
    failure,
    help::examples,
    input,
    online::Online,
    player::{Included, Player},
};
use anyhow::Result;
use chimera_client::Error;
use chimera_play::Action;
use chimera_rules::protocol::{DEFAULT_WINDOW, Kind::Match, check_window};
use clap::{Args, Subcommand};
use live::PlayFlags;
use serde_json::Value;
use std::pin::pin;

#[derive(Subcommand)]
#[command(after_help = examples![
    "match open auto --stake 2 --as alice",
    "match accept 1 auto --as bob",
    "match play 1 --bot --as bob",
])]
pub enum MatchCommand {
    /// Offer a match of Natomon, and in a terminal play it
    #[command(after_help = examples![
        "match open 12+7,9",
        "match open auto --stake 2.5 --opponent bob --might-cap 900 --window 10m --expires 2h",
    ])]
    Open {
        #[command(flatten)]
        offer: Offer,
        /// The time to move when hurried: from 2m to 7d [default: 5m]
        #[arg(long, value_name = "TIME", value_parser = input::seconds)]
        window: Option<u32>,
        #[command(flatten)]
        then: Then,
    },
    /// Accept a match, and in a terminal play it
    #[command(after_help = examples!["match accept 1 12+7,9", "match accept 1 auto --bot"])]
    Accept {
        #[command(flatten)]
        acceptance: Acceptance,
        #[command(flatten)]
        then: Then,
    },
    /// Play a match from wherever it stands, until its result is final
    #[command(after_help = examples!["match play 1", "match play 1 --bot --no-relay --json"])]
    Play {
        #[command(flatten)]
        number: Number,
        #[command(flatten)]
        flags: PlayFlags,
    },
    /// Watch a match as it is played
    #[command(after_help = examples!["match watch 1"])]
    Watch(Number),
    /// Show a match, blow by blow if it has been settled
    #[command(after_help = examples!["match show 1"])]
    Show(Number),
    /// List matches, newest first
    #[command(
        after_help = examples!["match list --status open", "match list --mine"],
        mut_arg("status", |status| status.value_parser(input::status(Match))),
    )]
    List(List),
    /// Take back a match that nobody has accepted. It can still be accepted for 60 s
    #[command(after_help = examples!["match cancel 1"])]
    Cancel(Number),
    /// Start a clock against whoever must move next. It needs no seat
    #[command(after_help = examples!["match hurry 1"])]
    Hurry(Number),
    /// End an expired offer. Once a clock has run out, start the last call, and after that end the match
    #[command(after_help = examples!["match close 1"])]
    Close(Number),
    /// Keep accepting matches that have no stake, and let the bot play them
    #[command(after_help = examples!["match house --as house"])]
    House,
}

/// What `open` and `accept` go on to.
#[derive(Args)]
pub struct Then {
    /// Go straight on to play, even with no terminal
    #[arg(long)]
    play: bool,
    #[command(flatten)]
    flags: PlayFlags,
}

impl MatchCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        match self {
            Self::Open { offer, window, then } => {
                let (player, window) =
                    (Player::connect(app).await?, window.unwrap_or(DEFAULT_WINDOW));
                check_window(window).map_err(Error::from)?;
                let included = offer.send(&player, Format::Match { window }).await?;
                then.run(&player, included, Value::Null).await
            }
            Self::Accept { acceptance, then } => {
                let player = Player::connect(app).await?;
                let (included, odds) = acceptance.send(&player, Match).await?;
                then.run(&player, included, odds).await
            }
            Self::Play { number, flags } => {
                live::play(&Player::connect(app).await?, number.of(Match).number, flags).await
            }
            Self::Watch(number) => {
                live::watch(&Online::connect(app).await?, number.of(Match).number).await
            }
            Self::Show(number) => view::show(&Online::connect(app).await?, number.of(Match)).await,
            Self::List(list) => list.run(&Online::connect(app).await?, Match, None).await,
            Self::Cancel(number) => contest::step(app, number.of(Match), Action::cancel).await,
            Self::Hurry(number) => {
                clock::hurry(&Player::connect(app).await?, number.of(Match)).await
            }
            Self::Close(number) => {
                clock::close(&Player::connect(app).await?, number.of(Match)).await
            }
            Self::House => house::run(app).await,
        }
    }
}

impl Then {
    /// Plays from the block that has the transaction, while that goes on to finality.
    async fn run(self, player: &Player<'_>, included: Included, more: Value) -> Result<()> {
        let (out, (id, confirming)) =
            (player.app.out, entry::announce(player, included, &more).await?);
        if !(self.play || self.flags.bot || out.is_interactive()) {
            let play = player.app.own_command(format!("match play {}", confirming.await?.number));
            out.hint(format!("Play it with: {play}"));
            return Ok(());
        }
        let mut confirming = pin!(confirming);
        let mut playing = Box::pin(live::play(player, id.number, self.flags));
        let final_id = tokio::select! {
            biased;
            final_id = &mut confirming => match final_id {
                Ok(final_id) if final_id == id => return playing.await,
                Ok(final_id) => final_id,
                Err(error) if error.downcast_ref().is_some_and(Error::is_certain_failure) => {
                    return Err(error);
                }
                // A match's clock does not wait for finality, so a stall must not stop the play.
                Err(error) => {
                    out.warn(format!("{} Playing on.", failure::message(&error)));
                    return playing.await;
                }
            },
            played = &mut playing => match played {
                Err(error) if failure::code(&error) == "interrupted" => return Err(error),
                // A failure to play may only mean that the block was dropped for a while.
                played => match confirming.await? {
                    final_id if final_id == id && played.is_ok() => return played,
                    final_id => final_id,
                },
            },
        };
        drop(playing);
        live::play(player, final_id.number, self.flags).await
    }
}
