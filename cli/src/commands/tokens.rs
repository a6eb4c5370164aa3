//! `send` and `account fund`: the chain's own tokens, from one account to another.

use crate::{
    app::App,
    failure::{fail, failure},
    help::examples,
    identity::{Identity, addresses},
    online::Online,
    output::merged,
    player::Player,
    recipient,
};
use anyhow::Result;
use chimera_client::{Chain, Error, FAUCET, Signer};
use chimera_play::amount;
use chimera_rules::protocol::{Amount, TOKEN};
use clap::Args;
use serde_json::json;

/// Gives on the development chain, where its transactions clash with no player's, keeper's or bot's.
pub const DEV_GIVER: &str = "dave";
pub const DEV_DRIP: Amount = 1000 * TOKEN;
const DEV_NODE: &str = "ws://127.0.0.1:9944";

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
            player.approve(&intent, dry_run)
        };
        let paid = player.send_prepared(&intent, preparing).await?;
        let ss58 = to.to_ss58(chain.ss58_prefix());
        let json = json!({ "amount": amount.to_string(), "to": to.address(), "ss58": ss58 });
        player.report(paid, json, || {
            format!("Sent {} to {}.", player.money(amount), player.name(to.address()))
        })
    }
}

#[derive(Args)]
pub struct Fund {
    /// An address in either form, or one of your accounts' names [default: yours]
    address: Option<String>,
}

impl Fund {
    pub async fn run(self, app: &App) -> Result<()> {
        let chain = Self::connect(app).await?;
        if !chain.is_development() {
            fail!(
                "not_development",
                "Only the development chain gives tokens away. Use the faucet at {FAUCET}."
            );
        }
        let account = match &self.address {
            Some(text) => recipient::payee(app, &chain, text).await?,
            None => Identity::require(app)?.account(),
        };
        chain.transfer(&Signer::dev(DEV_GIVER)?, account, DEV_DRIP).await?;
        let json = merged(addresses(account), json!({ "amount": DEV_DRIP.to_string() }));
        app.out.result(json, || format!("Sent {} to {account}.", chain.token().format(DEV_DRIP)));
        Ok(())
    }

    /// Funding needs a chain, but no game on it.
    async fn connect(app: &App) -> Result<Chain> {
        let connected = match (&app.options.nodes[..], app.folder()?.deployment()?) {
            (nodes @ [_, ..], _) => return Ok(Chain::connect_any(nodes.into(), None).await?),
            ([], Some(game)) => {
                return Ok(Online::to(app, game).await?.game.chain().clone());
            }
            ([], None) => Chain::connect(DEV_NODE).await,
        };
        connected.map_err(|error| match error {
            Error::Connection { .. } => failure!(
                "no_deployment",
                "This folder has no game, and no node answers at {DEV_NODE}. Name one with \
                 --node, or start one with `{}`.",
                app.command("dev")
            ),
            error => error.into(),
        })
    }
}
