//! What a step could do to the decks that this folder has sealed.

use super::seats;
use crate::{Client, Result, ledger::Ledger};
use chimera_play::{
    Collection,
    sealed::{self, Contest, Risk, Sealed, Step},
};
use chimera_rules::protocol::{Address, MatchStatus};
use futures::future::try_join_all;
use std::collections::BTreeSet;

/// An opener, and a deck that they have sealed.
pub type Commitment = (Address, Sealed);

/// The folder's decks that have yet to be revealed. All are read, so the node learns nothing of any.
pub async fn commitments(client: &Client) -> Result<Vec<Commitment>> {
    let time = client.game.chain().time();
    let (duels, matches, now) =
        tokio::try_join!(client.secrets(|_| true), client.seats(|_| true), time)?;
    let duels = duels.into_iter().filter(|live| !live.is_overdue(now)).map(|live| {
        (
            live.secret.opener,
            Sealed { contest: Contest::Duel, id: Some(live.id), deck: live.secret.deck },
        )
    });
    let is_sealed = |live: &seats::Live| {
        live.seat.account == live.record.opener
            && matches!(live.record.status(), MatchStatus::Open | MatchStatus::Accepted)
    };
    let matches = matches.into_iter().filter(is_sealed).map(|live| {
        (
            live.seat.account,
            Sealed { contest: Contest::Match, id: Some(live.id), deck: live.seat.deck },
        )
    });
    Ok(duels.chain(matches).collect())
}

/// The risks of a step to the decks among `live` of one opener, who holds `cards`.
pub fn risks_to(
    step: Step<'_>,
    live: &[Commitment],
    opener: Address,
    cards: &Collection,
) -> Vec<Risk> {
    let theirs = live.iter().filter(|(by, _)| *by == opener).map(|(_, sealed)| sealed.clone());
    sealed::risks(step, &theirs.collect::<Vec<_>>(), cards)
}

/// The risks of a step to any of the folder's sealed decks.
pub async fn risks(client: &Client, step: Step<'_>) -> Result<Vec<Risk>> {
    let live = commitments(client).await?;
    // A reveal can't spoil its own deck, so with no other it need not wait for any cards.
    let is_revealed = |it: &Sealed| matches!(step, Step::Reveal(contest, id) if (contest, Some(id)) == (it.contest, it.id));
    let openers: BTreeSet<_> =
        live.iter().filter(|(_, it)| !is_revealed(it)).map(|it| it.0).collect();
    let of_opener = async |opener| {
        Result::<_>::Ok(risks_to(
            step,
            &live,
            opener,
            &Ledger::of(client, opener).await?.collection(),
        ))
    };
    Ok(try_join_all(openers.into_iter().map(of_opener)).await?.concat())
}
