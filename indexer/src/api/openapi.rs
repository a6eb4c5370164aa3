//! The OpenAPI description, which the handlers' own attributes make, and the page that shows it.

use super::{Api, error::ErrorBody, exchange::INDEXED_BLOCK, routes};
use axum::{
    Json, Router,
    response::{Html, IntoResponse},
    routing::get,
};
use std::sync::Arc;
use utoipa::{
    OpenApi,
    openapi::{self, Content, HeaderBuilder, Object, Ref, RefOr, ResponseBuilder, Type},
};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Chimera",
        description = "The cards, duels, matches and tournaments of one deployment, as of its latest \
            finalized block. Amounts are decimal strings in an 18-decimal unit, and times are Unix \
            seconds. An address may be given in hex or SS58. Pass a list's `next` as `cursor` for \
            the following page."
    ),
    tags(
        (name = "Cards"), (name = "Market"), (name = "Players"), (name = "Fights"), (name = "Tournaments"),
        (name = "Game"), (name = "Events"), (name = "Operations"),
    ),
    components(schemas(ErrorBody)),
)]
struct Outline;

/// What `/openapi.json` serves: this API's routes, and those that are served `beside` it.
pub fn description(beside: openapi::OpenApi) -> openapi::OpenApi {
    let routes = routes::cached().merge(routes::streamed()).merge(routes::operations());
    let mut spec = Outline::openapi().merge_from(routes.into_openapi());
    for operation in spec.paths.paths.values_mut().filter_map(|path| path.get.as_mut()) {
        let responses = &mut operation.responses.responses;
        let error = Content::new(Some(Ref::from_schema_name("ErrorBody")));
        let refusal = ResponseBuilder::new().content("application/json", error);
        responses.insert("default".into(), refusal.description("A refusal.").into());
        for response in responses.values_mut() {
            let RefOr::T(response) = response else { continue };
            let block = HeaderBuilder::new()
                .schema(Object::with_type(Type::Integer))
                .description(Some("The block whose state this is."));
            response.headers.insert(INDEXED_BLOCK.to_string(), block.build());
        }
    }
    spec.merge_from(beside)
}

pub(super) fn router(spec: openapi::OpenApi) -> Router<Arc<Api>> {
    let spec = Arc::new(spec);
    Router::new()
        .route("/docs", get(Html(include_str!("docs.html"))))
        .route("/openapi.json", get(async move || Json(&*spec).into_response()))
}
