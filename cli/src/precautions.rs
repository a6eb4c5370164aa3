//! Checks of the account, the queue and the clock that come before a dry run.

use crate::{
    output::Output,
    player::Player,
    render::{cost::describe_cost, span},
    stages::about,
};
use anyhow::Result;
use chimera_client::{Chain, Message, Pending, Signer};
use chimera_play::Ability;
use chimera_rules::protocol::STALLED_AFTER;

/// Maps an account that needs it. One with no tokens is left for the dry run to turn away.
pub async fn map_account(out: Output, chain: &Chain, signer: &Signer) -> Result<()> {
    let account = signer.account();
    if chain.is_mapped(account).await? || chain.balance(account).await? == 0 {
        return Ok(());
    }
    let cost = describe_cost(chain.token(), chain.prepare_mapping(account).await?.cost);
    out.note(format!("This chain must first map your account, once. That costs {cost}."));
    if !chain.is_development() {
        out.confirm("Map it?")?;
    }
    let wait = about(chain.pace().await?.inclusion);
    let _waiting = out.waiting(format!("Waiting for a block to map it{wait}"));
    Ok(chain.ensure_mapped(signer).await?)
}

/// Before money goes into a queue that is not moving: settles a queue that would refuse it, or else
/// warns. Failing at either stops nothing, since the dry run has the last word.
pub async fn tend_queue<R>(player: &Player<'_>, message: &Message<R>) {
    let out = player.app.out;
    if !message.joins_queue() {
        return;
    }
    let stalled =
        async || player.game.queue_head().await.ok()?.filter(Pending::is_stalled)?.overdue;
    let mut overdue = stalled().await;
    // An older game's queue refuses nothing, and a reveal there must not wait.
    let can_stall = player.game.can(Ability::Voiding).await == Ok(true);
    if can_stall && overdue > Some(STALLED_AFTER.into()) {
        let _waiting = out.waiting("The queue takes nothing until it is settled. Settling it");
        if let Err(error) = player.clear_stalled_queue(&player.signer).await {
            out.warn(error);
        }
        overdue = stalled().await;
    }
    if let Some(overdue) = overdue {
        out.warn(format!(
            "The queue is {} overdue: no keeper runs, or the beacon is down. What you pay stays \
             locked until it moves. Anyone may settle it with `{}`.",
            span(overdue),
            player.app.own_command("settle"),
        ));
    }
}

/// How far the chain's clock is behind, if that matters to this message.
pub async fn clock_lag<R>(chain: &Chain, message: &Message<R>) -> Option<u64> {
    if message.joins_queue() { chain.clock_lag().await.ok()? } else { None }
}
