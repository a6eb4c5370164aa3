//! Waiting for a request, and printing what came of it, whichever command made it.

use super::duel;
use crate::{
    online::Online,
    output::{merged, plural},
    player::{Paid, Player},
    render::{
        self,
        card::{Face, faces},
        fight, table,
    },
};
use anyhow::{Context, Result};
use chimera_client::{ContractEvent, Settlement};
use chimera_rules::{
    Card, Condition, Sha2, Side,
    protocol::{Address, Event, Lineup, RequestId, Work},
    tournament::Prize,
};
use clap::Args;
use serde_json::json;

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
    shown.await.map_err(|error| player.unfinished(&paid.entry, error))?;
    paid.entry.finish()
}

/// Waits for a request, and settles it if no keeper does.
pub async fn settled(player: &Player<'_>, request: RequestId) -> Result<Settlement> {
    let due = player.game.due_at(request).await?.unwrap_or(0);
    let left = due.saturating_sub(player.game.chain().time().await?);
    let when = if left > 5 { format!(", due in {}", render::span(left)) } else { String::new() };
    let _waiting =
        player.app.out.waiting(format!("Waiting for the dice of request {request}{when}"));
    Ok(player.game.wait_for(request, &player.signer, &player.relays().await?).await?)
}

pub async fn show(online: &Online<'_>, settlement: &Settlement) -> Result<()> {
    for event in &settlement.events {
        let ContractEvent::Game(event) = event else { continue };
        match event {
            Event::Minted { owner, .. } => {
                minted(online, settlement, *owner);
                break;
            }
            Event::DuelFought { duel, .. } => duel::show(online, *duel).await?,
            Event::ChallengeFought { .. } => challenge(online, settlement).await?,
            Event::TournamentDrawn { tournament, champion, prizes, .. } => {
                draw(online, settlement, *tournament, *champion, prizes).await?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn minted(online: &Online<'_>, settlement: &Settlement, owner: Address) {
    let face = |(id, card)| Face { id: Some(id), card, condition: Condition::default() };
    let cards: Vec<_> = settlement.minted().into_iter().map(face).collect();
    let json =
        |face: &Face| merged(face.json(), json!({ "owner": owner, "request": settlement.request }));
    online.app.out.list(&cards, json, || faces(cards.iter().copied()));
}

async fn challenge(online: &Online<'_>, settlement: &Settlement) -> Result<()> {
    let (by, lineup) = challenger(online, settlement).await?;
    let (outcome, replay) = fight::replay_challenge(&lineup, settlement.seed);
    let won = outcome.winner == Some(Side::First);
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

/// The contract forgets a request once it is settled, so this follows its links back to the event.
async fn challenger(online: &Online<'_>, settlement: &Settlement) -> Result<(Address, Lineup)> {
    let mut number = settlement.block;
    loop {
        let block = online.game.chain().block_events(online.game.address(), number).await?;
        for record in &block.events {
            if let ContractEvent::Game(Event::Requested { id, request }) = &record.event
                && *id == settlement.request
                && let Work::Challenge { lineup } = &request.work
            {
                return Ok((request.by, lineup.clone()));
            }
        }
        let earlier =
            block.link().map(|(previous, _)| previous).filter(|&previous| previous < number);
        number = earlier.context("The node does not have the block that made this challenge")?;
    }
}

async fn draw(
    online: &Online<'_>,
    settlement: &Settlement,
    tournament: u32,
    champion: Option<u16>,
    prizes: &[Prize],
) -> Result<()> {
    let ledger = online.game.all_cards().await?;
    let winner = |prize: &Prize| {
        let is_winner =
            |card| matches!(card, Card::Gabimon(gabimon) if gabimon.number() == prize.number);
        let (id, record) = ledger.iter().find(|(_, record)| is_winner(record.card))?;
        Some((Face::from(crate::online::entrant(*id, record)), record.owner, *prize))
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
        let rows: Vec<_> = winners.iter().map(row).collect();
        let count = plural(rows.len(), "prize");
        format!(
            "Tournament {tournament} gave {count}, the champion's first.\n{}",
            table(["Card", "Owner", "Prize"], &rows)
        )
    });
    Ok(())
}
