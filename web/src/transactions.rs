//! Quoting, preparing and relaying a player's transactions.
//!
//! Signing and sending are separate routes, so that a page can save the signed bytes in between.

use crate::{
    Site,
    action::Action,
    error::Error,
    input::{Body, Text},
    local::IsLocal,
};
use axum::{Json, extract::State};
use chimera_client::{
    AccountId, Chain, Inclusion, Prepared, Progress, Receipt, Signer, SignerPayload, Transaction,
};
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
    signed_transaction: Option<Text<Vec<u8>>>,
}

#[derive(Deserialize)]
pub struct Saved {
    transaction: Transaction,
    /// Whether an earlier request got as far as `sent`.
    #[serde(default)]
    sent: bool,
}

type Answer = Result<Json<Value>, Error>;

pub async fn quote(State(site): State<Site>, Body(intent): Body<Intent<AccountId>>) -> Answer {
    let cost = intent.action.quote(&site, intent.account).await?.cost;
    let fee = cost.fee.saturating_add(cost.deposit);
    Ok(Json(json!({"value": cost.value.to_string(), "fee": fee.to_string()})))
}

pub async fn prepare(State(site): State<Site>, Body(intent): Body<Intent<AccountId>>) -> Answer {
    let (game, chain) = (&site.game, site.game.chain());
    let prepared = intent.action.quote(&site, intent.account).await?;
    let payload = game.signer_payload(intent.account, &prepared).await?;
    let padded = chain.padded_method(&payload).await?;
    let padded = padded.map(|method| format!("0x{}", hex::encode(method)));
    Ok(Json(json!({"payload": payload, "chain": describe(chain).await?, "padded_method": padded})))
}

pub async fn assemble(State(site): State<Site>, Body(signed): Body<Signed>) -> Answer {
    let transaction = signed.transaction(&site).await.map_err(Error::of_transaction)?;
    Ok(to_save(&transaction))
}

pub async fn sign_as_dev(
    State(site): State<Site>,
    caller: IsLocal,
    Body(intent): Body<Intent<String>>,
) -> Answer {
    let (signer, prepared) = quote_as_dev(&site, caller, intent).await?;
    Ok(to_save(&site.game.sign(&signer, &prepared).await?))
}

pub async fn follow(State(site): State<Site>, Body(saved): Body<Saved>) -> Answer {
    let in_block = |stage, Inclusion { block, outcome, .. }| match outcome {
        Ok(receipt) => (stage, Some(block.number), Some(receipt), None),
        Err(error) => (stage, Some(block.number), None, Some(error)),
    };
    let (stage, block, receipt, error) =
        match site.game.relay(&saved.transaction, saved.sent).await? {
            Progress::Sent => ("sent", None, None, None),
            Progress::Included(inclusion) => in_block("included", inclusion),
            Progress::Final(inclusion) => in_block("final", inclusion),
            Progress::Dropped(error) => ("dropped", None, None, Some(error)),
        };
    Ok(Json(json!({
        "hash": saved.transaction.hash(),
        "stage": stage,
        "block": block,
        "request": receipt.as_ref().and_then(Receipt::request),
        "duel": receipt.as_ref().and_then(Receipt::opened_duel),
        "error": error.map(|error| Error::of_transaction(error).json()),
    })))
}

pub async fn submit(State(site): State<Site>, Body(signed): Body<Signed>) -> Answer {
    Ok(summary(&site.game.confirm(&signed.transaction(&site).await?).await?))
}

pub async fn send_as_dev(
    State(site): State<Site>,
    caller: IsLocal,
    Body(intent): Body<Intent<String>>,
) -> Answer {
    let (signer, prepared) = quote_as_dev(&site, caller, intent).await?;
    Ok(summary(&site.game.submit(&signer, prepared).await?))
}

impl Signed {
    async fn transaction(&self, site: &Site) -> chimera_client::Result<Transaction> {
        match &self.signed_transaction {
            Some(whole) => site.game.adopt(&self.payload, &whole.0).await,
            None => site.game.assemble(&self.payload, &self.signature.0).await,
        }
    }
}

async fn quote_as_dev(
    site: &Site,
    caller: IsLocal,
    intent: Intent<String>,
) -> Result<(Signer, Prepared<Vec<u8>>), Error> {
    if !site.signs_for(caller) {
        return Err(Error::no_dev_accounts());
    }
    let signer = Signer::dev(&intent.account)?;
    let prepared = intent.action.quote(site, signer.account()).await?;
    Ok((signer, prepared))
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

fn to_save(transaction: &Transaction) -> Json<Value> {
    Json(json!({"hash": transaction.hash(), "transaction": transaction}))
}

fn summary<R>(receipt: &Receipt<R>) -> Json<Value> {
    Json(json!({
        "block": receipt.block.number,
        "transaction": receipt.transaction,
        "request": receipt.request(),
        "duel": receipt.opened_duel(),
    }))
}
