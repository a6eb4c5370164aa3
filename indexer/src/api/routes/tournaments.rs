//! Tournaments and their brackets.

use crate::{
    api::{
        Api,
        exchange::{Answer, Input, json},
    },
    query::{
        Page, Paging, Period, Snapshot,
        bracket::{Bout, Run},
        tournaments::Tournament,
    },
};
use axum::extract::State;
use std::sync::Arc;

/// Tournaments, newest first.
#[utoipa::path(get, path = "/v1/tournaments", tag = "Tournaments", params(Period, Paging),
    responses((status = OK, body = Page<Tournament>)))]
pub async fn tournaments(input: Input<(Period, Paging)>, mut db: Snapshot) -> Answer {
    let (period, paging) = &input.query;
    json(db.tournaments(*period, paging).await?, &db)
}

/// One tournament, with its prizes.
#[utoipa::path(get, path = "/v1/tournaments/{id}", tag = "Tournaments", params(("id" = u32, Path)),
    responses((status = OK, body = Tournament)))]
pub async fn tournament(input: Input, mut db: Snapshot) -> Answer {
    json(db.tournament(input.path("id")?).await?, &db)
}

/// The bouts of one round.
#[utoipa::path(get, path = "/v1/tournaments/{id}/rounds/{round}", tag = "Tournaments",
    params(("id" = u32, Path), ("round" = u32, Path, description = "From 1."), Paging),
    responses((status = OK, body = Page<Bout>)))]
pub async fn tournament_round(
    input: Input<Paging>,
    api: State<Arc<Api>>,
    mut db: Snapshot,
) -> Answer {
    let (id, round) = (input.path("id")?, input.path("round")?);
    json(api.brackets.get(&mut db, id).await?.round(round, &input.query)?, &db)
}

/// One card's path through the bracket.
#[utoipa::path(get, path = "/v1/tournaments/{id}/cards/{card}", tag = "Tournaments",
    params(("id" = u32, Path), ("card" = u32, Path, description = "The card's id.")),
    responses((status = OK, body = Run)))]
pub async fn tournament_run(input: Input, api: State<Arc<Api>>, mut db: Snapshot) -> Answer {
    let (id, card) = (input.path("id")?, input.path("card")?);
    json(api.brackets.get(&mut db, id).await?.run_of(card)?, &db)
}
