//! Doing one thing to many cards, in as few transactions as the contract allows.

use crate::{failure, player::Player};
use anyhow::{Error, Result};
use chimera_client::folder::outbox::Paid;
use chimera_play::market::batch_size;
use chimera_rules::protocol::CardId;
use futures::future::join_all;

/// Has `send` make a transaction of each batch, and `report` print it. A batch that fails stops no other.
pub async fn send(
    player: &Player<'_>,
    mut ids: Vec<CardId>,
    send: impl AsyncFn(&[CardId]) -> Result<Paid>,
    report: impl Fn(&[CardId], Paid) -> Result<()>,
) -> Result<()> {
    ids.sort();
    ids.dedup();
    let batches = ids.chunks(batch_size(player.game.version().await?));
    // Side by side, so that they share one wait for finality.
    let outcomes = join_all(batches.clone().map(|batch| send(batch))).await;
    let mut failures = Vec::new();
    for (batch, outcome) in batches.zip(outcomes) {
        match outcome {
            Ok(paid) => report(batch, paid)?,
            Err(error) if batch == ids => failures.push(error),
            Err(error) => failures.push(about(batch, error)),
        }
    }
    end_with(player, failures)
}

/// Says which cards an error is about.
pub fn about(ids: &[CardId], error: Error) -> Error {
    let ids: Vec<_> = ids.iter().map(|id| format!("#{id}")).collect();
    error.context(format!("Card{} {}", if ids.len() == 1 { "" } else { "s" }, ids.join(", ")))
}

/// A command ends with one error, so the others become warnings.
pub fn end_with(player: &Player<'_>, mut failures: Vec<Error>) -> Result<()> {
    let last = failures.pop();
    failures.iter().for_each(|error| player.app.out.warn(failure::message(error)));
    last.map_or(Ok(()), Err)
}
