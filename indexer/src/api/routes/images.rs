//! Cards as drawings, and as marketplaces expect them.

use crate::{
    api::{
        Api,
        exchange::{Answer, Input, at_block, json},
    },
    facets,
    query::{self, Error, FromParams, Params, Snapshot},
};
use axum::{extract::State, http::header::CONTENT_TYPE};
use base64::{Engine, prelude::BASE64_STANDARD};
use chimera_rules::{Card, Condition, Set, Sha2, TraitValue};
use serde::Serialize;
use serde_json::Value;
use std::sync::Arc;
use utoipa::{IntoParams, ToSchema};

fn svg(drawing: String, block: u32) -> Answer {
    at_block(block, ([(CONTENT_TYPE, "image/svg+xml")], drawing))
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Version {
    /// It changes only the URL. A page that gives the level or the durability here makes a browser
    /// fetch the picture again when that changes.
    #[expect(dead_code, reason = "it is only checked and described")]
    v: Option<u32>,
}

impl FromParams for Version {
    fn from_params(params: &mut Params) -> query::Result<Self> {
        Ok(Self { v: params.take("v")? })
    }
}

/// A card's face, with its level or durability.
#[utoipa::path(get, path = "/v1/cards/{id}/image.svg", tag = "Cards",
    params(("id" = u32, Path), Version),
    responses((status = OK, content_type = "image/svg+xml", body = String)))]
pub async fn card_image(input: Input<Version>, mut db: Snapshot) -> Answer {
    let held = db.card(input.path("id")?).await?;
    svg(chimera_art::svg(&held.card, held.condition), db.position.block)
}

/// A card's creature or item alone.
#[utoipa::path(get, path = "/v1/cards/{id}/portrait.svg", tag = "Cards", params(("id" = u32, Path)),
    responses((status = OK, content_type = "image/svg+xml", body = String)))]
pub async fn card_portrait(input: Input, mut db: Snapshot) -> Answer {
    svg(chimera_art::portrait(&db.card(input.path("id")?).await?.card), db.position.block)
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub struct Named {
    set: Set,
    /// A height, a mint seed or a Gabimon's number.
    name: String,
}

pub fn named(input: &Input) -> Result<Card, Error> {
    let Named { set, name } = Named { set: input.path("set")?, name: input.path("name")? };
    let expected = match set {
        Set::Natomon => "a height",
        Set::Elemental => "a seed of 64 hex digits",
        Set::Gabimon => "a number from 1 to 10000",
    };
    chimera_art::named(set, &name).ok_or_else(|| Error::must_be("name", expected))
}

/// The face of any card, minted or not.
#[utoipa::path(get, path = "/v1/art/{set}/{name}/image.svg", tag = "Cards", params(Named),
    responses((status = OK, content_type = "image/svg+xml", body = String)))]
pub async fn art_image(input: Input, State(api): State<Arc<Api>>) -> Answer {
    svg(chimera_art::svg(&named(&input)?, Condition::default()), api.store.position().block)
}

/// The creature or item of any card, minted or not.
#[utoipa::path(get, path = "/v1/art/{set}/{name}/portrait.svg", tag = "Cards", params(Named),
    responses((status = OK, content_type = "image/svg+xml", body = String)))]
pub async fn art_portrait(input: Input, State(api): State<Arc<Api>>) -> Answer {
    svg(chimera_art::portrait(&named(&input)?), api.store.position().block)
}

#[derive(Serialize, ToSchema)]
struct Metadata {
    name: String,
    description: String,
    /// A `data:` URL, which stays good wherever the metadata is copied to.
    image: String,
    attributes: Vec<Attribute>,
}

#[derive(Serialize, ToSchema)]
struct Attribute {
    trait_type: &'static str,
    #[schema(value_type = TraitValue)]
    value: Value,
}

/// A card in the usual form of NFT marketplaces.
#[utoipa::path(get, path = "/v1/cards/{id}/metadata.json", tag = "Cards", params(("id" = u32, Path)),
    responses((status = OK, body = Metadata)))]
pub async fn card_metadata(input: Input, mut db: Snapshot) -> Answer {
    let held = db.card(input.path("id")?).await?;
    let (card, condition) = (&held.card, held.condition);
    let mut attributes: Vec<(_, Value)> = vec![("set", card.set().name().into())];
    attributes.extend(
        facets::of(card).into_iter().map(|facet| {
            (facet.name, facet.number.map_or_else(|| facet.value.into(), Value::from))
        }),
    );
    attributes.extend(card.level::<Sha2>(condition).map(|level| ("level", level.into())));
    attributes
        .extend(card.durability_left::<Sha2>(condition).map(|n| ("durability_left", n.into())));
    attributes.push(("rarity_score", held.holding.rarity_score.into()));

    let drawing = BASE64_STANDARD.encode(chimera_art::svg(card, condition));
    let metadata = Metadata {
        name: format!("{} #{}", held.entrant.face.name, held.entrant.id),
        description: format!("A card of Chimera's {} set.", card.set()),
        image: format!("data:image/svg+xml;base64,{drawing}"),
        attributes: attributes
            .into_iter()
            .map(|(trait_type, value)| Attribute { trait_type, value })
            .collect(),
    };
    json(metadata, &db)
}
