//! A match as the best block has it, for the client that runs in a page.

use crate::{
    Site,
    error::{Answer, Error},
};
use axum::{
    Json,
    extract::{Path, Query, State, rejection::QueryRejection},
};
use chimera_client::{messages, parse_address};
use chimera_play::{
    json::Scale,
    matches::Sighting,
    view::{MatchSummary, Slot, slots},
};
use chimera_rules::{
    Side, parse_hex, parse_id,
    protocol::{MatchId, MatchStatus},
};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use utoipa::{IntoParams, ToSchema};

pub fn match_id(text: &str) -> Result<MatchId, Error> {
    parse_id(text).map_err(|_| Error::bad_request("A match's id is a number."))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct Held {
    /// The length of the caller's transcript. The sighting has the recorded one only if that is longer.
    held: Option<u16>,
}

#[serde_as]
#[derive(Serialize, ToSchema)]
pub struct SightedMatch {
    #[serde(flatten)]
    summary: MatchSummary,
    /// The best block.
    block: u32,
    /// Its status in the finalized block. It is null until its opening is final.
    #[schema(required)]
    final_status: Option<MatchStatus>,
    /// A side's is empty until it is known.
    #[schema(min_items = 2, max_items = 2)]
    lineups: [Vec<Slot>; 2],
    /// What a match client takes, as the hex of its SCALE bytes.
    #[serde_as(as = "Scale")]
    #[schema(value_type = String)]
    sighting: Sighting,
}

/// A match at the best block, ahead of the index.
#[utoipa::path(get, path = "/play/matches/{id}", params(("id" = u32, Path), Held),
    responses((status = OK, body = SightedMatch)))]
pub async fn sighted_match(
    State(Site { game, .. }): State<Site>,
    Path(id): Path<String>,
    query: Result<Query<Held>, QueryRejection>,
) -> Answer<SightedMatch> {
    let held = query
        .map_err(|_| Error::bad_request("The one parameter is `held`, a number of messages."))?
        .held;
    let id = match_id(&id)?;
    let sighting = game.read_match(id, held.unwrap_or(0)).await?;
    Ok(Json(SightedMatch {
        summary: MatchSummary::new(id, &sighting.record, game.settings().await?),
        block: sighting.now.block,
        final_status: sighting.finalized,
        lineups: Side::BOTH.map(|side| sighting.record.lineup(side).map(slots).unwrap_or_default()),
        sighting,
    }))
}

#[derive(Serialize, ToSchema)]
pub struct OpenedMatch {
    /// Null while the best block has none. It may change until it is final.
    #[schema(required)]
    id: Option<u32>,
    r#final: bool,
}

/// The match that an account opened with a commitment.
#[utoipa::path(get, path = "/play/match-of/{opener}/{commitment}",
    params(("opener" = String, Path, description = "Hex or SS58."), ("commitment" = String, Path)),
    responses((status = OK, body = OpenedMatch)))]
pub async fn match_of(
    State(Site { game, .. }): State<Site>,
    Path((opener, commitment)): Path<(String, String)>,
) -> Answer<OpenedMatch> {
    let commitment = parse_hex(&commitment)
        .map_err(|error| Error::bad_request(format!("A commitment is 32 bytes: {error}.")))?;
    let question = messages::match_of(parse_address(&opener)?, commitment);
    Ok(Json(match game.read(question.clone()).await? {
        Some(id) => OpenedMatch { id: Some(id), r#final: true },
        None => OpenedMatch { id: game.read_best(question).await?, r#final: false },
    }))
}
