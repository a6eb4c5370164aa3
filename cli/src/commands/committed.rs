//! Choosing a deck to play, and warning before anything that would spoil one that this folder has sealed.

use super::deck;
use crate::{
    failure::fail,
    online::Online,
    player::Player,
    rivals::{AgainstFlag, Opposition},
};
use anyhow::Result;
use chimera_client::{
    folder::sealed::{commitments, risks, risks_to},
    ledger::Ledger,
};
use chimera_play::{
    Against, DeckChoice, DeckRules, ids,
    sealed::{PENALTY, Risk, Step},
};
use chimera_rules::{
    Deck,
    protocol::{Address, CardId},
};
use serde_json::{Value, json};
use std::future::ready;
use tokio::sync::OnceCell;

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
    confirm_risks(player, &risks_to(Step::Seal(&deck), &live, me, &own))?;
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
    confirm_step(player, Step::Fight(&deck)).await?;
    Ok((deck, json!({ "against": opposition.kind, "estimate": estimate })))
}

/// Lets a step go ahead if it is safe, or if the user accepts its risks.
pub async fn confirm_step(online: &Online<'_>, step: Step<'_>) -> Result<()> {
    confirm_risks(online, &risks(online, step).await?)
}

/// Asks before any risk is taken. Where nobody can be asked, a risk that could spoil a deck takes
/// `--yes`, and one that only gives cards away is a warning.
fn confirm_risks(online: &Online<'_>, risks: &[Risk]) -> Result<()> {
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
    // The question comes now, since the dry run would already show the cards to the node.
    if risks.is_empty() { Ok(()) } else { out.confirm("Go ahead anyway?") }
}
