//! From an action to a signed transaction. Nothing here sends one, so that a page can save the
//! signed bytes first.

use crate::{
    Site,
    error::{Answer, Error},
    input::Body,
    local::IsLocal,
    wallets::WalletChain,
};
use axum::{Json, extract::State};
use chimera_client::{AccountId, Hash, Prepared, Signer, SignerPayload, Transaction};
use chimera_play::{
    Action, Refusal,
    json::{HexBytes, Money, to_hex},
};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
pub struct AccountAction {
    account: AccountId,
    action: Action,
    /// Takes the place of the account's oldest waiting transaction, with this tip in the chain's smallest unit, up to 63.
    replace: Option<u8>,
}

#[derive(Deserialize, ToSchema)]
pub struct DevAction {
    /// A development account's name, such as `alice`.
    account: String,
    action: Action,
    /// Takes the place of the account's oldest waiting transaction, with this tip in the chain's smallest unit, up to 63.
    replace: Option<u8>,
}

/// What a wallet gave for a payload.
#[serde_as]
#[derive(Deserialize, ToSchema)]
pub struct Signed {
    payload: SignerPayload,
    #[serde_as(as = "HexBytes")]
    #[schema(value_type = String)]
    signature: Vec<u8>,
    /// The whole transaction in hex, if the wallet returned one.
    #[serde_as(as = "Option<HexBytes>")]
    #[schema(value_type = Option<String>)]
    signed_transaction: Option<Vec<u8>>,
}

#[derive(Serialize, ToSchema)]
pub struct Quote {
    /// What is paid to the contract.
    value: Money,
    /// The chain's fee at most, with the storage deposit.
    fee: Money,
}

/// What an action would cost, from a dry run.
#[utoipa::path(post, path = "/play/quote", request_body = AccountAction,
    responses((status = OK, body = Quote)))]
pub async fn quote(State(site): State<Site>, Body(asked): Body<AccountAction>) -> Answer<Quote> {
    let cost = site.dry_run(asked.account, asked.action, None).await?.cost;
    Ok(Json(Quote { value: Money(cost.value), fee: Money(cost.fee.saturating_add(cost.deposit)) }))
}

#[derive(Serialize, ToSchema)]
pub struct ToSign {
    payload: SignerPayload,
    chain: WalletChain,
    /// The `method` for a wallet that can't be told of the chain's extensions.
    #[schema(required)]
    padded_method: Option<String>,
    /// The payload as bytes, in hex, for a signer that has a key and no wallet.
    bytes: String,
}

/// What a wallet must sign for an action.
#[utoipa::path(post, path = "/play/prepare", request_body = AccountAction,
    responses((status = OK, body = ToSign)))]
pub async fn prepare(State(site): State<Site>, Body(asked): Body<AccountAction>) -> Answer<ToSign> {
    let game = &site.game;
    let prepared = site.dry_run(asked.account, asked.action, asked.replace).await?;
    let payload = game.wallets().signer_payload(asked.account, &prepared).await?;
    let padded_method = game.wallets().padded_method(&payload).await?.as_deref().map(to_hex);
    let bytes = to_hex(&game.wallets().bytes_to_sign(&payload).await?);
    Ok(Json(ToSign { payload, chain: WalletChain::read(game).await?, padded_method, bytes }))
}

/// Save `transaction` before it is sent.
#[derive(Serialize, ToSchema)]
pub struct ToSave {
    hash: Hash,
    transaction: Transaction,
}

impl From<Transaction> for ToSave {
    fn from(transaction: Transaction) -> Self {
        Self { hash: transaction.hash(), transaction }
    }
}

/// Joins a payload and a wallet's signature. It sends nothing.
#[utoipa::path(post, path = "/play/assemble", request_body = Signed,
    responses((status = OK, body = ToSave)))]
pub async fn assemble(State(site): State<Site>, Body(signed): Body<Signed>) -> Answer<ToSave> {
    Ok(Json(signed.transaction(&site).await.map_err(Error::of_transaction)?.into()))
}

/// Signs an action with a development account. It sends nothing.
#[utoipa::path(post, path = "/play/dev/sign", request_body = DevAction,
    responses((status = OK, body = ToSave)))]
pub async fn sign_as_dev(
    State(site): State<Site>,
    caller: IsLocal,
    Body(asked): Body<DevAction>,
) -> Answer<ToSave> {
    let (signer, prepared) = asked.dry_run(&site, caller).await?;
    Ok(Json(site.game.signed_by(&signer).sign(&prepared).await?.into()))
}

impl Site {
    async fn dry_run(
        &self,
        account: AccountId,
        action: Action,
        replace: Option<u8>,
    ) -> Result<Prepared<Vec<u8>>, Error> {
        let game = &self.game;
        let message = match action {
            Action::MapAccount => return Ok(game.chain().prepare_mapping(account).await?),
            Action::Settle => {
                let next = game.next_settlement(account, &self.relays).await?;
                next.ok_or(Refusal::NothingToSettle)?.into_raw()
            }
            action => {
                let unknown = || Error::bad_request("This server can't send that action.");
                game.message_for(action).await?.ok_or_else(unknown)?
            }
        };
        let prepared = game.prepare_without_clock_check(account, message).await?;
        Ok(match replace {
            Some(tip) => prepared.replacing(tip),
            None => prepared,
        })
    }
}

impl Signed {
    pub async fn transaction(&self, site: &Site) -> chimera_client::Result<Transaction> {
        match &self.signed_transaction {
            Some(whole) => site.game.wallets().adopt(&self.payload, whole).await,
            None => site.game.wallets().assemble(&self.payload, &self.signature).await,
        }
    }
}

impl DevAction {
    pub async fn dry_run(
        self,
        site: &Site,
        caller: IsLocal,
    ) -> Result<(Signer, Prepared<Vec<u8>>), Error> {
        if !site.signs_for(caller) {
            return Err(Error::no_dev_accounts());
        }
        let signer = Signer::dev(&self.account)?;
        let prepared = site.dry_run(signer.account(), self.action, self.replace).await?;
        Ok((signer, prepared))
    }
}
