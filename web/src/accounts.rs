//! What a page needs to know before anyone can sign.

use crate::{DevAccounts, Site, error::Error, local::IsLocal};
use axum::{
    Json,
    extract::{Path, State},
};
use chimera_client::{Signer, messages, parse_address};
use serde_json::{Value, json};

impl Site {
    pub(crate) fn signs_for(&self, IsLocal(is_local): IsLocal) -> bool {
        self.dev_accounts == DevAccounts::Enabled && is_local
    }
}

pub async fn config(State(site): State<Site>, caller: IsLocal) -> Result<Json<Value>, Error> {
    let mut dev_accounts = Vec::new();
    if site.signs_for(caller) {
        for name in Signer::DEV_NAMES {
            let account = Signer::dev(name)?.account();
            let address = account.address().to_string();
            dev_accounts.push(json!({"name": name, "ss58": account, "address": address}));
        }
    }
    Ok(Json(json!({
        "contract": site.game.address().to_string(),
        "genesis_hash": site.game.chain().genesis_hash(),
        "dev_accounts": dev_accounts,
    })))
}

/// It asks no node, so that a player stays signed in through an outage.
pub async fn address(Path(text): Path<String>) -> Result<Json<Value>, Error> {
    Ok(Json(json!({"address": parse_address(&text)?.to_string()})))
}

pub async fn get(State(site): State<Site>, Path(text): Path<String>) -> Result<Json<Value>, Error> {
    let (address, chain) = (parse_address(&text)?, site.game.chain());
    // Both at one block, or a withdrawal could be counted in each.
    let block = chain.best_hash().await?;
    let (balance, account) = tokio::try_join!(
        chain.balance_at(block, address),
        site.game.read_at(block, messages::account(address)),
    )?;
    // An address leads to its account only once that is mapped, and until then it can't withdraw.
    let balance = match text.parse() {
        Ok(unmapped) if balance == 0 => chain.balance(unmapped).await?,
        _ => balance,
    };
    Ok(Json(json!({
        "address": address.to_string(),
        "balance": balance.to_string(),
        "credit": account.credit.to_string(),
    })))
}
