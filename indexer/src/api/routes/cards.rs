//! Cards as JSON.

use crate::{
    api::exchange::{Answer, Input, json},
    query::{
        Page, Paging, Snapshot,
        cards::{Card, CardFilter},
        events::{Event, EventFilter},
        stats::Rarity,
    },
};

/// Cards, filtered and sorted.
#[utoipa::path(get, path = "/v1/cards", tag = "Cards", params(Paging, CardFilter),
    responses((status = OK, body = Page<Card>)))]
pub async fn cards(input: Input<(CardFilter, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, paging) = &input.query;
    json(db.cards(filter, paging).await?, &db)
}

/// One card, even a burned one.
#[utoipa::path(get, path = "/v1/cards/{id}", tag = "Cards", params(("id" = u32, Path)),
    responses((status = OK, body = Card)))]
pub async fn card(input: Input, mut db: Snapshot) -> Answer {
    json(db.card(input.path("id")?).await?, &db)
}

/// What has happened to a card, newest first.
#[utoipa::path(get, path = "/v1/cards/{id}/history", tag = "Cards",
    params(("id" = u32, Path), Paging), responses((status = OK, body = Page<Event>)))]
pub async fn card_history(input: Input<Paging>, mut db: Snapshot) -> Answer {
    let card = db.card(input.path("id")?).await?;
    json(db.activity(&EventFilter::of_card(card.entrant.id), &input.query).await?, &db)
}

/// The odds of each of a card's traits.
#[utoipa::path(get, path = "/v1/cards/{id}/rarity", tag = "Cards", params(("id" = u32, Path)),
    responses((status = OK, body = Rarity)))]
pub async fn card_rarity(input: Input, mut db: Snapshot) -> Answer {
    json(Rarity::of(&db.card(input.path("id")?).await?.card), &db)
}
