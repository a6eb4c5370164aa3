//! A deck check for programs that don't run `chimera-play` themselves. The pages do.

use crate::{
    Site,
    error::{Answer, Error},
    input::Body,
};
use axum::{Json, extract::State};
use chimera_client::{Game, Hash, Result};
use chimera_play::{
    Collection, DeckRules, Estimate, Fault, Played, Refusal, Rivals, estimate, json::AnyAddress,
};
use chimera_rules::{
    Deck, Set,
    elemental::Tier,
    protocol::{Address, CardId, Lineup},
};
use futures::TryStreamExt;
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use tokio::sync::Semaphore;
use utoipa::ToSchema;

/// Each duel may be a read from the node.
const MAX_DUELS: usize = 20;
const CHECKS_AT_ONCE: usize = 2;
const CHECKS_WAITING: usize = 32;

/// A check is many reads and a thousand fights, so a crowd of them must not hold up players.
pub struct Queue {
    places: Semaphore,
    turns: Semaphore,
}

impl Default for Queue {
    fn default() -> Self {
        let places = Semaphore::new(CHECKS_AT_ONCE + CHECKS_WAITING);
        Self { places, turns: Semaphore::new(CHECKS_AT_ONCE) }
    }
}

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
    State(Site { game, deck_checks, .. }): State<Site>,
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
    let rules = DeckRules::new(question.set, question.tier_cap);
    // First, so that a long list of ids is never looked up.
    if let Err(fault) = Fault::check_size(&deck) {
        return illegal(Some(fault.to_string()));
    }
    let _place = deck_checks.places.try_acquire().map_err(|_| Error::busy())?;
    let _turn = deck_checks.turns.acquire().await;
    let block = game.chain().finalized_hash().await?;
    let lineup = match lineup(&game, block, &deck, question.owner, rules).await? {
        Ok(lineup) => lineup,
        Err(problem) => return illegal(Some(problem)),
    };
    let played = game.duels_at(block, question.against).map_ok(|(id, duel)| Played::of(id, duel));
    let rivals = Rivals::met_in(played.try_collect::<Vec<_>>().await?, None, rules);
    let estimate = tokio::task::spawn_blocking(move || estimate(&lineup, &rivals, rules));
    let estimate = estimate.await.map_err(|_| Error::busy())?;
    Ok(Json(DeckVerdict { legal: true, problem: None, estimate }))
}

/// The outer error is the node's, and the inner one the deck's.
async fn lineup(
    game: &Game,
    block: Hash,
    deck: &Deck<CardId>,
    owner: Option<Address>,
    rules: DeckRules,
) -> Result<Result<Lineup, String>> {
    let records = game.cards_at(block, &deck.cards().copied().collect()).await?;
    let held = records.iter().filter(|(_, record)| owner.is_none_or(|owner| owner == record.owner));
    let held = Collection::from_records(held.map(|(id, record)| (*id, record)));
    let exists = |id| records.iter().any(|record| record.0 == id);
    // A collection can only tell that a card is not in it. The chain also knows why.
    Ok(held.lineup(deck, rules).map_err(|fault| match fault.error {
        Refusal::NotOwner(id) if exists(id) => fault.error.to_string(),
        Refusal::NotOwner(id) => Refusal::NoSuchCard(id).to_string(),
        _ => fault.to_string(),
    }))
}
