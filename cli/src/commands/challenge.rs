use super::{
    deck,
    results::{self, Wait},
};
use crate::{app::App, help::examples, input, player::Player, rivals::Opposition};
use anyhow::Result;
use chimera_play::{Action, DeckChoice, Intent, ids};
use chimera_rules::{DeckLimits, Set};
use clap::Args;

const MOST_FIGHTS: u32 = 100;

#[derive(Args)]
#[command(after_help = examples!["challenge 12+7:first,9", "challenge auto --repeat 5"])]
pub struct Challenge {
    /// Your Natomon by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for a suggested deck
    deck: DeckChoice,
    /// Fight this many challenges in turn, up to 100, and pay for each
    #[arg(long, default_value = "1", value_name = "N", value_parser = fights)]
    repeat: u32,
    #[command(flatten)]
    wait: Wait,
}

fn fights(text: &str) -> Result<u32, String> {
    let count = input::number(text).ok().filter(|count| (1..=MOST_FIGHTS).contains(count));
    count.ok_or_else(|| format!("give a whole number from 1 to {MOST_FIGHTS}"))
}

impl Challenge {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = Player::connect(app).await?;
        for fight in 1..=self.repeat {
            if self.repeat > 1 {
                app.out.note(format!("Challenge {fight} of {}.", self.repeat));
            }
            let intent = Intent::Challenge { deck: self.deck.clone() };
            let paid = player.send_chosen(intent, self.action(&player)).await?;
            results::follow(&player, paid, self.wait).await?;
        }
        Ok(())
    }

    /// The cards are read for each fight, since the last may have worn out an item.
    async fn action(&self, player: &Player<'_>) -> Result<Action> {
        let (limits, own) = (DeckLimits::of(Set::Natomon), deck::own_cards(player).await?);
        let lineup =
            deck::lineup(player, &own, &self.deck, &Opposition::random(limits), limits).await?;
        if self.deck == DeckChoice::Auto {
            player.app.out.note(format!("Your deck is {}.", deck::with_might(&lineup)));
        }
        Ok(Action::Challenge { deck: ids(&lineup) })
    }
}
