//! Which genes gave a Natomon which trait.

use crate::error::{Answer, Error};
use axum::{Json, extract::Path};
use chimera_play::view::Genes;
use chimera_rules::parse_id;

/// Which genes give the Natomon of any height which trait.
#[utoipa::path(get, path = "/play/genes/{height}", params(("height" = u32, Path)),
    responses((status = OK, body = Genes)))]
pub async fn genes(Path(height): Path<String>) -> Answer<Genes> {
    Ok(Json(Genes::of(parse_id(&height).map_err(Error::bad_request)?)))
}
