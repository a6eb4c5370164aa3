//! Checks of the account, the queue and the clock that come before a dry run.

use crate::{
    online::Online,
    output::Output,
    render::{cost::describe_cost, span},
    stages::about,
};
use anyhow::Result;
use chimera_client::{Chain, Message, Signer};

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

/// Warns before money goes into a queue that is not moving. The warning is only advice, so
/// failing to read the queue stops nothing.
pub async fn warn_of_stall<R>(online: &Online<'_>, message: &Message<R>) {
    let needs_dice = message.joins_queue() || matches!(message.label, "open_duel" | "accept_duel");
    if needs_dice
        && let Ok(Some(head)) = online.game.queue_head().await
        && head.is_stalled()
    {
        online.app.out.warn(format!(
            "The queue is {} overdue: no keeper runs, or the beacon is down. What you pay stays \
             locked until it moves. Anyone may settle it with `{}`.",
            span(head.overdue.unwrap_or(0)),
            online.app.own_command("settle"),
        ));
    }
}

/// How far the chain's clock is behind, if that matters to this message.
pub async fn clock_lag<R>(chain: &Chain, message: &Message<R>) -> Option<u64> {
    if message.joins_queue() { chain.clock_lag().await.ok()? } else { None }
}
