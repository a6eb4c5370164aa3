use super::view;
use crate::{commands::committed, help::examples, input, player::Player, rivals::AgainstFlag};
use anyhow::Result;
use chimera_client::messages;
use chimera_play::{Action, DeckChoice, DeckRules, Intent, Refusal};
use chimera_rules::{
    Deck,
    protocol::{Duel, DuelId},
};
use clap::Args;
use serde_json::Value;

#[derive(Args)]
#[command(after_help = examples![
    "duel accept 1 12+7:first,9",
    "duel accept 1 auto",
    "duel accept 1 auto --against recent",
])]
pub struct Accept {
    /// The duel's id
    #[arg(value_parser = input::id)]
    id: DuelId,
    /// Your cards by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for the best against the opener's
    deck: DeckChoice,
    #[command(flatten)]
    against: AgainstFlag,
}

impl Accept {
    pub async fn run(self, player: &Player<'_>) -> Result<()> {
        let (id, mut odds) = (self.id, Value::Null);
        let checked = async {
            let duel = player.duel(id).await?;
            check_invitation(player, id, &duel).await?;
            let rules = DeckRules::from(&duel.terms);
            let (deck, found) =
                committed::deck_to_show(player, (&self.deck, &self.against), duel.opener, rules)
                    .await?;
            odds = found;
            Ok(Action::AcceptDuel { duel: id, deck })
        };
        let intent = Intent::AcceptDuel { duel: id, deck: self.deck.clone() };
        let paid = player.send_chosen(intent, checked).await?;
        view::report(player, paid, id, odds).await
    }
}

/// Refuses a duel that the player can't accept with any deck. The contract looks at the deck last,
/// so a dry run with an empty one finds that out, and shows the node no cards.
async fn check_invitation(player: &Player<'_>, id: DuelId, duel: &Duel) -> Result<()> {
    let message = messages::accept_duel(id, &Deck(Vec::new()), duel.terms.stake);
    match player.game.dry_run(player.signer.account(), message).await?.result {
        Err(error) if !matches!(error.refusal(), None | Some(Refusal::IllegalDeck(_))) => {
            Err(error.into())
        }
        // Any other failure, such as a lack of funds, is explained when the real deck is quoted.
        _ => Ok(()),
    }
}
