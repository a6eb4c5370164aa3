//! What `duel` and `match` share: opening, accepting, ending, finding and showing a contest.

pub mod entry;
pub mod list;
pub mod search;
pub mod view;
pub mod waiting;

use crate::{app::App, input, player::Player};
use anyhow::Result;
use chimera_play::Action;
use chimera_rules::protocol::{ContestId, Kind};
use clap::Args;

#[derive(Args, Clone, Copy)]
pub struct Number {
    /// The id that `open` printed
    #[arg(value_parser = input::id)]
    id: u32,
}

impl Number {
    pub fn of(self, kind: Kind) -> ContestId {
        kind.id(self.id)
    }
}

/// Sends the `action` of a contest, and says where that leaves the contest.
pub async fn step(app: &App, id: ContestId, action: fn(ContestId) -> Action) -> Result<()> {
    let player = Player::connect(app).await?;
    view::report(&player, player.send(action(id)).await?).await
}
