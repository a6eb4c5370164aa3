//! A deck check for programs that don't run `chimera-play` themselves. The pages do.

use crate::{
    Site,
    error::{Answer, Error},
    input::Body,
};
use axum::{Json, extract::State};
use chimera_client::{Game, Hash, Result};
use chimera_play::{
    Collection, Contest, Estimate, Fault, MightCap, Played, Refusal, Rivals, estimate,
    json::AnyAddress,
};
use chimera_rules::{
    Deck, DeckLimits, Set, Sha2, Side,
    elemental::{SQUAD, Tier},
    protocol::{Address, CardId, Kind, Lineup},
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
    /// By default there is none.
    might_cap: Option<MightCap>,
    /// How many Elementals the deck must have, to match an opener's: 1 or 3.
    squad: Option<u8>,
    /// Duels whose known decks are the rivals. An open duel has its opener's.
    #[serde(default)]
    #[schema(max_items = 20)]
    against: Vec<u32>,
}

impl DeckQuestion {
    fn limits(&self) -> Result<DeckLimits, Error> {
        let Self { set, tier_cap, squad, .. } = *self;
        if squad.is_some_and(|size| set != Set::Elemental || ![1, SQUAD].contains(&size.into())) {
            return Err(Error::bad_request(format!("`squad` is 1 or {SQUAD}, for Elementals.")));
        }
        Ok(DeckLimits { set, tier_cap, might_cap: self.might_cap.and_then(|cap| cap.0), squad })
    }
}

#[derive(Serialize, ToSchema)]
pub struct DeckVerdict {
    legal: bool,
    /// A sentence that names the rule and the cards at fault.
    #[schema(required)]
    problem: Option<String>,
    /// Null for Gabimon, and for a deck that no cap or squad size would allow.
    #[schema(required)]
    might: Option<u32>,
    /// Null without a legal deck and a rival.
    #[schema(required)]
    estimate: Option<Estimate>,
}

/// Whether a deck may be played, with its might and its odds.
///
/// An illegal deck is not an error.
#[utoipa::path(post, path = "/play/deck", request_body = DeckQuestion,
    responses((status = OK, body = DeckVerdict)))]
pub async fn check_deck(
    State(Site { game, deck_checks, .. }): State<Site>,
    Body(question): Body<DeckQuestion>,
) -> Answer<DeckVerdict> {
    if question.against.len() > MAX_DUELS {
        return Err(Error::bad_request(format!("`against` takes at most {MAX_DUELS} duels.")));
    }
    let limits = question.limits()?;
    let illegal = |problem, might| {
        Ok(Json(DeckVerdict { legal: false, problem: Some(problem), might, estimate: None }))
    };
    let deck = match question.deck.trim() {
        "" => Deck(Vec::new()),
        text => match text.parse() {
            Ok(deck) => deck,
            Err(error) => return illegal(format!("That is not a deck: {error}."), None),
        },
    };
    // First, so that a long list of ids is never looked up.
    if let Err(fault) = Fault::check_size(&deck) {
        return illegal(fault.to_string(), None);
    }
    let _place = deck_checks.places.try_acquire().map_err(|_| Error::busy())?;
    let _turn = deck_checks.turns.acquire().await;
    let block = game.chain().best_hash().await?;
    // The cap and the squad's size come second, so that a deck which breaks them still shows its might.
    let uncapped = DeckLimits { might_cap: None, squad: None, ..limits };
    let lineup = match lineup(&game, block, &deck, question.owner, uncapped).await? {
        Ok(lineup) => lineup,
        Err(problem) => return illegal(problem, None),
    };
    let might = lineup.might::<Sha2>();
    if let Err(fault) = chimera_play::check_deck(&lineup, limits) {
        return illegal(fault.to_string(), might);
    }
    let played = game.contests_at(block, Kind::Duel, question.against).map_ok(known_decks);
    let rivals = Rivals::met_in(played.try_collect::<Vec<_>>().await?, None, limits);
    let estimate = tokio::task::spawn_blocking(move || estimate(&lineup, &rivals, limits));
    let estimate = estimate.await.map_err(|_| Error::busy())?;
    Ok(Json(DeckVerdict { legal: true, problem: None, might, estimate }))
}

/// A side that has shown no deck gets an empty one, which is never taken for a rival.
fn known_decks(duel: Contest) -> Played {
    Played {
        id: duel.id.number,
        players: Side::BOTH.map(|side| duel.account(side)),
        lineups: Side::BOTH.map(|side| duel.lineup(side).cloned().unwrap_or(Deck(Vec::new()))),
    }
}

/// The outer error is the node's, and the inner one the deck's.
async fn lineup(
    game: &Game,
    block: Hash,
    deck: &Deck<CardId>,
    owner: Option<Address>,
    limits: DeckLimits,
) -> Result<Result<Lineup, String>> {
    let records = game.cards_at(block, &deck.cards().copied().collect()).await?;
    let held = records.iter().filter(|(_, record)| owner.is_none_or(|owner| owner == record.owner));
    let held = Collection::from_records(held.map(|(id, record)| (*id, record)));
    let exists = |id| records.iter().any(|record| record.0 == id);
    // A collection can only tell that a card is not in it. The chain also knows why.
    Ok(held.lineup(deck, limits).map_err(|fault| match fault.error {
        Refusal::NotOwner(id) if exists(id) => fault.error.to_string(),
        Refusal::NotOwner(id) => Refusal::NoSuchCard(id).to_string(),
        _ => fault.to_string(),
    }))
}
