use crate::{app::App, failure, help::examples, player::Player, recipient};
use anyhow::Result;
use chimera_client::{AccountId, folder::outbox::Paid, messages};
use chimera_play::{Action, address::Recipient};
use clap::Args;
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples![
    "withdraw --as alice",
    "withdraw --to 5FHneW46xGXgs5mUiveU4sbTyGBzmstUspZC92UhjJM694ty",
])]
pub struct Withdraw {
    /// Pay it to this address instead: SS58, an Ethereum wallet's hex, or one of your accounts' names
    #[arg(long, value_name = "ADDRESS")]
    to: Option<String>,
}

impl Withdraw {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = Player::connect(app).await?;
        let to = self.to.map(|text| player.recipient(&text)).transpose()?;
        let paid = match to {
            Some(to) => withdraw_to(&player, to).await?,
            None => player.send(Action::Withdraw).await?,
        };
        let amount = messages::withdraw().outcome(&paid.receipt.events).unwrap_or(0);
        let paid_to = to.map_or(player.own_address(), |to| to.address());
        player.report(paid, json!({ "amount": amount.to_string(), "to": paid_to }), || {
            let place = to.map(|_| format!(" to {}", player.name(paid_to))).unwrap_or_default();
            format!("Withdrew {}{place}.", player.money(amount))
        })
    }
}

/// A hex address that the chain does not know is paid only on the terms that `send` has.
async fn withdraw_to(player: &Player<'_>, to: Recipient) -> Result<Paid> {
    match player.send(Action::WithdrawTo { to, is_ethereum: false }).await {
        Err(error) if failure::code(&error) == "unknown_recipient" => {}
        paid => return paid,
    }
    let payee = recipient::payee(player.app, player.game.chain(), &to.to_string()).await?;
    let is_ethereum = payee == AccountId::of_ethereum(to.address());
    let to = if is_ethereum { to } else { Recipient::Account(payee.0) };
    player.send(Action::WithdrawTo { to, is_ethereum }).await
}
