//! A request as the best block has it, so that its result is shown before the index has it.

use crate::{Site, error::Error};
use axum::{
    Json,
    extract::{Path, State},
};
use base64::prelude::{BASE64_STANDARD, Engine};
use chimera_art::describe;
use chimera_client::{ContractEvent, Error as ClientError, Game, Pending, Settlement, messages};
use chimera_rules::{
    Card, Condition, Set, Sha2, parse_id,
    protocol::{self, CardId, Entrant, Event, Lineup, Work},
};
use serde_json::{Value, json};

/// Finding a settlement takes longer the older it is, and the index has the old ones.
const RESULTS_KEPT: u32 = 256;

pub async fn get(State(site): State<Site>, Path(id): Path<String>) -> Result<Json<Value>, Error> {
    let id = parse_id(&id).map_err(|_| Error::bad_request("A request's id is a number."))?;
    let game = &site.game;
    let finalized = game.read(messages::status()).await?;
    let settled = |result| json!({"id": id, "status": "settled", "final": id <= finalized.settled, "result": result});
    if id > 0 && id.saturating_add(RESULTS_KEPT) <= finalized.settled {
        return Ok(Json(settled(Value::Null)));
    }
    Ok(Json(match game.certain_settlement(id).await {
        Ok(Some(settlement)) => settled(result(game, &settlement).await?),
        Ok(None) => {
            let waiting = game.pending(game.chain().best_hash().await?, id).await?;
            pending(id, id <= finalized.requests, waiting.as_ref())
        }
        Err(ClientError::Pruned) => settled(Value::Null),
        Err(error) => return Err(error.into()),
    }))
}

/// It has no details if a block has settled it before the request itself is final.
fn pending(id: u32, is_final: bool, pending: Option<&Pending>) -> Value {
    let (kind, set, count, duel) = match pending.map(|pending| &pending.request.work) {
        Some(Work::Mint { set, count }) => (Some("mint"), Some(*set), Some(*count), None),
        Some(Work::Craft { burned, .. }) => {
            let kind = if burned.len() == 2 { "fuse" } else { "evolve" };
            (Some(kind), Some(Set::Elemental), Some(1), None)
        }
        Some(Work::Duel { duel }) => (Some("duel"), None, None, Some(duel)),
        Some(Work::Challenge { .. }) => (Some("challenge"), None, None, None),
        Some(Work::Draw { .. }) => (Some("draw"), None, None, None),
        None => (None, None, None, None),
    };
    json!({
        "id": id,
        "status": "pending",
        "final": is_final,
        "kind": kind,
        "account": pending.map(|pending| pending.request.by),
        "set": set,
        "count": count,
        "duel": duel,
        "round": pending.map(|pending| pending.request.round),
        "due": pending.map(|pending| pending.due),
        "ahead": pending.map(|pending| pending.ahead),
    })
}

async fn result(game: &Game, settlement: &Settlement) -> Result<Value, Error> {
    let Settlement { block, seed, .. } = *settlement;
    let mut result = json!({
        "block": block, "seed": seed, "duel": null, "challenge": null, "tournament": null,
    });
    let (mut cards, mut log) = (Vec::new(), Vec::new());
    for event in &settlement.events {
        let ContractEvent::Game(event) = event else { continue };
        match event {
            Event::Minted { id, owner, card, .. } => {
                let mut face = face(*id, card, Condition::default());
                let svg = BASE64_STANDARD.encode(chimera_art::svg(card, Condition::default()));
                face["owner"] = json!(owner);
                face["image"] = format!("data:image/svg+xml;base64,{svg}").into();
                cards.push(face);
            }
            Event::DuelFought { duel: id, .. } => {
                let duel = game.read_best(messages::duel(*id)).await?;
                let lineups = duel.ok_or(protocol::Error::NoSuchDuel)?.lineups;
                let outcome = chimera_rules::duel::<Sha2, _>(lineups.each_ref(), seed, &mut log);
                let (lineups, replay) =
                    (lineups.each_ref().map(slots), describe::replay(&outcome, &log));
                result["duel"] = json!({"id": id, "lineups": lineups, "replay": replay});
            }
            Event::ChallengeFought { .. } => {
                if let Work::Challenge { lineup } = game.request_of(settlement).await?.work {
                    let outcome = chimera_rules::challenge::<Sha2, _>(&lineup, seed, &mut log);
                    let replay = describe::replay(&outcome, &log);
                    result["challenge"] = json!({"lineup": slots(&lineup), "replay": replay});
                }
            }
            Event::TournamentDrawn { tournament, champion, prizes, .. } => {
                let prizes = prizes.iter().map(
                    |prize| json!({"number": prize.number, "amount": prize.amount.to_string()}),
                );
                let prizes: Vec<_> = prizes.collect();
                result["tournament"] =
                    json!({"id": tournament, "champion": champion, "prizes": prizes});
            }
            _ => {}
        }
    }
    result["cards"] = cards.into();
    Ok(result)
}

fn face(id: CardId, card: &Card, condition: Condition) -> Value {
    let mut face = Value::from(describe::card(card, condition));
    face["id"] = id.into();
    face
}

fn slots(lineup: &Lineup) -> Vec<Value> {
    let entrant = |entrant: &Entrant| face(entrant.id, &entrant.card, entrant.condition);
    let slots = lineup.0.iter().map(|slot| {
        let items: Vec<_> = slot.items.iter().map(entrant).collect();
        json!({"card": entrant(&slot.card), "items": items, "tactic": slot.tactic.name()})
    });
    slots.collect()
}
