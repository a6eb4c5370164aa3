//! The JSON fields of each type of event.

use super::{Money, fights::deck_text, requests};
use chimera_client::ContractEvent;
use chimera_rules::protocol::Event;
use serde_json::{Value, json};

pub fn of(event: &ContractEvent) -> Value {
    match event {
        ContractEvent::Game(event) => of_game(event),
        ContractEvent::Transfer { from, to, id } => json!({"card": id, "from": from, "to": to}),
        ContractEvent::Approval { owner, operator, id, approved } => {
            json!({"card": id, "owner": owner, "operator": operator, "approved": approved})
        }
    }
}

#[rustfmt::skip]
fn of_game(event: &Event) -> Value {
    match event {
        Event::Linked { previous, .. } => json!({"previous": previous}),
        Event::Deployed { owner, .. } => json!({"owner": owner}),
        Event::Requested { id, request } => json!({
            "request": id, "kind": requests::kind(&request.work), "account": request.by,
            "round": request.round,
        }),
        Event::RoundVerified { round, signature } => {
            json!({"round": round, "signature": format!("0x{}", hex::encode(signature))})
        }
        Event::Settled { request, seed, settler } => {
            json!({"request": request, "seed": seed, "settler": settler})
        }
        Event::Minted { request, id, owner, card } => json!({
            "card": id, "request": request, "owner": owner, "set": card.set(),
            "name": chimera_art::names::card(card),
        }),
        Event::ConditionChanged { id, condition } => {
            json!({"card": id, "wear": condition.wear, "levels_gained": condition.wins})
        }
        Event::DuelOpened { duel, opener, terms, deadline } => json!({
            "duel": duel, "opener": opener, "set": terms.set, "stake": Money(terms.stake),
            "opponent": terms.opponent, "deadline": deadline,
        }),
        Event::DuelAccepted { duel, accepter, lineup, deadline } => json!({
            "duel": duel, "accepter": accepter, "deck": deck_text(lineup), "deadline": deadline,
        }),
        Event::DuelRevealed { duel, lineup, request } => {
            json!({"duel": duel, "deck": deck_text(lineup), "request": request})
        }
        Event::DuelFought { duel, request, outcome } => json!({
            "duel": duel, "request": request, "winner": outcome.winner, "fame": outcome.fame,
        }),
        Event::DuelClosed { duel, forfeited } => json!({"duel": duel, "forfeited": forfeited}),
        Event::ChallengeFought { request, outcome } => {
            json!({"request": request, "winner": outcome.winner})
        }
        Event::TournamentDrawn { tournament, request, champion, prizes } => {
            let prizes = prizes.iter().map(|prize| {
                json!({"number": prize.number, "amount": Money(prize.amount)})
            });
            json!({
                "tournament": tournament, "request": request, "champion": champion,
                "prizes": prizes.collect::<Value>(),
            })
        }
        Event::PrizeClaimed { id, owner, amount } => {
            json!({"card": id, "owner": owner, "amount": Money(*amount)})
        }
        Event::Sponsored { sponsor, amount } => {
            json!({"sponsor": sponsor, "amount": Money(*amount)})
        }
        Event::PotChanged { pot } => json!({"pot": Money(*pot)}),
        Event::Offered { id, price } => json!({"card": id, "price": price.map(Money)}),
        Event::Sold { id, seller, buyer, price, royalty } => json!({
            "card": id, "seller": seller, "buyer": buyer, "price": Money(*price),
            "royalty": Money(*royalty),
        }),
        Event::Credited { account, amount } | Event::Withdrawn { account, amount } => {
            json!({"account": account, "amount": Money(*amount)})
        }
        Event::BeaconProposed { proposal } => json!({"effective_at": proposal.effective_at}),
        Event::BeaconAdopted { round, .. } => json!({"round": round}),
    }
}
