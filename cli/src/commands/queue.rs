//! `request`, `resume` and `settle`.

use super::results::{self, Wait};
use crate::{
    app::App, arguments::examples, input, online::Online, output::plural, player::Player, render,
};
use anyhow::Result;
use chimera_client::{ContractEvent, Error, Game, messages, now};
use chimera_rules::protocol::{
    Error::{NothingToSettle, WrongRound},
    Event, RequestId,
};
use clap::Args;
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples!["request 12", "request 12 --wait"])]
pub struct Request {
    /// What --no-wait printed
    #[arg(value_parser = input::id)]
    id: RequestId,
    /// Wait for its result, and settle it if no keeper does
    #[arg(long)]
    wait: bool,
}

impl Request {
    pub async fn run(self, app: &App) -> Result<()> {
        let id = self.id;
        if self.wait {
            let player = Player::connect(app).await?;
            return results::show(&player, &results::settled(&player, id).await?).await;
        }
        let online = Online::connect(app).await?;
        // Asked first, so that a request that is settled in between still has its result shown.
        let due = online.game.due_at(id).await?;
        if let Some(settlement) = online.game.settlement(id).await? {
            return results::show(&online, &settlement).await;
        }
        let ahead = (id - 1).saturating_sub(online.game.read(messages::status()).await?.settled);
        let now = online.game.chain().time().await?;
        app.out.result(
            json!({ "request": id, "status": "pending", "due": due, "ahead": ahead }),
            || {
                let when = render::relative(due.unwrap_or(now), now);
                format!(
                    "Request {id} is in the queue, behind {}. Its dice are due {when}.",
                    plural(ahead, "other")
                )
            },
        );
        app.out
            .hint(format!("Wait for it with: {}", app.own_command(format!("request {id} --wait"))));
        Ok(())
    }
}

pub async fn resume(app: &App) -> Result<()> {
    let player = Player::connect(app).await?;
    while let Some(paid) = player.resume(None).await? {
        if paid.receipt.request().is_some() {
            results::follow(&player, paid, Wait::default()).await?;
            continue;
        }
        let opened = paid.receipt.events.iter().find_map(|event| match event {
            ContractEvent::Game(Event::DuelOpened { duel, .. }) => Some(*duel),
            _ => None,
        });
        let intent = paid.entry.record.intent.clone();
        player.report(paid, json!({ "command": intent, "duel": opened }), || match opened {
            Some(duel) => format!("`{intent}` opened duel {duel}."),
            None => format!("`{intent}` took effect."),
        })?;
    }
    app.out.note("Nothing is left unfinished.");
    Ok(())
}

async fn head_is_due(game: &Game) -> Result<bool> {
    let head = game.read(messages::status()).await?.settled + 1;
    let clock = now().max(game.chain().time().await?);
    Ok(game.due_at(head).await?.is_some_and(|due| due <= clock))
}

/// It needs no journal: the contract refuses to settle a request twice.
pub async fn settle(app: &App) -> Result<()> {
    let player = Player::connect(app).await?;
    let relays = player.relays().await?;
    let mut settled = 0;
    let waiting = app.out.waiting("Settling");
    while head_is_due(&player.game).await? {
        match player.game.settle_next(&player.signer, &relays).await {
            Ok(Some(receipt)) => settled += receipt.value,
            Ok(None) | Err(Error::RoundNotReady(_)) => break,
            // A keeper was quicker, and there may be more.
            Err(Error::Refused(NothingToSettle | WrongRound { .. })) => {}
            Err(error) => return Err(error.into()),
        }
    }
    drop(waiting);
    let status = player.game.read(messages::status()).await?;
    let pending = status.requests - status.settled;
    app.out.result(json!({ "settled": settled, "pending": pending }), || {
        format!(
            "Settled {}, and left {pending} whose dice are not yet due.",
            plural(settled, "request")
        )
    });
    if settled > 0 {
        app.out.hint(format!("Their fees are in your credit: {}", app.own_command("withdraw")));
    }
    Ok(())
}
