//! `tournament` and `claim`.

use super::results::{self, Wait};
use crate::{
    app::App,
    arguments::examples,
    failure::{self, fail},
    input,
    ledger::Ledger,
    online::Online,
    output::plural,
    player::Player,
    render,
};
use anyhow::Result;
use chimera_client::messages;
use chimera_play::{Action, json::Money};
use chimera_rules::{Set, protocol::CardId};
use clap::{Args, Subcommand};
use futures::future::join_all;
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples!["tournament", "tournament sponsor 5", "tournament draw"])]
pub struct Tournament {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show the pot, the entrants and the time of the next draw (the default)
    #[command(after_help = examples!["tournament show"])]
    Show,
    /// Add to the pot
    #[command(after_help = examples!["tournament sponsor 5"])]
    Sponsor {
        /// In tokens, such as 2.5
        #[arg(allow_negative_numbers = true)]
        amount: String,
    },
    /// Request the draw once its time has come. The pot pays for it
    #[command(after_help = examples!["tournament draw"])]
    Draw(Wait),
}

impl Tournament {
    pub async fn run(self, app: &App) -> Result<()> {
        match self.command.unwrap_or(Command::Show) {
            Command::Show => show(&Online::connect(app).await?).await,
            Command::Sponsor { amount } => {
                let player = Player::connect(app).await?;
                let amount = player.amount(&amount)?;
                let paid = player.act(Action::Sponsor { amount: Money(amount) }).await?;
                let json = json!({ "amount": amount.to_string() });
                player.report(paid, json, || format!("Added {} to the pot.", player.money(amount)))
            }
            Command::Draw(wait) => {
                let player = Player::connect(app).await?;
                let paid = player.act(Action::RequestDraw).await?;
                results::follow(&player, paid, wait).await
            }
        }
    }
}

async fn show(online: &Online<'_>) -> Result<()> {
    let status = online.game.read_best(messages::status()).await?;
    let now = online.game.chain().time().await?;
    let (number, entrants) = (status.tournaments + 1, status.supply[Set::Gabimon as usize]);
    let last_draw = (status.last_draw > 0).then_some(status.last_draw);
    let json = json!({
        "tournament": number,
        "pot": status.pot.to_string(),
        "entrants": entrants,
        "next_draw_at": status.next_draw_at,
        "last_draw": last_draw,
    });
    online.app.out.result(json, || {
        let when = if status.next_draw_at > now {
            render::relative(status.next_draw_at, now)
        } else {
            "now".into()
        };
        let (entrants, pot) = (plural(entrants, "entrant"), online.money(status.pot));
        format!("Tournament {number} has {entrants} and a pot of {pot}. It can be drawn {when}.")
    });
    if let Some(request) = last_draw {
        online.app.out.hint(format!(
            "See the last one with: {}",
            online.app.command(format!("request {request}"))
        ));
    }
    Ok(())
}

#[derive(Args)]
#[command(after_help = examples!["claim", "claim 12"])]
pub struct Claim {
    /// The cards' ids [default: all yours that have a prize]
    #[arg(value_name = "CARD", value_parser = input::id)]
    cards: Vec<CardId>,
}

impl Claim {
    pub async fn run(mut self, app: &App) -> Result<()> {
        let player = Player::connect(app).await?;
        if self.cards.is_empty() {
            let own = Ledger::of(&player, player.own_address()).await?;
            self.cards.extend(own.prizes(&player, own.records().map(|(id, _)| id)).await?.keys());
        }
        if self.cards.is_empty() {
            fail!(
                "no_prize",
                "None of your cards has a prize. See `{}`.",
                app.command("tournament")
            );
        }
        self.cards.sort();
        self.cards.dedup();
        // Side by side, so that they share one wait for finality.
        let claims = join_all(self.cards.iter().map(|&id| player.act(Action::Claim { id }))).await;
        let mut failed = None;
        for (id, paid) in self.cards.into_iter().zip(claims) {
            let paid = match paid {
                Ok(paid) => paid,
                Err(error) => {
                    if let Some((id, earlier)) = failed.replace((id, error)) {
                        app.out.warn(format!("Card #{id}: {}", failure::message(&earlier)));
                    }
                    continue;
                }
            };
            let amount = messages::claim(id).outcome(&paid.receipt.events).unwrap_or(0);
            player.report(paid, json!({ "id": id, "amount": amount.to_string() }), || {
                format!("Card #{id}'s prize of {} is in your credit.", player.money(amount))
            })?;
        }
        if let Some((id, error)) = failed {
            return Err(error.context(format!("Can't claim the prize of card #{id}")));
        }
        app.out.hint(format!("Collect it with: {}", app.own_command("withdraw")));
        Ok(())
    }
}
