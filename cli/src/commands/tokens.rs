//! `send`: the chain's own tokens, from one account to another.

use crate::{app::App, failure::fail, help::examples, player::Player, recipient};
use anyhow::Result;
use chimera_play::amount;
use clap::Args;
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples![
    "send 5 bob --as alice",
    "send 2.5 5FHneW46xGXgs5mUiveU4sbTyGBzmstUspZC92UhjJM694ty",
])]
pub struct SendTokens {
    /// How many tokens, such as 5 or 2.5
    amount: String,
    /// An address in either form, or one of your accounts' names
    to: String,
}

impl SendTokens {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = Player::connect(app).await?;
        let (chain, amount) = (player.game.chain(), player.amount(&self.amount)?);
        if amount == 0 {
            fail!("bad_amount", "Send more than 0.");
        }
        let to = recipient::payee(app, chain, &self.to).await?;
        if to.address() == player.game.address() {
            fail!("bad_recipient", "That is the game's contract, which could never pay it back.");
        }
        if to == player.signer.account() {
            fail!("bad_recipient", "That is your own account.");
        }
        let intent = format!("send {} {to}", amount::format(amount));
        let preparing = async {
            let dry_run = chain.prepare_transfer(player.signer.account(), to, amount).await;
            player.approve(&intent, dry_run).await
        };
        let paid = player.send_prepared(&intent, preparing).await?;
        let ss58 = to.to_ss58(chain.ss58_prefix());
        let json = json!({ "amount": amount.to_string(), "to": to.address(), "ss58": ss58 });
        player.report(paid, json, || {
            format!("Sent {} to {}.", player.money(amount), player.name(to.address()))
        })
    }
}
