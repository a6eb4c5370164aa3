//! Warnings before anything that would spoil a deck that this folder has sealed.

use crate::{
    failure::fail,
    ledger::Ledger,
    online::Online,
    secrets::{self, Live},
};
use anyhow::Result;
use chimera_play::{
    Collection,
    sealed::{self, PENALTY, Risk, Sealed, Step},
};
use chimera_rules::protocol::Address;
use futures::future::try_join_all;
use std::collections::BTreeSet;

/// The folder's duels that can still be fought. All are read, so the node learns nothing of any deck.
pub async fn commitments(online: &Online<'_>) -> Result<Vec<Live>> {
    let time = async { Ok(online.game.chain().time().await?) };
    let (mut live, now) = tokio::try_join!(secrets::live(online, |_| true), time)?;
    live.retain(|live| !live.is_overdue(now));
    Ok(live)
}

/// The risks of a step to the duels among `live` of one opener, who holds `cards`.
pub fn risks_to(step: Step<'_>, live: &[Live], opener: Address, cards: &Collection) -> Vec<Risk> {
    let theirs = live.iter().filter(|live| live.secret.opener == opener);
    let decks = theirs.map(|live| Sealed { duel: Some(live.id), deck: live.secret.deck.clone() });
    sealed::risks(step, &decks.collect::<Vec<_>>(), cards)
}

/// The risks of a step to any of the folder's duels.
pub async fn risks(online: &Online<'_>, step: Step<'_>) -> Result<Vec<Risk>> {
    let live = commitments(online).await?;
    // A reveal can't spoil its own duel, so with no other it need not wait for any cards.
    let others = live.iter().filter(|live| !matches!(step, Step::Reveal(id) if id == live.id));
    let openers: BTreeSet<_> = others.map(|live| live.secret.opener).collect();
    let of_opener = async |opener| {
        anyhow::Ok(risks_to(step, &live, opener, &Ledger::of(online, opener).await?.collection()))
    };
    Ok(try_join_all(openers.into_iter().map(of_opener)).await?.concat())
}

/// Lets a step go ahead if it is safe, or if the user insists.
pub async fn before(online: &Online<'_>, step: Step<'_>) -> Result<()> {
    insist(online, &risks(online, step).await?)
}

/// Asks before any risk is taken. Where nobody can be asked, one that could spoil a deck takes
/// `--yes`, and one that only gives cards away is a warning.
pub fn insist(online: &Online<'_>, risks: &[Risk]) -> Result<()> {
    let out = online.app.out;
    let (spoiling, others): (Vec<_>, Vec<_>) = risks.iter().partition(|risk| risk.spoils);
    others.iter().for_each(|risk| out.warn(&risk.message));
    if !spoiling.is_empty() {
        let sentences = spoiling.iter().map(|risk| &*risk.message).chain([PENALTY]);
        let warning = sentences.collect::<Vec<_>>().join(" ");
        if !out.yes && !out.is_interactive() {
            fail!("committed_deck", "{warning} To go ahead anyway, add --yes.");
        }
        out.warn(warning);
    }
    // Asked now, since the dry run would already show the cards to the node.
    if risks.is_empty() { Ok(()) } else { out.confirm("Go ahead anyway?") }
}
