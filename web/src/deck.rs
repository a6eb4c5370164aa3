//! A deck check for programs that don't run `chimera-play` themselves. The pages do.

use crate::{
    Site,
    error::{Answer, Error},
    input::Body,
};
use axum::{Json, extract::State};
use chimera_client::{Game, Result, messages};
use chimera_play::{
    Arena, Collection, Estimate, Fault, Played, Rivals, estimate, json::AnyAddress,
};
use chimera_rules::{
    Deck, Set,
    elemental::Tier,
    protocol::{self, Address, CardId, ErrorV2, Lineup},
};
use futures::future::try_join_all;
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use utoipa::ToSchema;

/// Each is a read from the node.
const MAX_DUELS: usize = 20;

#[serde_as]
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeckQuestion {
    set: Set,
    deck: String,
    /// Who must hold the cards, in hex or SS58.
    #[serde_as(as = "Option<AnyAddress>")]
    #[schema(value_type = Option<String>)]
    owner: Option<Address>,
    tier_cap: Option<Tier>,
    /// Duels whose known decks are the rivals.
    #[serde(default)]
    #[schema(max_items = 20)]
    against: Vec<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct DeckVerdict {
    legal: bool,
    /// A sentence that names the rule and the cards at fault.
    #[schema(required)]
    problem: Option<String>,
    /// Null without a legal deck and a rival.
    #[schema(required)]
    estimate: Option<Estimate>,
}

/// Whether a deck may be played, and its odds.
///
/// An illegal deck is not an error. This shows the deck to the server, so don't use it for one that
/// is to be sealed.
#[utoipa::path(post, path = "/play/deck", request_body = DeckQuestion,
    responses((status = OK, body = DeckVerdict)))]
pub async fn check_deck(
    State(Site { game, .. }): State<Site>,
    Body(question): Body<DeckQuestion>,
) -> Answer<DeckVerdict> {
    if question.against.len() > MAX_DUELS {
        return Err(Error::bad_request(format!("`against` takes at most {MAX_DUELS} duels.")));
    }
    let illegal = |problem| Ok(Json(DeckVerdict { legal: false, problem, estimate: None }));
    let deck = match question.deck.trim() {
        "" => Deck(Vec::new()),
        text => match text.parse() {
            Ok(deck) => deck,
            Err(error) => return illegal(Some(format!("That is not a deck: {error}."))),
        },
    };
    let arena = Arena::new(question.set, question.tier_cap);
    let lineup = match lineup(&game, &deck, question.owner, arena).await? {
        Ok(lineup) => lineup,
        Err(problem) => return illegal(Some(problem)),
    };
    let duels = try_join_all(question.against.iter().map(|&id| game.read(messages::duel(id))));
    let duels = question.against.iter().zip(duels.await?);
    let rivals =
        Rivals::met_in(duels.filter_map(|(&id, duel)| Some(Played::of(id, duel?))), None, arena);
    let estimate = tokio::task::spawn_blocking(move || estimate(&lineup, &rivals, arena));
    let estimate = estimate.await.map_err(|_| Error::busy())?;
    Ok(Json(DeckVerdict { legal: true, problem: None, estimate }))
}

/// The outer error is the node's, and the inner one the deck's.
async fn lineup(
    game: &Game,
    deck: &Deck<CardId>,
    owner: Option<Address>,
    arena: Arena,
) -> Result<Result<Lineup, String>> {
    // First, so that a long list of ids is never looked up.
    if let Err(fault) = Fault::check_size(deck) {
        return Ok(Err(fault.to_string()));
    }
    let block = game.chain().finalized_hash().await?;
    let records = game.cards_at(block, &deck.cards().copied().collect()).await?;
    let held = records.iter().filter(|(_, record)| owner.is_none_or(|owner| owner == record.owner));
    let held = Collection::from_records(held.map(|(id, record)| (*id, record)));
    let exists = |id| records.iter().any(|record| record.0 == id);
    // A collection can only tell that a card is not in it. The chain also knows why.
    Ok(held.lineup(deck, arena).map_err(|fault| match fault.error {
        ErrorV2::V1(protocol::Error::NotOwner(id)) if exists(id) => fault.error.to_string(),
        ErrorV2::V1(protocol::Error::NotOwner(id)) => protocol::Error::NoSuchCard(id).to_string(),
        _ => fault.to_string(),
    }))
}
