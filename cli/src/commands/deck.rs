//! `deck check` and `deck suggest`.

use crate::{
    app::App,
    arguments::examples,
    failure::{failure, refused},
    input,
    ledger::Ledger,
    odds,
    online::Online,
    render::card::{Face, faces},
};
use anyhow::Result;
use chimera_rules::{
    Deck, DeckError, Set, Sha2,
    elemental::Tier,
    protocol::{CardId, Error, Lineup},
};
use clap::Subcommand;
use serde_json::json;
use std::convert::Infallible;

#[derive(Subcommand)]
pub enum DeckCommand {
    /// Check that you own a deck and that it is legal
    #[command(after_help = examples!["deck check 12+7:first,9"])]
    Check {
        /// Cards by id, as MONSTER+ITEM:TACTIC,MONSTER. A tactic is first, second or best
        deck: Deck<CardId>,
        /// The highest tier of Elemental that may play
        #[arg(long, value_parser = input::tier(), value_name = "TIER")]
        tier_cap: Option<Tier>,
    },
    /// Find a strong deck among your cards, by simulation
    #[command(after_help = examples!["deck suggest natomon", "deck suggest elemental --tier-cap rare"])]
    Suggest {
        #[arg(value_parser = input::set())]
        set: Set,
        /// The highest tier of Elemental that may play
        #[arg(long, value_parser = input::tier(), value_name = "TIER")]
        tier_cap: Option<Tier>,
    },
}

impl DeckCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = Online::connect(app).await?;
        let own = Ledger::of(&online, online.me()?).await?;
        let cards = |lineup: &Lineup| faces(lineup.cards().copied().map(Face::from));
        match self {
            Self::Check { deck, tier_cap } => {
                let (set, lineup) = check(&online, &own, &deck, None, tier_cap).await?;
                let json = json!({ "set": set, "deck": deck.to_string(), "legal": true });
                app.out
                    .result(json, || format!("{}\n{deck} is a legal {set} deck.", cards(&lineup)));
            }
            Self::Suggest { set, tier_cap } => {
                let (lineup, wins) = suggest(&online, &own, set, tier_cap)?;
                let deck = ids(&lineup);
                let json = json!({ "set": set, "deck": deck.to_string(), "wins": wins, "runs": odds::RIVALS });
                app.out.result(json, || {
                    format!(
                        "{}\n{deck} beat {wins} of {} random decks of its size.",
                        cards(&lineup),
                        odds::RIVALS
                    )
                });
                app.out.hint(format!(
                    "Play it with: {}",
                    app.own_command(format!("duel open {set} {deck}"))
                ));
            }
        }
        Ok(())
    }
}

/// Refuses what the contract would, from a player whose cards are `own`. With no `set`, the first card's is meant.
pub async fn check(
    online: &Online<'_>,
    own: &Ledger,
    deck: &Deck<CardId>,
    set: Option<Set>,
    tier_cap: Option<Tier>,
) -> Result<(Set, Lineup)> {
    deck.check_size().map_err(refused)?;
    if let Some(&id) = deck.cards().find(|&&id| own.card(id).is_err()) {
        // This deck won't be sealed, and the card is not the player's, so asking gives nothing away.
        Ledger::named(online, &[id]).await?.card(id)?;
        return Err(refused(Error::NotOwner(id)));
    }
    let lineup = own.lineup(deck)?;
    let set = set
        .or(lineup.cards().next().map(|first| first.card.set()))
        .ok_or_else(|| refused(DeckError::Empty))?;
    lineup.check::<Sha2>(set, tier_cap).map_err(refused)?;
    Ok((set, lineup))
}

pub fn suggest(
    online: &Online<'_>,
    own: &Ledger,
    set: Set,
    tier_cap: Option<Tier>,
) -> Result<(Lineup, u64)> {
    odds::suggest(&own.entrants(), set, tier_cap).ok_or_else(|| {
        let mint = online.app.own_command(format!("mint {set}"));
        failure!("no_deck", "You have no {set} card that can fight here. Get one with `{mint}`.")
    })
}

pub fn ids(lineup: &Lineup) -> Deck<CardId> {
    let Ok(deck) = lineup.try_map(|entrant| Ok::<_, Infallible>(entrant.id));
    deck
}
