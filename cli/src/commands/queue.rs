//! `request`, `resume` and `settle`.

use super::{
    refund,
    results::{self, Wait},
};
use crate::{
    app::App, failure::fail, help::examples, input, online::Online, output::plural, player::Player,
    render,
};
use anyhow::{Context, Result};
use chimera_client::{Error, messages};
use chimera_rules::protocol::{Kind, RequestId};
use clap::Args;
use serde_json::json;
use std::time::Duration;

const FINALITY_PATIENCE: Duration = Duration::from_secs(120);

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
        let block = online.game.chain().best_hash().await?;
        let pending = online.game.pending(block, id).await?;
        match online.game.certain_settlement(id).await {
            Ok(Some(settlement)) => return results::show(&online, &settlement).await,
            Ok(None) => {}
            Err(refunded @ Error::Refunded(_)) => {
                let json = json!({ "request": id, "status": "refunded" });
                app.out.result(json, || refunded.to_string());
                return Ok(());
            }
            Err(error) => return Err(error.into()),
        }
        if id <= refund::voided(&online).await? {
            let json = json!({ "request": id, "status": "voided" });
            app.out.result(json, || refund::describe_voided(app));
            return Ok(());
        }
        let (due, ahead) = pending.map_or((None, 0), |pending| (Some(pending.due), pending.ahead));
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
        if let Some(trouble) = refund::queue_trouble(&online).await? {
            app.out.warn(trouble);
        }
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
        let (contest, intent) = (paid.receipt.contest(), paid.entry.record.intent.clone());
        let [duel, played] = [Kind::Duel, Kind::Match]
            .map(|kind| contest.filter(|id| id.kind == kind).map(|id| id.number));
        let place = duel.map(|id| format!(", in duel {id}"));
        let place = place.or(played.map(|id| format!(", in match {id}"))).unwrap_or_default();
        let json = json!({ "command": intent, "duel": duel, "match": played });
        player.report(paid, json, || format!("`{intent}` took effect{place}."))?;
    }
    app.out.note("Nothing is left unfinished.");
    Ok(())
}

/// Settling needs no journal: the contract refuses to settle a request twice.
pub async fn settle(app: &App) -> Result<()> {
    let player = Player::connect(app).await?;
    // Asked first, since a queue is voided when no relay has its round.
    if refund::voided(&player).await? > player.game.read_best(messages::status()).await?.settled {
        fail!("queue_voided", "{}", refund::describe_voided(app));
    }
    let relays = player.relays().await?;
    let mut settled = 0;
    let waiting = app.out.waiting("Settling");
    while player.game.queue_head().await?.is_some_and(|head| head.overdue.is_some()) {
        match player.game.signed_by(&player.signer).include_settlement(&relays).await {
            Ok(Some(receipt)) => settled += receipt.value,
            Ok(None) | Err(Error::RoundNotReady(_)) => break,
            // A keeper was quicker, and there may be more.
            Err(error) if error.is_lost_race() => {}
            Err(error) => {
                return match refund::queue_trouble(&player).await {
                    Ok(Some(trouble)) => Err(error).context(trouble),
                    _ => Err(error.into()),
                };
            }
        }
    }
    let status = player.game.read_best(messages::status()).await?;
    if settled > 0 {
        let (chain, last) = (player.game.chain(), status.latest_link);
        if chain.finalized_after(last - 1, FINALITY_PATIENCE).await? < last {
            return Err(Error::Stalled.into());
        }
    }
    drop(waiting);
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
