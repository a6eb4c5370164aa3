//! `withdraw`.

use crate::{app::App, arguments::examples, player::Player};
use anyhow::Result;
use chimera_client::messages;
use chimera_play::Action;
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
        let paid = player.act(to.map_or(Action::Withdraw, |to| Action::WithdrawTo { to })).await?;
        let amount = messages::withdraw().outcome(&paid.receipt.events).unwrap_or(0);
        let paid_to = to.map_or(player.own_address(), |to| to.address());
        player.report(paid, json!({ "amount": amount.to_string(), "to": paid_to }), || {
            let place = to.map(|_| format!(" to {}", player.name(paid_to))).unwrap_or_default();
            format!("Withdrew {}{place}.", player.money(amount))
        })
    }
}
