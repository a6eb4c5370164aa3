//! The faucet's two routes.

use super::{Faucet, FaucetTerms, client};
use crate::{
    Site,
    error::{Answer, Error},
    input::Body,
};
use axum::{
    Json,
    extract::{ConnectInfo, State},
    http::{HeaderMap, StatusCode},
};
use chimera_client::{AccountId, Hash, now};
use chimera_play::json::Money;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;
use utoipa::ToSchema;

impl Site {
    fn faucet(&self) -> Result<&Faucet, Error> {
        let none = || Error::new(StatusCode::NOT_FOUND, "no_faucet", "This site has no faucet.");
        self.faucet.as_ref().ok_or_else(none)
    }
}

/// Each limit counts drips in any 24 hours.
#[derive(Serialize, ToSchema)]
pub struct FaucetState {
    /// The faucet's own, for whoever would refill it.
    account: AccountId,
    /// One drip.
    amount: Money,
    per_account: u32,
    /// For one IPv4 address, or one IPv6 /64.
    per_client: u32,
    per_day: u32,
    left_today: u32,
    /// Whether it can't pay for a drip.
    empty: bool,
}

/// What the site's faucet gives, and whether it can.
#[utoipa::path(get, path = "/play/faucet", responses((status = OK, body = FaucetState)))]
pub async fn faucet_state(State(site): State<Site>) -> Answer<FaucetState> {
    let faucet = site.faucet()?;
    let (account, terms) = (faucet.0.signer.account(), faucet.0.terms);
    let FaucetTerms { amount, per_account, per_client, per_day } = terms;
    let empty = faucet.prepare(account).await?.is_none();
    let mut book = faucet.0.book.lock().await;
    book.forget_old(now());
    let (amount, left_today) = (Money(amount), book.left_today(terms));
    Ok(Json(FaucetState { account, amount, per_account, per_client, per_day, left_today, empty }))
}

#[derive(Deserialize, ToSchema)]
pub struct DripRequest {
    /// In SS58.
    account: AccountId,
}

#[derive(Serialize, ToSchema)]
pub struct DripSent {
    amount: Money,
    transaction: Hash,
}

/// Sends an account test tokens. It answers before they are in a block.
///
/// Asking again while they are on their way sends no more.
#[utoipa::path(post, path = "/play/faucet/drips", request_body = DripRequest,
    responses((status = OK, body = DripSent)))]
pub async fn drip(
    State(site): State<Site>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Body(asked): Body<DripRequest>,
) -> Answer<DripSent> {
    let faucet = site.faucet()?;
    let client = client::identify(peer.ip(), &headers, &faucet.0.proxies);
    let transaction = faucet.give(asked.account, client).await?;
    Ok(Json(DripSent { amount: Money(faucet.0.terms.amount), transaction }))
}
