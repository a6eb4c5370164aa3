//! Choosing a deck to play, and warning before anything that would spoil one that this folder has sealed.

use super::deck;
use crate::{
    failure::fail,
    ledger::Ledger,
    online::Online,
    player::Player,
    rivals::{AgainstFlag, Opposition},
};
use anyhow::Result;
use chimera_client::folder::seats;
use chimera_play::{
    Against, Collection, DeckChoice, DeckRules, ids,
    sealed::{self, Contest, PENALTY, Risk, Sealed, Step},
};
use chimera_rules::{
    Deck,
    protocol::{Address, CardId, MatchStatus},
};
use futures::future::try_join_all;
use serde_json::{Value, json};
use std::{collections::BTreeSet, future::ready};
use tokio::sync::OnceCell;

/// A sealed deck, after its opener.
type Commitment = (Address, Sealed);

/// The folder's decks that have yet to be revealed. All are read, so the node learns nothing of any.
async fn commitments(online: &Online<'_>) -> Result<Vec<Commitment>> {
    let time = async { Ok(online.game.chain().time().await?) };
    let (duels, matches, now) =
        tokio::try_join!(online.secrets(|_| true), online.seats(|_| true), time)?;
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
fn risks_to(step: Step<'_>, live: &[Commitment], opener: Address, cards: &Collection) -> Vec<Risk> {
    let theirs = live.iter().filter(|(by, _)| *by == opener).map(|(_, sealed)| sealed.clone());
    sealed::risks(step, &theirs.collect::<Vec<_>>(), cards)
}

/// The risks of a step to any of the folder's sealed decks.
pub async fn risks(online: &Online<'_>, step: Step<'_>) -> Result<Vec<Risk>> {
    let live = commitments(online).await?;
    // A reveal can't spoil its own deck, so with no other it need not wait for any cards.
    let is_revealed = |it: &Sealed| matches!(step, Step::Reveal(contest, id) if (contest, Some(id)) == (it.contest, it.id));
    let openers: BTreeSet<_> =
        live.iter().filter(|(_, it)| !is_revealed(it)).map(|it| it.0).collect();
    let of_opener = async |opener| {
        anyhow::Ok(risks_to(step, &live, opener, &Ledger::of(online, opener).await?.collection()))
    };
    Ok(try_join_all(openers.into_iter().map(of_opener)).await?.concat())
}

/// A legal deck to seal, which the player has been warned about. The contract sees only a hash at
/// first, and would refuse an illegal deck when it is too late.
pub async fn deck_to_seal(
    player: &Player<'_>,
    (choice, against): (&DeckChoice, &AgainstFlag),
    opponent: Option<Address>,
    rules: DeckRules,
) -> Result<Deck<CardId>> {
    let me = player.own_address();
    let (own, live) = tokio::try_join!(Ledger::final_of(player, me), commitments(player))?;
    let own = own.collection();
    let deck = match (choice, against.parse(player)?) {
        (DeckChoice::Deck(deck), None) => ids(&deck::check(player, &own, deck, rules).await?),
        (_, asked) => {
            let against = asked.or(opponent.map(Against::Account)).unwrap_or(Against::Random);
            let opposition =
                Opposition::read(player, against, rules, ready(Ok(own.clone()))).await?;
            deck::choose(player, &own, choice, &opposition, rules).await?.0
        }
    };
    insist(player, &risks_to(Step::Seal(&deck), &live, me, &own))?;
    Ok(deck)
}

/// A legal deck to accept `opener`'s offer with, which the player has been warned about, and its odds as JSON.
pub async fn deck_to_show(
    player: &Player<'_>,
    (choice, against): (&DeckChoice, &AgainstFlag),
    opener: Address,
    rules: DeckRules,
) -> Result<(Deck<CardId>, Value)> {
    let against = against.parse(player)?.unwrap_or(Against::Account(opener));
    // The player's cards are needed here and for `--against DECK`, and are read once.
    let own = OnceCell::new();
    let read = async || anyhow::Ok(Ledger::of(player, player.own_address()).await?.collection());
    let own = async || own.get_or_try_init(read).await.cloned();
    let (own, opposition) =
        tokio::try_join!(own(), Opposition::read(player, against, rules, own()))?;
    let (deck, estimate) = deck::choose(player, &own, choice, &opposition, rules).await?;
    before(player, Step::Fight(&deck)).await?;
    Ok((deck, json!({ "against": opposition.kind, "estimate": estimate })))
}

/// Lets a step go ahead if it is safe, or if the user insists.
pub async fn before(online: &Online<'_>, step: Step<'_>) -> Result<()> {
    insist(online, &risks(online, step).await?)
}

/// Asks before any risk is taken. Where nobody can be asked, one that could spoil a deck takes
/// `--yes`, and one that only gives cards away is a warning.
fn insist(online: &Online<'_>, risks: &[Risk]) -> Result<()> {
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
