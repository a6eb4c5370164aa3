//! `refund`, and the words for a queue that is not moving.

use crate::{
    app::App,
    failure::fail,
    online::Online,
    output::plural,
    player::Player,
    precautions,
    render::{relative, span},
};
use anyhow::Result;
use chimera_client::{Error, messages};
use chimera_play::{Ability, Refusal};
use chimera_rules::protocol::{RequestId, Time, VOIDABLE_AFTER};
use serde_json::json;

/// Refunding needs no journal: the contract refuses to refund a request twice.
pub async fn run(app: &App) -> Result<()> {
    let player = Player::connect(app).await?;
    let (game, account) = (&player.game, player.signer.account());
    game.require(Ability::Voiding).await?;
    let next_batch = async || match game.dry_run(account, messages::refund(u32::MAX)).await?.result
    {
        Err(Error::Refused(Refusal::NothingToRefund)) => Ok(None),
        // The count caps the work, so that it fits the dry run's limits even if others refund too.
        count => count.map(|count| Some(messages::refund(count))),
    };
    precautions::map_account(app.out, game.chain(), &player.signer).await?;
    let Some(first) = next_batch().await? else {
        fail!("nothing_to_refund", "{}", why_not_yet(&player).await?);
    };
    player.prepare("refund", first).await?;

    let (mut refunded, waiting) = (0, app.out.waiting("Refunding"));
    while let Some(batch) = next_batch().await? {
        match game.signed_by(&player.signer).send_until_included(batch).await {
            Err(Error::Refused(Refusal::NothingToRefund)) => break,
            receipt => refunded += receipt?.value,
        }
    }
    drop(waiting);
    app.out.result(json!({ "refunded": refunded }), || {
        format!(
            "Refunded {}. Each payment is in its payer's credit, and burned cards are back.",
            plural(refunded, "request")
        )
    });
    app.out.hint(format!("Collect yours with: {}", app.own_command("withdraw")));
    Ok(())
}

async fn why_not_yet(online: &Online<'_>) -> Result<String> {
    let Some(head) = online.game.queue_head().await? else {
        return Ok("The queue is empty, so there is nothing to refund.".into());
    };
    let when = relative(head.due + Time::from(VOIDABLE_AFTER), online.game.chain().time().await?);
    Ok(format!(
        "The queue can be voided once its head is 30 days overdue, which is {when}. Until then it \
         can only be settled: `{}`.",
        online.app.own_command("settle")
    ))
}

/// The highest request that can only be refunded, or 0.
pub async fn voided(online: &Online<'_>) -> Result<RequestId> {
    Ok(match online.game.can(Ability::Voiding).await? {
        true => online.game.read_best(messages::voided()).await?,
        false => 0,
    })
}

/// What is wrong with the queue and what to do, if it is voided or over an hour overdue.
pub async fn queue_trouble(online: &Online<'_>) -> Result<Option<String>> {
    let (game, status) = (&online.game, online.game.read_best(messages::status()).await?);
    if voided(online).await? > status.settled {
        return Ok(Some(describe_voided(online.app)));
    }
    let head = game.queue_head().await?.filter(|head| head.blocks_queue());
    let can_void = game.can(Ability::Voiding).await?;
    Ok(head.and_then(|head| head.overdue).map(|late| describe_stall(online.app, late, can_void)))
}

pub fn describe_voided(app: &App) -> String {
    let refund = app.own_command("refund");
    format!("The queue has been voided. Anyone may refund the requests in it with `{refund}`.")
}

fn describe_stall(app: &App, overdue: Time, can_void: bool) -> String {
    let (late, refund) = (span(overdue), app.own_command("refund"));
    let when = match Time::from(VOIDABLE_AFTER).checked_sub(overdue) {
        _ if !can_void => return format!("The queue is {late} overdue."),
        Some(left) => format!("If it still waits in {}, anyone", span(left)),
        None => "Anyone".into(),
    };
    format!(
        "The queue is {late} overdue, and takes no new request until it is settled. {when} may \
         void and refund it with `{refund}`."
    )
}
