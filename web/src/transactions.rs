//! Quoting, preparing and relaying a player's transactions.

use crate::{
    Site,
    action::Action,
    error::Error,
    input::{Body, Text},
    local::IsLocal,
};
use axum::{Json, extract::State};
use chimera_client::{AccountId, Chain, ContractEvent, Prepared, Receipt, Signer, SignerPayload};
use chimera_rules::protocol::Event;
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
pub struct Intent<A> {
    account: A,
    action: Action,
}

#[derive(Deserialize)]
pub struct Signed {
    payload: SignerPayload,
    signature: Text<Vec<u8>>,
}

type Answer = Result<Json<Value>, Error>;

pub async fn quote(State(site): State<Site>, Body(intent): Body<Intent<AccountId>>) -> Answer {
    let cost = dry_run(&site, intent).await?.cost;
    let fee = cost.fee.saturating_add(cost.deposit);
    Ok(Json(json!({"value": cost.value.to_string(), "fee": fee.to_string()})))
}

pub async fn prepare(State(site): State<Site>, Body(intent): Body<Intent<AccountId>>) -> Answer {
    let account = intent.account;
    let prepared = dry_run(&site, intent).await?;
    let payload = site.game.signer_payload(account, &prepared).await?;
    Ok(Json(json!({"payload": payload, "chain": describe(site.game.chain()).await?})))
}

pub async fn submit(State(site): State<Site>, Body(signed): Body<Signed>) -> Answer {
    Ok(summary(&site.game.submit_signed(&signed.payload, &signed.signature.0).await?))
}

pub async fn send_as_dev(
    State(site): State<Site>,
    caller: IsLocal,
    Body(intent): Body<Intent<String>>,
) -> Answer {
    if !site.signs_for(caller) {
        return Err(Error::no_dev_accounts());
    }
    let signer = Signer::dev(&intent.account)?;
    Ok(summary(&site.game.send(&signer, intent.action.message(&site.game).await?).await?))
}

async fn dry_run(site: &Site, intent: Intent<AccountId>) -> Result<Prepared<Vec<u8>>, Error> {
    Ok(site.game.prepare(intent.account, intent.action.message(&site.game).await?).await?)
}

/// polkadot.js's `MetadataDef`, which teaches a wallet the extensions that it would leave out.
async fn describe(chain: &Chain) -> Result<Value, Error> {
    let (name, version, unknown): (String, Value, _) = tokio::try_join!(
        chain.rpc("system_chain", json!([])),
        chain.rpc("state_getRuntimeVersion", json!([])),
        chain.wallet_extensions(),
    )?;
    // A field that the payload does not have is signed as zero, which is `false` and `None`.
    let one_zero_byte =
        |name: String| (name.clone(), json!({"extrinsic": {name: "u8"}, "payload": {}}));
    let extensions: Map<_, _> = unknown.into_iter().map(one_zero_byte).collect();
    Ok(json!({
        "chain": name,
        "genesisHash": chain.genesis_hash(),
        "icon": "substrate",
        "specVersion": version["specVersion"],
        "ss58Format": chain.ss58_prefix(),
        "tokenDecimals": chain.token().decimals,
        "tokenSymbol": chain.token().symbol,
        "types": {},
        "userExtensions": extensions,
    }))
}

fn summary<R>(receipt: &Receipt<R>) -> Json<Value> {
    let duel = receipt.events.iter().find_map(|event| match event {
        ContractEvent::Game(Event::DuelOpened { duel, .. }) => Some(duel),
        _ => None,
    });
    Json(json!({
        "block": receipt.block.number,
        "transaction": receipt.transaction,
        "request": receipt.request(),
        "duel": duel,
    }))
}
