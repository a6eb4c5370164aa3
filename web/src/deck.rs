//! The deck builder's check.

use crate::{
    Site,
    error::Error,
    estimate::{Estimate, Rival, estimate},
    input::{Body, Text},
};
use axum::{Json, extract::State};
use chimera_client::{Game, messages};
use chimera_rules::{
    Deck, Set, Sha2, Side,
    elemental::Tier,
    protocol::{self, Address, CardId, DuelId, Lineup},
};
use futures::future::try_join_all;
use serde::{Deserialize, Serialize};

/// Each is a read from the node.
const MAX_DUELS: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    set: Set,
    deck: String,
    owner: Option<Text<Address>>,
    tier_cap: Option<Tier>,
    #[serde(default)]
    against: Vec<DuelId>,
}

#[derive(Serialize)]
pub struct Verdict {
    legal: bool,
    problem: Option<String>,
    estimate: Option<Estimate>,
}

pub async fn check(
    State(Site { game, .. }): State<Site>,
    Body(question): Body<Question>,
) -> Result<Json<Verdict>, Error> {
    if question.against.len() > MAX_DUELS {
        return Err(Error::bad_request(format!("`against` takes at most {MAX_DUELS} duels.")));
    }
    let illegal = |problem| Ok(Json(Verdict { legal: false, problem, estimate: None }));
    let deck = match question.deck.trim() {
        "" => Deck(Vec::new()),
        text => match text.parse() {
            Ok(deck) => deck,
            Err(error) => return illegal(Some(format!("That is not a deck: {error}."))),
        },
    };
    let lineup = match legal_lineup(&game, &deck, &question).await {
        Ok(lineup) => lineup,
        Err(error) if error.refusal().is_some() => return illegal(Some(error.to_string())),
        Err(error) => return Err(error.into()),
    };
    let rivals = rivals(&game, &question).await?;
    let estimate = tokio::task::spawn_blocking(move || estimate(&lineup, &rivals));
    let estimate = estimate.await.map_err(|_| Error::busy())?;
    Ok(Json(Verdict { legal: true, problem: None, estimate }))
}

async fn legal_lineup(
    game: &Game,
    deck: &Deck<CardId>,
    question: &Question,
) -> chimera_client::Result<Lineup> {
    // First, so that a long list of ids is never looked up.
    deck.check_size().map_err(protocol::Error::from)?;
    if let Some(Text(owner)) = question.owner {
        for &id in deck.cards() {
            if game.card(id).await?.owner != owner {
                return Err(protocol::Error::NotOwner(id).into());
            }
        }
    }
    let lineup = game.lineup(deck).await?;
    lineup.check::<Sha2>(question.set, question.tier_cap).map_err(protocol::Error::from)?;
    Ok(lineup)
}

/// The distinct decks of those duels that this one could meet.
async fn rivals(game: &Game, question: &Question) -> chimera_client::Result<Vec<Rival>> {
    let duels = try_join_all(question.against.iter().map(|&id| game.read(messages::duel(id))));
    let mut rivals: Vec<Rival> = Vec::new();
    for (&id, duel) in question.against.iter().zip(duels.await?) {
        let lineups = duel.into_iter().flat_map(|duel| duel.lineups);
        for (side, lineup) in Side::BOTH.into_iter().zip(lineups) {
            let eligible = lineup.check::<Sha2>(question.set, question.tier_cap).is_ok();
            if eligible && rivals.iter().all(|rival| rival.lineup != lineup) {
                rivals.push(Rival { duel: id, side, lineup });
            }
        }
    }
    Ok(rivals)
}
