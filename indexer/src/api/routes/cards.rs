//! Cards as JSON.

use super::images::{Named, named};
use crate::{
    api::exchange::{Answer, Input, json},
    query::{
        Page, Paging, Period, Snapshot,
        cards::{Availability, Card, CardFilter, CatalogueCard},
        event_filter::EventFilter,
        events::Event,
        stats::Rarity,
    },
};

/// Cards, filtered and sorted.
#[utoipa::path(get, path = "/v1/cards", tag = "Cards", params(Paging, Period, CardFilter),
    responses((status = OK, body = Page<Card>)))]
pub async fn cards(input: Input<(CardFilter, Period, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, period, paging) = &input.query;
    json(db.cards(filter, *period, paging).await?, &db)
}

/// One card, even a burned one.
#[utoipa::path(get, path = "/v1/cards/{id}", tag = "Cards", params(("id" = u32, Path)),
    responses((status = OK, body = Card)))]
pub async fn card(input: Input, mut db: Snapshot) -> Answer {
    json(db.card(input.path("id")?).await?, &db)
}

/// What has happened to a card, newest first.
#[utoipa::path(get, path = "/v1/cards/{id}/history", tag = "Cards",
    params(("id" = u32, Path), Period, Paging), responses((status = OK, body = Page<Event>)))]
pub async fn card_history(input: Input<(Period, Paging)>, mut db: Snapshot) -> Answer {
    let card = db.card(input.path("id")?).await?;
    let (period, paging) = &input.query;
    let filter = EventFilter::of_card(card.entrant.id);
    json(db.activity(&filter, *period, paging).await?, &db)
}

/// The odds of a card's traits, together and apart.
#[utoipa::path(get, path = "/v1/cards/{id}/rarity", tag = "Cards", params(("id" = u32, Path)),
    responses((status = OK, body = Rarity)))]
pub async fn card_rarity(input: Input, mut db: Snapshot) -> Answer {
    json(Rarity::of(&db.card(input.path("id")?).await?.card), &db)
}

/// Every Natomon and Gabimon, minted or not.
///
/// A filter on something that only a minted card has, such as an owner, keeps only minted cards.
/// `set` can't be `elemental`, and `sort` takes only `rarity`, `id` or a stat.
#[utoipa::path(get, path = "/v1/catalogue", tag = "Cards", params(Availability, Paging, CardFilter),
    responses((status = OK, body = Page<CatalogueCard>)))]
pub async fn catalogue(
    input: Input<(CardFilter, Availability, Paging)>,
    mut db: Snapshot,
) -> Answer {
    let (filter, availability, paging) = &input.query;
    json(db.catalogue(filter, availability, paging).await?, &db)
}

/// One Natomon or Gabimon, minted or not.
#[utoipa::path(get, path = "/v1/catalogue/{set}/{name}", tag = "Cards", params(Named),
    responses((status = OK, body = CatalogueCard)))]
pub async fn catalogue_card(input: Input, mut db: Snapshot) -> Answer {
    json(db.catalogue_card(named(&input)?).await?, &db)
}
