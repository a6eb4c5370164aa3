//! `account fund`, and the advice on where tokens come from.

use crate::{
    app::App,
    failure::{self, Failure, fail, failure},
    identity::{Identity, addresses},
    online::Online,
    output::merged,
    recipient,
    stages::about,
};
use anyhow::Result;
use chimera_client::{AccountId, Api, Chain, Drip, Error, FAUCET, Signer};
use chimera_rules::protocol::{Amount, TOKEN};
use clap::Args;
use serde_json::json;

/// Gives on the development chain, where its transactions clash with no player's, keeper's or bot's.
pub const DEV_GIVER: &str = "dave";
pub const DEV_DRIP: Amount = 1000 * TOKEN;
const DEV_NODE: &str = "ws://127.0.0.1:9944";

#[derive(Args)]
pub struct Fund {
    /// An address in either form, or one of your accounts' names [default: yours]
    address: Option<String>,
}

impl Fund {
    pub async fn run(self, app: &App) -> Result<()> {
        let chain = &connect(app).await?;
        let account = match &self.address {
            Some(text) => recipient::payee(app, chain, text).await?,
            None => Identity::require(app)?.account(),
        };
        let amount = match site_with_faucet(app, chain, account).await? {
            Some(site) => ask_faucet(app, chain, &site, account).await?,
            None if chain.is_development() => {
                chain.transfer(&Signer::dev(DEV_GIVER)?, account, DEV_DRIP).await?;
                DEV_DRIP
            }
            None => fail!(
                "not_development",
                "The game has no faucet for that account. Use the public one at {FAUCET}."
            ),
        };
        let json = merged(addresses(account), json!({ "amount": amount.to_string() }));
        let ss58 = account.to_ss58(chain.ss58_prefix());
        app.out.result(json, || format!("Sent {} to {ss58}.", chain.token().format(amount)));
        Ok(())
    }
}

/// Funding needs a chain, but no game on it.
async fn connect(app: &App) -> Result<Chain> {
    let connected = match (&app.options.nodes[..], app.folder()?.deployment()?) {
        (nodes @ [_, ..], _) => return Ok(Chain::connect_any(nodes.into(), None).await?),
        ([], Some(game)) => return Ok(Online::to(app, game).await?.game.chain().clone()),
        ([], None) => Chain::connect(DEV_NODE).await,
    };
    connected.map_err(|error| match error {
        Error::Connection { .. } => failure!(
            "no_deployment",
            "This folder has no game, and no node answers at {DEV_NODE}. Name one with --node, or \
             start one with `{}`.",
            app.command("dev")
        ),
        error => error.into(),
    })
}

/// The site of the folder's game, if it has a faucet that could fund `account` on this chain.
async fn site_with_faucet(app: &App, chain: &Chain, account: AccountId) -> Result<Option<Api>> {
    // All development chains share a genesis, so one that --node names may not be the game's.
    let is_doubtful = chain.is_development() && !app.options.nodes.is_empty();
    let game = if is_doubtful { None } else { app.folder()?.deployment()? };
    let game = game.filter(|game| game.genesis_hash == chain.genesis_hash());
    let Some(site) = game.and_then(|game| game.api()) else { return Ok(None) };
    match site.faucet_account().await {
        // A faucet can't refill itself.
        Ok(faucet) => Ok(faucet.filter(|&faucet| faucet != account).map(|_| site)),
        Err(_) if chain.is_development() => Ok(None),
        Err(error) => Err(with_other_source(chain, error.into())),
    }
}

/// Asks for a drip, waits until it is final, and gives its amount.
async fn ask_faucet(app: &App, chain: &Chain, site: &Api, account: AccountId) -> Result<Amount> {
    let asked_at = chain.finalized_head().await?.number;
    let (amount, transaction) = match site.drip(account).await? {
        Drip::Sent { amount, transaction } => (amount.0, transaction),
        Drip::Refused { error } => {
            let refusal = Failure { code: error.code, message: error.message };
            return Err(with_other_source(chain, refusal.into()));
        }
    };
    let pace = chain.pace().await?;
    let wait = about(pace.inclusion + pace.finality);
    let _waiting =
        app.out.waiting(format!("The game's faucet has paid. Waiting for finality{wait}"));
    if !chain.sees_finalized(transaction, asked_at).await? {
        let show = app.own_command("account show");
        fail!("unconfirmed", "The faucet's tokens have not arrived yet. Look again with `{show}`.");
    }
    Ok(amount)
}

fn with_other_source(chain: &Chain, error: anyhow::Error) -> anyhow::Error {
    let advice = match chain.is_development() {
        true => "A development account, such as alice, can also `send` tokens.".into(),
        false => format!("There is also the public faucet at {FAUCET}."),
    };
    let message = failure::message(&error);
    error.context(format!("{message} {advice}"))
}

/// Whether `account fund` gives tokens in this game.
pub async fn is_offered(online: &Online<'_>) -> bool {
    let has_faucet = async { online.deployment.api()?.faucet_account().await.ok()? };
    online.game.chain().is_development() || has_faucet.await.is_some()
}
