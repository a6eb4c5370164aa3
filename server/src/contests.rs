//! Duels and matches as the best block has them, read from the chain without the index.

use crate::{
    Site,
    error::{Answer, Error},
};
use axum::{
    Json,
    extract::{Path, Query, State, rejection::QueryRejection},
};
use chimera_client::{Game, Message, Tips, messages, parse_address};
use chimera_play::{
    Ability, Contest,
    json::Scale,
    matches::Sighting,
    view::{ContestFight, ContestSummary, Replay, Slot},
};
use chimera_rules::{
    Seed, parse_hex, parse_id,
    protocol::{Address, ContestId, ContestStatus, Kind},
};
use futures::TryStreamExt;
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use std::pin::pin;
use utoipa::{IntoParams, ToSchema};

pub fn contest_id(kind: Kind, text: &str) -> Result<ContestId, Error> {
    let number = parse_id(text);
    Ok(kind.id(number.map_err(|_| Error::bad_request(format!("A {kind}'s id is a number.")))?))
}

/// A contest's fight, without any transcript: a match's comes in its sighting.
pub fn fight_of(game: &Game, contest: &Contest) -> ContestFight {
    ContestFight::new(game.address(), contest, &Default::default())
}

#[derive(Serialize, ToSchema)]
struct SightedContest {
    #[serde(flatten)]
    summary: ContestSummary,
    /// The best block.
    block: u32,
    /// The status in the finalized block. Null until the opening is final.
    #[schema(required)]
    final_status: Option<ContestStatus>,
    /// Each side's cards, or an empty list until that side has shown them. A fought duel's are in
    /// the order in which they fought.
    #[schema(min_items = 2, max_items = 2)]
    lineups: [Vec<Slot>; 2],
}

impl SightedContest {
    /// Also gives the replay of a duel that has been fought.
    async fn new(
        game: &Game,
        contest: &Contest,
        block: u32,
        final_status: Option<ContestStatus>,
    ) -> Result<(Self, Option<Replay>), Error> {
        let summary = ContestSummary::new(contest, game.settings().await?);
        let ContestFight { lineups, replay, .. } = fight_of(game, contest);
        Ok((Self { summary, block, final_status, lineups }, replay))
    }
}

#[derive(Serialize, ToSchema)]
pub struct SightedDuel {
    #[serde(flatten)]
    contest: SightedContest,
    /// The request in the queue, while the duel waits for its dice.
    #[schema(required)]
    request: Option<u32>,
    /// Null until the duel is fought.
    #[schema(required)]
    seed: Option<Seed>,
    /// Null until the duel is fought. A reorg can change it while `final_status` is null or `open`.
    #[schema(required)]
    replay: Option<Replay>,
}

/// A duel at the best block, ahead of the index.
#[utoipa::path(get, path = "/play/duels/{id}", params(("id" = u32, Path)),
    responses((status = OK, body = SightedDuel)))]
pub async fn sighted_duel(
    State(Site { game, .. }): State<Site>,
    Path(id): Path<String>,
) -> Answer<SightedDuel> {
    let id = contest_id(Kind::Duel, &id)?;
    let Tips { finalized, best } = game.chain().tips().await?;
    let mut when_final = pin!(game.contests_at(finalized.hash, id.kind, vec![id.number]));
    let (duel, when_final) =
        tokio::try_join!(game.contest_at(best.hash, id), when_final.try_next())?;
    let final_status = when_final.map(|duel| duel.status());
    let (contest, replay) = SightedContest::new(&game, &duel, best.number, final_status).await?;
    let seed = duel.as_fought().map(|(seed, _)| seed);
    Ok(Json(SightedDuel { contest, request: duel.request(), seed, replay }))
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
    contest: SightedContest,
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
    let id = contest_id(Kind::Match, &id)?;
    let sighting = game.read_match(id.number, held.unwrap_or(0)).await?;
    let Sighting { contest, now, finalized, .. } = &sighting;
    let (contest, _) = SightedContest::new(&game, contest, now.block, *finalized).await?;
    Ok(Json(SightedMatch { contest, sighting }))
}

#[derive(Serialize, ToSchema)]
pub struct OpenedContest {
    /// Null while the best block has none. It may change until it is final.
    #[schema(required)]
    id: Option<u32>,
    r#final: bool,
}

impl OpenedContest {
    async fn find(game: &Game, question: Message<Option<u32>>) -> Answer<Self> {
        Ok(Json(match game.read(question.clone()).await? {
            Some(id) => Self { id: Some(id), r#final: true },
            None => Self { id: game.read_best(question).await?, r#final: false },
        }))
    }
}

/// The match that an account opened with a key.
#[utoipa::path(get, path = "/play/match-of/{opener}/{key}",
    params(
        ("opener" = String, Path, description = "Hex or SS58."),
        ("key" = String, Path, description = "The match key's address. In an older game, the deck's commitment."),
    ),
    responses((status = OK, body = OpenedContest)))]
pub async fn match_of(
    State(Site { game, .. }): State<Site>,
    Path((opener, key)): Path<(String, String)>,
) -> Answer<OpenedContest> {
    let opener = parse_address(&opener)?;
    let question = match game.can(Ability::RevealingDecks).await? {
        true => messages::older::match_of(opener, hex("A commitment", &key)?),
        false => messages::match_with_key(opener, Address(hex("A match key's address", &key)?)),
    };
    OpenedContest::find(&game, question).await
}

/// The duel that an account opened with a commitment, in an older game.
#[utoipa::path(get, path = "/play/duel-of/{opener}/{commitment}",
    params(("opener" = String, Path, description = "Hex or SS58."), ("commitment" = String, Path)),
    responses((status = OK, body = OpenedContest)))]
pub async fn duel_of(
    State(Site { game, .. }): State<Site>,
    Path((opener, commitment)): Path<(String, String)>,
) -> Answer<OpenedContest> {
    let (opener, commitment) = (parse_address(&opener)?, hex("A commitment", &commitment)?);
    OpenedContest::find(&game, messages::older::duel_of(opener, commitment)).await
}

fn hex<const N: usize>(subject: &str, text: &str) -> Result<[u8; N], Error> {
    parse_hex(text).map_err(|error| Error::bad_request(format!("{subject} is {N} bytes: {error}.")))
}
