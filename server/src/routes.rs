//! The `/play` routes. Each handler's doc comment and attribute are its entry in the description.

use crate::{
    Site, accounts, cards, contests, deck, error::FailureBody, faucet, feed, genes, relay,
    requests, sending, signing, status,
};
use chimera_play::view::BattleView;
use utoipa::{
    OpenApi,
    openapi::{self, Content, Ref, ResponseBuilder},
};
use utoipa_axum::{router::OpenApiRouter, routes};

const TAG: &str = "Play";

pub(crate) fn all() -> OpenApiRouter<Site> {
    OpenApiRouter::new()
        .routes(routes!(accounts::config))
        .routes(routes!(accounts::funds))
        .routes(routes!(accounts::contract_address))
        .routes(routes!(faucet::routes::faucet_state))
        .routes(routes!(faucet::routes::drip))
        .routes(routes!(status::chain_status))
        .routes(routes!(feed::live_feed))
        .routes(routes!(cards::sighted_cards))
        .routes(routes!(requests::queued_request))
        .routes(routes!(contests::sighted_duel))
        .routes(routes!(contests::duel_of))
        .routes(routes!(contests::sighted_match))
        .routes(routes!(contests::match_of))
        .routes(routes!(relay::match_relay))
        .routes(routes!(relay::relayed_proof))
        .routes(routes!(relay::finished_matches))
        .routes(routes!(signing::quote))
        .routes(routes!(signing::prepare))
        .routes(routes!(signing::assemble))
        .routes(routes!(signing::sign_as_dev))
        .routes(routes!(sending::follow))
        .routes(routes!(sending::submit))
        .routes(routes!(sending::send_as_dev))
        .routes(routes!(deck::check_deck))
        .routes(routes!(genes::genes))
}

#[derive(OpenApi)]
#[openapi(
    tags((name = TAG, description = "Served with the site. They read the best block, and send transactions.")),
    // No route returns a `BattleView` or `News`. They are here so that the pages get their types.
    components(schemas(FailureBody, BattleView, feed::News)),
)]
struct Outline;

/// The OpenAPI description of the `/play` routes, to be merged with the indexer's.
pub fn description() -> openapi::OpenApi {
    let mut spec = Outline::openapi().merge_from(all().into_openapi());
    for path in spec.paths.paths.values_mut() {
        for operation in path.get.iter_mut().chain(&mut path.post) {
            let failure = Content::new(Some(Ref::from_schema_name("FailureBody")));
            let response = ResponseBuilder::new().content("application/json", failure);
            let responses = &mut operation.responses.responses;
            responses.insert("default".into(), response.description("A failure.").into());
            operation.tags = Some(vec![TAG.into()]);
        }
    }
    spec
}
