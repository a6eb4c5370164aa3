//! Warnings before anything that would make a deck illegal while a duel is committed to it.

use crate::{
    failure::fail,
    online::Online,
    secrets::{self, Live},
};
use anyhow::Result;
use chimera_rules::{
    Deck, Sha2,
    protocol::{CardId, DuelId},
};

/// The duels that can still be fought, and that need this card from its owner.
async fn needing(online: &Online<'_>, card: CardId) -> Result<Vec<DuelId>> {
    let live = secrets::live(online, |secret| secret.deck.cards().any(|&id| id == card)).await?;
    if live.is_empty() {
        return Ok(Vec::new());
    }
    let (owner, now) = (online.game.card(card).await?.owner, online.game.chain().time().await?);
    let is_at_risk = |live: &&Live| live.secret.opener == owner && now <= live.duel.deadline;
    Ok(live.iter().filter(is_at_risk).map(|live| live.id).collect())
}

/// Before a sale, a transfer or a burn.
pub async fn before_parting(online: &Online<'_>, cards: &[CardId]) -> Result<()> {
    let mut risks = Vec::new();
    for &card in cards {
        for duel in needing(online, card).await? {
            risks.push(format!("Card #{card} is in your deck for duel {duel}."));
        }
    }
    insist(online, &risks)
}

/// The items that one more fight would leave with too few for their duels, other than `fight` itself.
pub async fn wear_risks(
    online: &Online<'_>,
    deck: &Deck<CardId>,
    fight: Option<DuelId>,
) -> Result<Vec<String>> {
    let mut risks = Vec::new();
    for &item in deck.0.iter().flat_map(|slot| &slot.items) {
        let mut duels = needing(online, item).await?;
        duels.retain(|&duel| Some(duel) != fight);
        let record = online.game.card(item).await?;
        let left = record.card.durability_left::<Sha2>(record.condition).map(usize::from);
        if left.is_some_and(|left| (1..=duels.len()).contains(&left)) {
            let duels = duels.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            risks
                .push(format!("This would wear out item #{item} before its part in duel {duels}."));
        }
    }
    Ok(risks)
}

/// Before a fight that wears the deck's items.
pub async fn before_wear(online: &Online<'_>, deck: &Deck<CardId>) -> Result<()> {
    insist(online, &wear_risks(online, deck, None).await?)
}

/// Before committing to a deck, which a buyer could break as well as wear could.
pub async fn before_committing(online: &Online<'_>, deck: &Deck<CardId>) -> Result<()> {
    let mut risks = wear_risks(online, deck, None).await?;
    for &card in deck.cards() {
        if online.game.card(card).await?.price.is_some() {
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
