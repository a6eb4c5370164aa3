//! Duels, matches and challenges.

use crate::{
    api::{
        Api,
        exchange::{Answer, Input, json},
    },
    query::{
        Page, Paging, Period, Snapshot,
        challenges::{Challenge, ChallengeFilter, ChallengeInFull},
        contest_filter::{DuelFilter, MatchFilter},
        contests::{ContestInFull, ContestPage},
        traits::Grouping,
        win_rates::WinRate,
    },
};
use axum::extract::State;
use chimera_rules::protocol::Kind;
use std::sync::Arc;

/// Duels, newest first.
#[utoipa::path(get, path = "/v1/duels", tag = "Fights", params(DuelFilter, Period, Paging),
    responses((status = OK, body = ContestPage)))]
pub async fn duels(input: Input<(DuelFilter, Period, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, period, paging) = &input.query;
    json(db.contests(&filter.0, *period, paging).await?, &db)
}

/// One duel, with its cards and its replay.
#[utoipa::path(get, path = "/v1/duels/{id}", tag = "Fights", params(("id" = u32, Path)),
    responses((status = OK, body = ContestInFull)))]
pub async fn duel(input: Input, api: State<Arc<Api>>, mut db: Snapshot) -> Answer {
    json(db.contest(api.deployment.contract, Kind::Duel.id(input.path("id")?)).await?, &db)
}

/// Matches, newest first.
#[utoipa::path(get, path = "/v1/matches", tag = "Fights", params(MatchFilter, Period, Paging),
    responses((status = OK, body = ContestPage)))]
pub async fn matches(input: Input<(MatchFilter, Period, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, period, paging) = &input.query;
    json(db.contests(&filter.0, *period, paging).await?, &db)
}

/// One match, with its cards, its moves and its replay.
#[utoipa::path(get, path = "/v1/matches/{id}", tag = "Fights", params(("id" = u32, Path)),
    responses((status = OK, body = ContestInFull)))]
pub async fn one_match(input: Input, api: State<Arc<Api>>, mut db: Snapshot) -> Answer {
    json(db.contest(api.deployment.contract, Kind::Match.id(input.path("id")?)).await?, &db)
}

/// Battle Center challenges, newest first.
#[utoipa::path(get, path = "/v1/challenges", tag = "Fights", params(ChallengeFilter, Period, Paging),
    responses((status = OK, body = Page<Challenge>)))]
pub async fn challenges(
    input: Input<(ChallengeFilter, Period, Paging)>,
    mut db: Snapshot,
) -> Answer {
    let (filter, period, paging) = &input.query;
    json(db.challenges(filter, *period, paging).await?, &db)
}

/// One challenge, with its cards and its replay.
#[utoipa::path(get, path = "/v1/challenges/{id}", tag = "Fights", params(("id" = u32, Path)),
    responses((status = OK, body = ChallengeInFull)))]
pub async fn challenge(input: Input, mut db: Snapshot) -> Answer {
    json(db.challenge(input.path("id")?).await?, &db)
}

/// How the cards with each value of a trait have fared, best first.
#[utoipa::path(get, path = "/v1/win-rates", tag = "Fights", params(Grouping),
    responses((status = OK, body = Page<WinRate>)))]
pub async fn win_rates(input: Input<Grouping>, mut db: Snapshot) -> Answer {
    json(Page::whole(db.win_rates(&input.query).await?), &db)
}
