//! Sales, floors and what a collection is worth.

use crate::{
    api::exchange::{Answer, Input, json},
    query::{
        Page, Paging, Period, Snapshot,
        cards::CardConditions,
        market::TraitMarket,
        sales::{Sale, SaleFilter, SaleQuery},
        traits::Grouping,
        worth::Worth,
    },
};

/// Sales, newest first.
///
/// `min_price` and `max_price` bound what was paid. The other card filters see each card as it is now.
#[utoipa::path(get, path = "/v1/sales", tag = "Market",
    params(SaleFilter, Period, Paging, CardConditions), responses((status = OK, body = Page<Sale>)))]
pub async fn sales(input: Input<(SaleQuery, Paging)>, mut db: Snapshot) -> Answer {
    let (query, paging) = &input.query;
    json(db.sales(query, paging).await?, &db)
}

/// The floor, last price, count and volume for each value of a trait.
#[utoipa::path(get, path = "/v1/market", tag = "Market", params(Grouping),
    responses((status = OK, body = Page<TraitMarket>)))]
pub async fn market(input: Input<Grouping>, mut db: Snapshot) -> Answer {
    json(Page::whole(db.market(&input.query).await?), &db)
}

/// An estimate of what an account's cards would fetch, and how it was made.
#[utoipa::path(get, path = "/v1/accounts/{address}/worth", tag = "Market",
    params(("address" = String, Path)), responses((status = OK, body = Worth)))]
pub async fn worth(input: Input, mut db: Snapshot) -> Answer {
    json(db.worth(input.path("address")?).await?, &db)
}
