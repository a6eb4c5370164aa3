//! Cards as the best block has them, so that a new one is shown before the index has it.

use crate::{
    Site,
    error::{Answer, Error},
};
use axum::{
    Json,
    extract::{Query, State, rejection::QueryRejection},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use chimera_play::view::Entrant;
use chimera_rules::{
    parse_id,
    protocol::{self, Address},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use utoipa::{IntoParams, ToSchema};

const MOST_IDS: usize = 64;

#[derive(Serialize, ToSchema)]
pub struct NewCard {
    #[serde(flatten)]
    card: Entrant,
    owner: Address,
    /// Its face, as a `data:` URL.
    image: String,
}

impl NewCard {
    pub fn new(entrant: protocol::Entrant, owner: Address) -> Self {
        let svg = BASE64_STANDARD.encode(chimera_art::svg(&entrant.card, entrant.condition));
        Self { card: entrant.into(), owner, image: format!("data:image/svg+xml;base64,{svg}") }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    /// Up to 64, separated by commas.
    #[param(value_type = Vec<u32>, style = Form, explode = false)]
    ids: String,
}

#[derive(Serialize, ToSchema)]
pub struct SightedCards {
    /// In the order of their ids. A card that the best block lacks is left out.
    items: Vec<NewCard>,
}

/// Cards at the best block, ahead of the index.
#[utoipa::path(get, path = "/play/cards", params(Wanted), responses((status = OK, body = SightedCards)))]
pub async fn sighted_cards(
    State(Site { game, .. }): State<Site>,
    query: Result<Query<Wanted>, QueryRejection>,
) -> Answer<SightedCards> {
    let ids =
        query.ok().and_then(|query| query.ids.split(',').map(|id| parse_id(id).ok()).collect());
    let ids = ids.filter(|ids: &BTreeSet<_>| ids.len() <= MOST_IDS).ok_or_else(|| {
        Error::bad_request(format!(
            "The one parameter is `ids`: 1 to {MOST_IDS} cards, as in 12,7."
        ))
    })?;
    let cards = game.cards_at(game.chain().best_hash().await?, &ids).await?;
    let items = cards.iter().map(|(id, record)| NewCard::new(record.entrant(*id), record.owner));
    Ok(Json(SightedCards { items: items.collect() }))
}
