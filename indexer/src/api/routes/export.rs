//! A card query as CSV.

use crate::{
    api::{
        Api,
        exchange::{Answer, Input, at_block},
        streams::OpenStream,
    },
    facets,
    query::{
        MAX_PAGE, Paging, Result,
        cards::{Card, CardFilter, facet_names},
    },
};
use axum::{
    BoxError,
    body::Body,
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
};
use chimera_rules::Sha2;
use futures::Stream;
use std::sync::Arc;

type Cell = fn(&Card) -> String;

/// The columns that come before the traits and stats.
const COLUMNS: [(&str, Cell); 12] = [
    ("id", |card| card.entrant.id.to_string()),
    ("set", |card| card.card.set().to_string()),
    ("name", |card| card.entrant.face.name.clone()),
    ("owner", |card| or_empty(card.holding.owner.as_ref())),
    ("price", |card| or_empty(card.holding.price.map(|price| price.0))),
    ("prize", |card| card.holding.prize.0.to_string()),
    ("rarity_score", |card| card.holding.rarity_score.to_string()),
    ("level", |card| or_empty(card.card.level::<Sha2>(card.condition))),
    ("durability_left", |card| or_empty(card.card.durability_left::<Sha2>(card.condition))),
    ("wins", |card| card.record.wins.to_string()),
    ("losses", |card| card.record.losses.to_string()),
    ("draws", |card| card.record.draws.to_string()),
];

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Every card that matches, as one CSV file.
///
/// It is streamed a page at a time, so later rows may be from later blocks.
#[utoipa::path(get, path = "/v1/cards.csv", tag = "Cards", params(CardFilter),
    responses((status = OK, content_type = "text/csv", body = String)))]
pub async fn cards_csv(input: Input<CardFilter>, State(api): State<Arc<Api>>) -> Answer {
    let block = api.store.position().block;
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"cards.csv\""),
    ];
    at_block(block, (headers, Body::from_stream(chunks(OpenStream::admit(api)?, input.query))))
}

/// A failure cuts the response off, so that a part is never taken for the whole.
fn chunks(stream: OpenStream, filter: CardFilter) -> impl Stream<Item = Result<Vec<u8>, BoxError>> {
    async_stream::try_stream! {
        let mut paging = Paging { limit: MAX_PAGE, cursor: None };
        loop {
            let page = stream.turn().await?.0.cards(&filter, &paging).await?;
            yield write(&page.items, paging.cursor.is_none())?;
            paging.cursor = page.next;
            if paging.cursor.is_none() {
                break;
            }
        }
    }
}

fn write(cards: &[Card], with_header: bool) -> Result<Vec<u8>, BoxError> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    if with_header {
        csv.write_record(COLUMNS.into_iter().map(|(name, _)| name).chain(facet_names()))?;
    }
    for card in cards {
        let facets = facets::of(&card.card);
        let facet = |name| facets.iter().find(|facet| facet.name == name).map(|facet| &facet.value);
        let facets = facet_names().map(|name| or_empty(facet(name)));
        csv.write_record(COLUMNS.iter().map(|(_, cell)| cell(card)).chain(facets))?;
    }
    Ok(csv.into_inner()?)
}
