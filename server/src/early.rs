//! What stands in for the API and the `/play` routes while the chain is being built.

use crate::error::Error;
use axum::{
    Router,
    extract::Path,
    http::header::CONTENT_TYPE,
    response::IntoResponse,
    routing::{any, get},
};
use chimera_rules::Condition;

/// A monitor must not take the page that any other path gets for a sign of health.
const WAITING: [&str; 7] =
    ["/v1/{*rest}", "/play/{*rest}", "/health", "/ready", "/metrics", "/docs", "/openapi.json"];

pub fn router() -> Router {
    let pictures = Router::new().route("/v1/art/{set}/{name}/{file}", get(picture));
    WAITING
        .iter()
        .fold(pictures, |router, path| router.route(path, any(async || Error::starting())))
}

/// Stands in for the indexer's `/v1/art`, which the home page and practice show.
async fn picture(
    Path((set, name, file)): Path<(String, String, String)>,
) -> Result<impl IntoResponse, Error> {
    let card = set.parse().ok().and_then(|set| chimera_art::named(set, &name));
    let drawing = match (card, &*file) {
        (Some(card), "image.svg") => chimera_art::svg(&card, Condition::default()),
        (Some(card), "portrait.svg") => chimera_art::portrait(&card),
        _ => return Err(Error::not_found("There is no such picture.")),
    };
    Ok(([(CONTENT_TYPE, "image/svg+xml")], drawing))
}
