//! What a page needs to know before anyone can sign.

use crate::{DevAccounts, Site, error::Error, local::IsLocal};
use axum::{
    Json,
    extract::{Path, State},
};
use chimera_client::{Signer, parse_address};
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

pub async fn get(State(site): State<Site>, Path(text): Path<String>) -> Result<Json<Value>, Error> {
    let address = parse_address(&text)?;
    let balance = site.game.chain().balance_of(address).await?;
    Ok(Json(json!({"address": address.to_string(), "balance": balance.to_string()})))
}
