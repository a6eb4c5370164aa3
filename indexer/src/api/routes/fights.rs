//! Duels, matches and challenges.

use crate::{
    api::exchange::{Answer, Input, json},
    query::{
        Page, Paging, Snapshot,
        challenges::{Challenge, ChallengeFilter, ChallengeInFull},
        duels::{Duel, DuelFilter, DuelInFull},
        matches::{Match, MatchFilter, MatchInFull},
    },
};

/// Duels, newest first.
#[utoipa::path(get, path = "/v1/duels", tag = "Fights", params(DuelFilter, Paging),
    responses((status = OK, body = Page<Duel>)))]
pub async fn duels(input: Input<(DuelFilter, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, paging) = &input.query;
    json(db.duels(filter, paging).await?, &db)
}

/// One duel, with its cards and its replay.
#[utoipa::path(get, path = "/v1/duels/{id}", tag = "Fights", params(("id" = u32, Path)),
    responses((status = OK, body = DuelInFull)))]
pub async fn duel(input: Input, mut db: Snapshot) -> Answer {
    json(db.duel(input.path("id")?).await?, &db)
}

/// Matches, newest first.
#[utoipa::path(get, path = "/v1/matches", tag = "Fights", params(MatchFilter, Paging),
    responses((status = OK, body = Page<Match>)))]
pub async fn matches(input: Input<(MatchFilter, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, paging) = &input.query;
    json(db.matches(filter, paging).await?, &db)
}

/// One match, with its cards, its moves and its replay.
#[utoipa::path(get, path = "/v1/matches/{id}", tag = "Fights", params(("id" = u32, Path)),
    responses((status = OK, body = MatchInFull)))]
pub async fn one_match(input: Input, mut db: Snapshot) -> Answer {
    json(db.one_match(input.path("id")?).await?, &db)
}

/// Battle Center challenges, newest first.
#[utoipa::path(get, path = "/v1/challenges", tag = "Fights", params(ChallengeFilter, Paging),
    responses((status = OK, body = Page<Challenge>)))]
pub async fn challenges(input: Input<(ChallengeFilter, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, paging) = &input.query;
    json(db.challenges(filter, paging).await?, &db)
}

/// One challenge, with its cards and its replay.
#[utoipa::path(get, path = "/v1/challenges/{id}", tag = "Fights", params(("id" = u32, Path)),
    responses((status = OK, body = ChallengeInFull)))]
pub async fn challenge(input: Input, mut db: Snapshot) -> Answer {
    json(db.challenge(input.path("id")?).await?, &db)
}
