//! `deck check` and `deck suggest`, and the same two steps for the commands that play a deck.

use crate::{
    app::App,
    failure::{failure, refused},
    help::examples,
    input,
    online::Online,
    render::card::{Face, faces},
    rivals::{AgainstFlag, Opposition},
};
use anyhow::Result;
use chimera_client::ledger::Ledger;
use chimera_play::{Against, Collection, DeckChoice, DeckRules, Estimate, Fault, Refusal, ids};
use chimera_rules::{
    Deck, Set,
    elemental::Tier,
    protocol::{Address, CardId, Lineup},
};
use clap::{Args, Subcommand};
use serde_json::json;
use std::future::ready;

#[derive(Subcommand)]
pub enum DeckCommand {
    /// Check that you own a deck and that it is legal, and give its odds against recent fights
    #[command(after_help = examples!["deck check 12+7:first,9", "deck check 12,9 --against bob"])]
    Check {
        /// Cards by id, as MONSTER+ITEM:TACTIC,MONSTER. A tactic is first, second or best
        deck: Deck<CardId>,
        #[command(flatten)]
        fight: Fight,
    },
    /// Find the cards, order, tactics and item holders that do best, by simulation
    #[command(after_help = examples![
        "deck suggest natomon --against bob",
        "deck suggest natomon --against 4+5,6",
        "deck suggest elemental --tier-cap rare --against recent",
    ])]
    Suggest {
        #[arg(value_parser = input::set())]
        set: Set,
        #[command(flatten)]
        fight: Fight,
    },
}

#[derive(Args)]
pub struct Fight {
    /// The highest tier of Elemental that may play
    #[arg(long, value_parser = input::tier(), value_name = "TIER")]
    tier_cap: Option<Tier>,
    #[command(flatten)]
    against: AgainstFlag,
}

impl DeckCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = &Online::connect(app).await?;
        let (Self::Check { fight, .. } | Self::Suggest { fight, .. }) = &self;
        let (against, tier_cap) = (fight.against.parse(online)?, fight.tier_cap);
        let own = Ledger::of(online, online.me()?).await?.collection();
        let read =
            |against, rules| Opposition::read(online, against, rules, ready(Ok(own.clone())));
        let cards = |lineup: &Lineup| faces(lineup.cards().copied().map(Face::from));
        match self {
            Self::Check { deck, .. } => {
                // If the first card is not the player's, the check fails whatever the set.
                let first = deck.cards().next().and_then(|&id| own.card(id));
                let set = first.map_or(Set::Natomon, |first| first.card.set());
                let rules = DeckRules::new(set, tier_cap);
                let lineup = check(online, &own, &deck, rules).await?;
                let opposition = read(against.unwrap_or(Against::Recent), rules).await?;
                let odds = opposition.odds(&lineup)?;
                let json = json!({
                    "set": set, "deck": deck.to_string(), "legal": true,
                    "against": opposition.kind, "estimate": odds,
                });
                app.out.result(json, || {
                    let odds = opposition.describe(&odds);
                    format!("{}\n{deck} is a legal {set} deck. It {odds}", cards(&lineup))
                });
            }
            Self::Suggest { set, .. } => {
                let rules = DeckRules::new(set, tier_cap);
                let opposition = read(against.clone().unwrap_or(Against::Random), rules).await?;
                let lineup = suggest(online, &own, &opposition, rules)?;
                let (deck, odds) = (ids(&lineup), opposition.odds(&lineup)?);
                let json = json!({
                    "set": set, "deck": deck.to_string(), "wins": odds.wins, "runs": odds.fights,
                    "against": opposition.kind, "estimate": odds,
                });
                app.out.result(json, || {
                    format!("{}\n{deck} {}", cards(&lineup), opposition.describe(&odds))
                });
                if against.is_none() {
                    app.out.hint("Name a rival with --against DECK, ACCOUNT or recent.");
                }
                let cap = tier_cap.map(|tier| format!(" --tier-cap {tier}")).unwrap_or_default();
                let open = app.own_command(format!("duel open {set} {deck}{cap}"));
                app.out.hint(format!("Play it with: {open}"));
            }
        }
        Ok(())
    }
}

/// Refuses what the contract would, from a player whose cards are `own`.
pub async fn check(
    online: &Online<'_>,
    own: &Collection,
    deck: &Deck<CardId>,
    rules: DeckRules,
) -> Result<Lineup> {
    let checked = own.lineup(deck, rules);
    if let Err(Fault { error: Refusal::NotOwner(id), .. }) = checked {
        // As the contract does, tell a card that does not exist from one of someone else's.
        Ledger::without_naming_sealed(online, &[id]).await?.card(id)?;
        return Err(refused(Refusal::NotOwner(id)));
    }
    Ok(checked?)
}

/// The cards at fault, if `error` is the contract's refusal of `owner`'s deck and they can be read.
pub async fn fault_behind(
    online: &Online<'_>,
    error: &anyhow::Error,
    (owner, deck): (Address, &Deck<CardId>),
    rules: DeckRules,
) -> Option<Fault> {
    match error.downcast_ref::<chimera_client::Error>()?.refusal()? {
        Refusal::IllegalDeck(_) => {
            Ledger::of(online, owner).await.ok()?.collection().lineup(deck, rules).err()
        }
        refusal @ (Refusal::NotOwner(_) | Refusal::NoSuchCard(_) | Refusal::CardTooNew(_)) => {
            Some(refusal.clone().into())
        }
        _ => None,
    }
}

fn suggest(
    online: &Online<'_>,
    own: &Collection,
    opposition: &Opposition,
    rules: DeckRules,
) -> Result<Lineup> {
    chimera_play::suggest(own, &opposition.rivals, rules).ok_or_else(|| {
        let (set, mint) = (rules.set, online.app.own_command(format!("mint {}", rules.set)));
        failure!("no_deck", "You have no {set} card that can fight here. Get one with `{mint}`.")
    })
}

pub async fn lineup(
    online: &Online<'_>,
    own: &Collection,
    choice: &DeckChoice,
    opposition: &Opposition,
    rules: DeckRules,
) -> Result<Lineup> {
    match choice {
        DeckChoice::Deck(deck) => check(online, own, deck, rules).await,
        DeckChoice::Auto => suggest(online, own, opposition, rules),
    }
}

/// Gives the legal deck that a player chose or had suggested, and tells them its odds.
pub async fn choose(
    online: &Online<'_>,
    own: &Collection,
    choice: &DeckChoice,
    opposition: &Opposition,
    rules: DeckRules,
) -> Result<(Deck<CardId>, Estimate)> {
    let lineup = lineup(online, own, choice, opposition, rules).await?;
    let (deck, odds) = (ids(&lineup), opposition.odds(&lineup)?);
    online.app.out.note(format!("Your deck is {deck}. It {}", opposition.describe(&odds)));
    Ok((deck, odds))
}
