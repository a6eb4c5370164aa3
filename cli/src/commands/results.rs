//! Waiting for a request, and printing what came of it, whichever command made it.

use super::{contest::view::present, ladder};
use crate::{
    online::Online,
    output::{merged, plural},
    player::Player,
    render::{
        card::{Face, faces},
        fight, table,
    },
    stages::about,
};
use anyhow::{Context, Result, bail};
use chimera_client::{
    Settlement,
    folder::outbox::Paid,
    ledger::{Ledger, index},
    now,
};
use chimera_play::{Contest, Event, view::Replay};
use chimera_rules::{
    Card, Condition, Sha2, Side,
    protocol::{Address, Request, RequestId, Work},
    tournament::Prize,
};
use clap::Args;
use serde_json::{Value, json};
use std::{convert::Infallible, time::Duration};
use tokio::time::sleep;

#[derive(Args, Clone, Copy, Default)]
pub struct Wait {
    /// Print the request's id, and don't wait for the dice
    #[arg(long)]
    pub no_wait: bool,
}

/// Prints the result of the request that a transaction made, and finishes the transaction.
pub async fn follow(player: &Player<'_>, paid: Paid, wait: Wait) -> Result<()> {
    let request = paid.receipt.request().context("The transaction made no request")?;
    if wait.no_wait {
        let json = json!({ "request": request, "status": "pending" });
        player.report(paid, json, || format!("Request {request} is in the queue."))?;
        let show = player.app.own_command(format!("request {request} --wait"));
        player.app.out.hint(format!("See its result with: {show}"));
        return Ok(());
    }
    let shown = async { show(player, &settled(player, request).await?).await };
    shown.await.map_err(|error| player.unfinished(&paid, error))?;
    Ok(paid.entry.finish()?)
}

/// Waits until a request's result is certain, and settles it if no keeper does.
pub async fn settled(player: &Player<'_>, request: RequestId) -> Result<Settlement> {
    let (game, relays) = (&player.game, player.relays().await?);
    tokio::select! {
        settlement = game.signed_by(&player.signer).wait_for_result(request, &relays) => Ok(settlement?),
        never = tell_of_waiting(player, request) => match never {},
    }
}

/// Says what the request waits for, and again if that changes.
async fn tell_of_waiting(online: &Online<'_>, request: RequestId) -> Infallible {
    let (out, chain) = (online.app.out, online.game.chain());
    // Errors are left for the wait itself to report.
    let look = async || {
        let block = chain.best_hash().await.ok()?;
        online.game.pending(block, request).await.ok()?
    };
    let settling = chain.pace().await.unwrap_or_default().inclusion;
    let left = look().await.map(|pending| pending.due.saturating_sub(now()));
    let wait = about(Duration::from_secs(left.unwrap_or(0)) + settling);
    let waiting = out.waiting(format!("Waiting for the dice of request {request}{wait}"));
    while !look().await.is_some_and(|pending| pending.is_stalled()) {
        sleep(Duration::from_secs(3)).await;
    }
    drop(waiting);
    let _settling = out.waiting(format!("No keeper has settled request {request}. Settling it"));
    std::future::pending().await
}

