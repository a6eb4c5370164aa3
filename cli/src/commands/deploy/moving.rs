//! The steps of moving a game to a successor, which `deploy --from` and `dev --upgrade` share.

use crate::{online::Online, output::plural};
use anyhow::{Context, Result};
use chimera_client::{Game, LeftBehind, Signer, ledger::Ledger, messages};
use chimera_rules::protocol::Amount;

/// No more cards than these are copied before a progress bar would help.
const FEW_CARDS: usize = 200;

pub async fn drain_queue(old: &Online<'_>, signer: &Signer) -> Result<()> {
    let status = old.game.read_best(messages::status()).await?;
    let pending = status.requests - status.settled;
    let what = format!("Waiting for the old game's {}", plural(pending, "pending request"));
    let _waiting = (pending > 0).then(|| old.app.out.waiting(what));
    Ok(old.drain_queue(signer).await?)
}

/// Says what copying the cards will cost and what stays behind, and gives both.
pub async fn describe(old: &Online<'_>) -> Result<(Amount, LeftBehind)> {
    let ledger = Ledger::whole(old).await?;
    let (cost, left) =
        tokio::try_join!(old.game.chain().cost_of_copying(&ledger), old.left_behind(&ledger))?;
    let counts = [
        (left.requests as usize, "Pending requests, with any cards that they make"),
        (left.duels, "Unfinished duels"),
        (left.matches, "Unfinished matches"),
        (left.offers, "Offers to sell a card"),
        (left.approvals, "Approvals of a card"),
    ];
    let amounts = [
        (left.pot.0, "The pot"),
        (left.prizes.0, "Unclaimed prizes"),
        (left.owed.0, "Credit, stakes and fees"),
    ];
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    let amounts = amounts.into_iter().filter(|(amount, _)| *amount > 0);
    let lines = counts
        .map(|(count, what)| format!("\n  {what}: {count}"))
        .chain(amounts.map(|(amount, what)| format!("\n  {what}: {}", old.money(amount))));
    old.app.out.note(format!(
        "Copying {} costs about {} in fees and deposits.\nThese stay in the game at {}, where \
         players can still finish and withdraw:\n  Fame, names, history and operators{}",
        plural(ledger.records().count(), "card"),
        old.money(cost),
        old.game.address(),
        lines.collect::<String>()
    ));
    Ok((cost, left))
}

/// Copies whatever cards the successor still lacks.
pub async fn copy_cards(old: &Online<'_>, successor: &Game, signer: &Signer) -> Result<()> {
    let out = old.app.out;
    let total = successor.predecessor().await?.map_or(0, |predecessor| predecessor.cards);
    let bar = out.counting("Copying cards", total as usize, FEW_CARDS);
    let copied = successor.copy_all_cards(signer, |id| bar.set_position(id.into())).await;
    drop(bar);
    copied.context("The move has stopped. The same command carries on from here")?;
    let later = old.game.read_best(messages::status()).await?.cards.saturating_sub(total);
    if later > 0 {
        let later = plural(later, "card");
        out.warn(format!("The old game has made {later} since the move began, and keeps them."));
    }
    Ok(())
}
