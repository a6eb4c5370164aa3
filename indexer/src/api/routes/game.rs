//! Players, the queue, and the game as a whole.

use crate::{
    api::{
        Api,
        exchange::{Answer, Input, json},
    },
    query::{
        Page, Paging, Period, Snapshot,
        accounts::Account,
        game::Game,
        holders::{Holder, HolderOrder},
        inbox::{Inbox, Unread},
        leaderboard::{Board, Friends, Standings},
        names::{NamedAccount, Whose},
        requests::{Request, RequestFilter},
        stats::Stats,
    },
};
use axum::extract::State;
use chimera_client::DeploymentFile as File;
use chimera_play::forge::Craft;
use chimera_rules::protocol::TOKEN;
use serde::Serialize;
use std::sync::Arc;
use utoipa::ToSchema;

/// Accounts, by the cards that they hold or by fame.
#[utoipa::path(get, path = "/v1/accounts", tag = "Players", params(HolderOrder, Friends, Paging),
    responses((status = OK, body = Page<Holder>)))]
pub async fn accounts(input: Input<(HolderOrder, Friends, Paging)>, mut db: Snapshot) -> Answer {
    json(db.holders(&input.query).await?, &db)
}

/// What an account's Elementals can be fused or evolved into, and at what odds.
#[utoipa::path(get, path = "/v1/accounts/{address}/forge", tag = "Players",
    params(("address" = String, Path)), responses((status = OK, body = Page<Craft>)))]
pub async fn forge(input: Input, mut db: Snapshot) -> Answer {
    json(Page::whole(db.crafts(input.path("address")?).await?), &db)
}

/// What an account has.
#[utoipa::path(get, path = "/v1/accounts/{address}", tag = "Players",
    params(("address" = String, Path, description = "Hex in any case, or SS58 with any prefix.")),
    responses((status = OK, body = Account)))]
pub async fn account(input: Input, mut db: Snapshot) -> Answer {
    json(db.account(input.path("address")?).await?, &db)
}

/// What waits for an account, and its results, defences, sales and prizes.
#[utoipa::path(get, path = "/v1/accounts/{address}/inbox", tag = "Players",
    params(("address" = String, Path), Unread, Period, Paging),
    responses((status = OK, body = Inbox)))]
pub async fn inbox(input: Input<(Unread, Period, Paging)>, mut db: Snapshot) -> Answer {
    json(db.inbox(input.path("address")?, &input.query).await?, &db)
}

/// The names of some accounts. Those that have none are left out.
#[utoipa::path(get, path = "/v1/names", tag = "Players", params(Whose),
    responses((status = OK, body = Page<NamedAccount>)))]
pub async fn names(input: Input<Whose>, mut db: Snapshot) -> Answer {
    json(db.names(&input.query).await?, &db)
}

/// Accounts by fame, or by their Elo in duels, in matches or in a ladder's season.
#[utoipa::path(get, path = "/v1/leaderboard", tag = "Players", params(Board, Friends, Paging),
    responses((status = OK, body = Standings)))]
pub async fn leaderboard(input: Input<(Board, Friends, Paging)>, mut db: Snapshot) -> Answer {
    json(db.leaderboard(&input.query).await?, &db)
}

/// The queue's requests, newest first.
#[utoipa::path(get, path = "/v1/requests", tag = "Game", params(RequestFilter, Period, Paging),
    responses((status = OK, body = Page<Request>)))]
pub async fn requests(input: Input<(RequestFilter, Period, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, period, paging) = &input.query;
    json(db.requests(filter, *period, paging).await?, &db)
}

/// One request, and the cards that it made.
#[utoipa::path(get, path = "/v1/requests/{id}", tag = "Game", params(("id" = u32, Path)),
    responses((status = OK, body = Request)))]
pub async fn request(input: Input, mut db: Snapshot) -> Answer {
    json(db.request(input.path("id")?).await?, &db)
}

/// Totals, the pot, and each trait's minted frequency beside its expected one.
#[utoipa::path(get, path = "/v1/stats", tag = "Game", responses((status = OK, body = Stats)))]
pub async fn stats(_: Input, mut db: Snapshot) -> Answer {
    json(db.stats().await?, &db)
}

#[derive(Serialize, ToSchema)]
struct Deployment<'a> {
    #[serde(flatten)]
    file: File,
    token: Token<'a>,
    #[serde(flatten)]
    game: Game,
}

#[derive(Serialize, ToSchema)]
struct Token<'a> {
    symbol: &'a str,
    /// Those of amounts, whatever the chain's own are.
    decimals: u32,
}

/// What `chimera join` needs, with the settings and exact costs.
#[utoipa::path(get, path = "/v1/deployment", tag = "Game", responses((status = OK, body = Deployment)))]
pub async fn deployment(_: Input, api: State<Arc<Api>>, mut db: Snapshot) -> Answer {
    let token = Token { symbol: &api.deployment.symbol, decimals: TOKEN.ilog10() };
    json(Deployment { file: api.deployment.clone().into(), token, game: db.game().await? }, &db)
}