pub async fn show(online: &Online<'_>, settlement: &Settlement) -> Result<()> {
    for event in &settlement.events {
        match event {
            Event::Minted { owner, .. } => {
                minted(online, settlement, *owner);
                break;
            }
            Event::Contest { id, .. } | Event::Sealed { id, .. } => {
                let mut duel = online.game.contest(*id).await?;
                apply(&mut duel, settlement);
                present(online, &duel, Value::Null).await?;
            }
            Event::ChallengeFought { .. } => challenge(online, settlement).await?,
            Event::LadderEntered { .. } => ladder::show(online, event, settlement.seed).await,
            Event::TournamentDrawn { tournament, champion, prizes, .. } => {
                draw(online, settlement, *tournament, *champion, prizes).await?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Gives a duel its result, which holds even if the block that settled it has been dropped since.
pub fn apply(duel: &mut Contest, settlement: &Settlement) {
    let id = Some(duel.id);
    for event in settlement.events.iter().filter(|event| event.contest() == id) {
        duel.apply(event, settlement.block, settlement.seed);
    }
}

fn minted(online: &Online<'_>, settlement: &Settlement, owner: Address) {
    let face = |(id, card)| Face { id: Some(id), card, condition: Condition::default() };
    let cards: Vec<_> = settlement.minted().into_iter().map(face).collect();
    let json =
        |face: &Face| merged(face.json(), json!({ "owner": owner, "request": settlement.request }));
    online.app.out.list(&cards, json, || faces(cards.iter().copied()));
}

async fn challenge(online: &Online<'_>, settlement: &Settlement) -> Result<()> {
    let Request { by, work: Work::Challenge { lineup }, .. } =
        online.game.request_of(settlement).await?
    else {
        bail!("Request {} is not a challenge", settlement.request);
    };
    let replay = Replay::of_challenge(&lineup, settlement.seed);
    let won = replay.winner == Some(Side::First);
    let levels = lineup.0.iter().filter_map(|slot| {
        let condition = if won { slot.card.condition.promoted() } else { slot.card.condition };
        Some((slot.card.id, slot.card.card.level::<Sha2>(condition)?))
    });
    let levels: Vec<_> = levels.collect();
    let json = json!({
        "request": settlement.request,
        "status": "fought",
        "seed": settlement.seed,
        "winner_address": won.then_some(by),
        "levels": levels.iter().map(|(id, level)| json!({ "id": id, "level": level })).collect::<Vec<_>>(),
    });
    online.app.out.result(merged(json, json!(replay)), || {
        let name = online.name(by);
        let story = fight::story([&name, "The wild"], &replay);
        let risen = levels
            .iter()
            .filter(|_| won)
            .map(|(id, level)| format!("\n#{id} is now level {level}."));
        format!(
            "{}\n\n{story}{}",
            fight::lineup(Side::First, &name, &lineup),
            risen.collect::<String>()
        )
    });
    Ok(())
}

async fn draw(
    online: &Online<'_>,
    settlement: &Settlement,
    tournament: u32,
    champion: Option<u16>,
    prizes: &[Prize],
) -> Result<()> {
    let numbers: Vec<_> = prizes.iter().map(|prize| prize.number.to_string()).collect();
    let ledger = match numbers.is_empty() {
        true => Ledger::named(online, &[]).await?,
        false => {
            Ledger::matching(online, &[("number".into(), numbers.join(","))], index::ALL).await?
        }
    };
    let winner = |prize: &Prize| {
        let is_winner =
            |card| matches!(card, Card::Gabimon(gabimon) if gabimon.number() == prize.number);
        let (id, record) = ledger.records().find(|(_, record)| is_winner(record.card))?;
        Some((Face::from(record.entrant(id)), record.owner, *prize))
    };
    let winners: Vec<_> = prizes.iter().filter_map(winner).collect();
    let listed = winners.iter().map(|(face, owner, prize)| {
        json!({ "id": face.id, "number": prize.number, "owner": owner, "amount": prize.amount.to_string() })
    });
    let json = json!({
        "request": settlement.request,
        "status": "drawn",
        "tournament": tournament,
        "seed": settlement.seed,
        "champion": champion,
        "prizes": listed.collect::<Vec<_>>(),
    });
    online.app.out.result(json, || {
        if winners.is_empty() {
            return format!("Tournament {tournament} gave no prizes, so its pot carries over.");
        }
        let row = |(face, owner, prize): &(Face, _, Prize)| {
            [face.title(), online.name(*owner), online.money(prize.amount)]
        };
        let count = plural(winners.len(), "prize");
        let table = table(["Card", "Owner", "Prize"], winners.iter().map(row));
        format!("Tournament {tournament} gave {count}, the champion's first.\n{table}")
    });
    Ok(())
}
