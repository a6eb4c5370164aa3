//! Questions that take the game's history, which only the deployment's API has. Nothing that it
//! says here is checked against the contract, or paid for.

mod catalogue;
mod history;
mod market;
mod players;
mod question;

use crate::{app::App, online::Online};
use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Survey {
    /// Show floors, last prices and volumes, by trait
    Market(market::Market),
    /// List what cards have sold for
    Sales(market::Sales),
    /// Estimate what a collection is worth
    Worth(market::Worth),
    /// List every Natomon or Gabimon, minted or not
    Catalogue(catalogue::Catalogue),
    /// Show which classes, or other traits, win
    WinRates(catalogue::WinRates),
    /// Rank accounts by fame, a ladder's season, rating or the cards that they hold
    Leaderboard(players::Leaderboard),
    /// Show your record against another account
    Versus(players::Versus),
    /// List what has happened in the game, to a card or to an account
    History(history::History),
}

impl Survey {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = &Online::connect(app).await?;
        match self {
            Self::Market(command) => command.run(online).await,
            Self::Sales(command) => command.run(online).await,
            Self::Worth(command) => command.run(online).await,
            Self::Catalogue(command) => command.run(online).await,
            Self::WinRates(command) => command.run(online).await,
            Self::Leaderboard(command) => command.run(online).await,
            Self::Versus(command) => command.run(online).await,
            Self::History(command) => command.run(online).await,
        }
    }
}
