//! `duel accept`.

use super::{Id, view};
use crate::{
    arguments::examples,
    commands::{committed, deck},
    ledger::Ledger,
    player::Player,
    rivals::{AgainstFlag, Opposition},
};
use anyhow::Result;
use chimera_play::{Action, Against, Arena, DeckChoice, Intent, sealed::Step};
use clap::Args;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

#[derive(Args)]
#[command(after_help = examples![
    "duel accept 1 12+7:first,9",
    "duel accept 1 auto",
    "duel accept 1 auto --against recent",
])]
pub struct Accept {
    #[command(flatten)]
    duel: Id,
    /// Your cards by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for the best against the opener's
    deck: DeckChoice,
    #[command(flatten)]
    against: AgainstFlag,
}

impl Accept {
    pub async fn run(self, player: &Player<'_>) -> Result<()> {
        let (id, mut odds) = (self.duel.id, Value::Null);
        let checked = async {
            let duel = player.duel(id).await?;
            let arena = Arena::from(&duel.terms);
            let against = self.against.parse(player)?.unwrap_or(Against::Account(duel.opener));
            // Read once, beside the rival's cards, though a named deck needs them too.
            let own = OnceCell::new();
            let read =
                async || anyhow::Ok(Ledger::of(player, player.own_address()).await?.collection());
            let own = async || own.get_or_try_init(read).await.cloned();
            let (own, opposition) =
                tokio::try_join!(own(), Opposition::read(player, against, arena, own()))?;
            let (deck, estimate) =
                deck::choose(player, &own, &self.deck, &opposition, arena).await?;
            odds = json!({ "against": opposition.kind, "estimate": estimate });
            committed::before(player, Step::Fight(&deck)).await?;
            Ok(Action::AcceptDuel { duel: id, deck })
        };
        let intent = Intent::AcceptDuel { duel: id, deck: self.deck.clone() };
        let paid = player.pursue(intent, checked).await?;
        view::report_with(player, paid, id, odds).await
    }
}
