//! The ladders and their seasons.

use crate::{
    api::exchange::{Answer, Input, json},
    query::{
        Page, Paging, Period, Snapshot,
        ladders::{FightFilter, RatedFight, RatedFightInFull, Seats},
        seasons::{Place, WhichLadder},
    },
};

/// A ladder's seats, and the running season.
///
/// The default `set` is `natomon`.
#[utoipa::path(get, path = "/v1/ladder", tag = "Fights", params(WhichLadder),
    responses((status = OK, body = Seats)))]
pub async fn ladder(input: Input<WhichLadder>, mut db: Snapshot) -> Answer {
    json(db.seats(&input.query).await?, &db)
}

/// The ladders' fights, newest first.
///
/// `since` and `until` go by the time of entry.
#[utoipa::path(get, path = "/v1/ladder/fights", tag = "Fights",
    params(WhichLadder, FightFilter, Period, Paging),
    responses((status = OK, body = Page<RatedFight>)))]
pub async fn ladder_fights(
    input: Input<((WhichLadder, FightFilter), Period, Paging)>,
    mut db: Snapshot,
) -> Answer {
    let (filter, period, paging) = &input.query;
    json(db.ladder_fights(filter, *period, paging).await?, &db)
}

/// One fight on a ladder, with its cards and its replay.
#[utoipa::path(get, path = "/v1/ladder/fights/{id}", tag = "Fights", params(("id" = u32, Path)),
    responses((status = OK, body = RatedFightInFull)))]
pub async fn ladder_fight(input: Input, mut db: Snapshot) -> Answer {
    json(db.ladder_fight(input.path("id")?).await?, &db)
}

/// An account's place in each season in which it fought, newest first.
#[utoipa::path(get, path = "/v1/accounts/{address}/seasons", tag = "Players",
    params(("address" = String, Path), WhichLadder, Paging),
    responses((status = OK, body = Page<Place>)))]
pub async fn seasons(input: Input<(WhichLadder, Paging)>, mut db: Snapshot) -> Answer {
    let (which, paging) = &input.query;
    json(db.places(input.path("address")?, which, paging).await?, &db)
}
