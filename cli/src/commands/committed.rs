//! Warnings before anything that would make a deck illegal while a duel is committed to it.

use crate::{
    failure::fail,
    ledger::Ledger,
    online::Online,
    secrets::{self, Live},
};
use anyhow::Result;
use chimera_rules::{
    Deck, Sha2,
    protocol::{CardId, DuelId},
};
use futures::future::try_join_all;
use std::collections::BTreeSet;

/// The folder's duels that can still be fought. All are read, so the node learns nothing of any deck.
pub async fn commitments(online: &Online<'_>) -> Result<Vec<Live>> {
    let time = async { Ok(online.game.chain().time().await?) };
    let (mut live, now) = tokio::try_join!(secrets::live(online, |_| true), time)?;
    live.retain(|live| now <= live.duel.deadline);
    Ok(live)
}

/// All the cards of each opener among `live`.
async fn collections(online: &Online<'_>, live: &[Live]) -> Result<Vec<Ledger>> {
    let openers: BTreeSet<_> = live.iter().map(|live| live.secret.opener).collect();
    try_join_all(openers.into_iter().map(|opener| Ledger::of(online, opener))).await
}

/// The duels that need this card from its owner.
fn needing(live: &[Live], ledger: &Ledger, card: CardId) -> Vec<DuelId> {
    let owner = ledger.card(card).ok().map(|record| record.owner);
    let needs = |live: &&Live| {
        Some(live.secret.opener) == owner && live.secret.deck.cards().any(|&id| id == card)
    };
    live.iter().filter(needs).map(|live| live.id).collect()
}

/// The items that one more fight would leave with too few for their duels.
fn worn_out(live: &[Live], ledger: &Ledger, deck: &Deck<CardId>) -> Vec<String> {
    let risk = |&item: &CardId| {
        let (record, duels) = (ledger.card(item).ok()?, needing(live, ledger, item));
        let left = record.card.durability_left::<Sha2>(record.condition)?;
        let listed = duels.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let warning = format!("This would wear out item #{item} before its part in duel {listed}.");
        (1..=duels.len()).contains(&left.into()).then_some(warning)
    };
    deck.0.iter().flat_map(|slot| &slot.items).filter_map(risk).collect()
}

/// Before a sale, a transfer or a burn.
pub async fn before_parting(online: &Online<'_>, cards: &[CardId]) -> Result<()> {
    let live = commitments(online).await?;
    let mut risks = Vec::new();
    for ledger in collections(online, &live).await? {
        for &card in cards {
            for duel in needing(&live, &ledger, card) {
                risks.push(format!("Card #{card} is in your deck for duel {duel}."));
            }
        }
    }
    insist(online, &risks)
}

/// What fighting with a deck would do to every duel but `fight` itself.
pub async fn wear_risks(
    online: &Online<'_>,
    deck: &Deck<CardId>,
    fight: Option<DuelId>,
) -> Result<Vec<String>> {
    let mut live = commitments(online).await?;
    live.retain(|live| Some(live.id) != fight);
    let ledgers = collections(online, &live).await?;
    Ok(ledgers.iter().flat_map(|ledger| worn_out(&live, ledger, deck)).collect())
}

/// Before a fight that wears the deck's items.
pub async fn before_wear(online: &Online<'_>, deck: &Deck<CardId>) -> Result<()> {
    insist(online, &wear_risks(online, deck, None).await?)
}

/// Before committing to a deck, which a buyer could break as well as wear could.
pub fn before_committing(
    online: &Online<'_>,
    live: &[Live],
    ledger: &Ledger,
    deck: &Deck<CardId>,
) -> Result<()> {
    let mut risks = worn_out(live, ledger, deck);
    for &card in deck.cards() {
        if ledger.card(card)?.price.is_some() {
            risks.push(format!("Card #{card} is for sale, and may be bought before you reveal."));
        }
    }
    insist(online, &risks)
}

/// Goes on only if the user says so. Where nobody can be asked, that takes `--yes`.
fn insist(online: &Online<'_>, risks: &[String]) -> Result<()> {
    if risks.is_empty() {
        return Ok(());
    }
    let out = online.app.out;
    let warning =
        format!("{} A duel that you can't reveal costs you its stake and bond.", risks.join(" "));
    if !out.yes && !out.is_interactive() {
        fail!("committed_deck", "{warning} To go ahead anyway, add --yes.");
    }
    out.warn(warning);
    out.confirm("Go ahead anyway?")
}
