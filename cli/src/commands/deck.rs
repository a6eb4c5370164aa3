//! `deck check` and `deck suggest`, and the same two steps for the commands that play a deck.

use crate::{
    app::App,
    failure::{failure, refused},
    help::examples,
    input,
    online::Online,
    output::merged,
    render::card::{Face, faces},
    rivals::{AgainstFlag, Opposition},
};
use anyhow::Result;
use chimera_client::ledger::Ledger;
use chimera_play::{
    Ability, Against, Collection, DeckChoice, Fault, MightCap, NoDeck, Refusal, check_deck, ids,
};
use chimera_rules::{
    Deck, DeckLimits, Set, Sha2,
    elemental::Tier,
    ladder,
    protocol::{CardId, Lineup},
};
use clap::{Args, Subcommand};
use serde_json::json;

#[derive(Subcommand)]
pub enum DeckCommand {
    /// Check that you own a deck and that it is legal, and give its might and its odds
    #[command(after_help = examples!["deck check 12+7:first,9", "deck check 12,9 --against bob"])]
    Check {
        /// Cards by id, as MONSTER+ITEM:TACTIC,MONSTER. A tactic is first, second or best
        deck: Deck<CardId>,
        #[command(flatten)]
        fight: Fight,
    },
    /// Find the cards, tactics and item holders that do best, by simulation
    #[command(after_help = examples![
        "deck suggest natomon --against ladder",
        "deck suggest natomon --against bob",
        "deck suggest natomon --against 4+5,6 --might-cap 900",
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
    cap: CapFlag,
    #[command(flatten)]
    against: AgainstFlag,
}

#[derive(Args)]
pub struct CapFlag {
    /// The most might that either deck may have. An offer's default is its own deck's might
    #[arg(long, value_name = "N|none", allow_negative_numbers = true)]
    pub might_cap: Option<MightCap>,
}

impl CapFlag {
    /// What the player's own deck must keep to.
    pub fn limits(&self, set: Set, tier_cap: Option<Tier>) -> Result<DeckLimits> {
        match self.might_cap.and_then(|cap| cap.0) {
            Some(_) if set == Set::Gabimon => Err(refused(Refusal::MightCapNotAllowed)),
            might_cap => Ok(DeckLimits { tier_cap, might_cap, ..DeckLimits::of(set) }),
        }
    }
}

impl DeckCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        let online = &Online::connect(app).await?;
        let (Self::Check { fight, .. } | Self::Suggest { fight, .. }) = &self;
        let (against, own) = (fight.against.parse(online)?, own_cards(online).await?);
        let (set, choice, usual_rivals) = match &self {
            Self::Check { deck, .. } => {
                // If the first card is not the player's, the check fails whatever the set.
                let first = deck.cards().next().and_then(|&id| own.card(id));
                let set = first.map_or(Set::Natomon, |first| first.card.set());
                (set, DeckChoice::Deck(deck.clone()), Against::Recent)
            }
            Self::Suggest { set, .. } => (*set, DeckChoice::Auto, Against::Random),
        };
        let (mut limits, is_for_ladder) =
            (fight.cap.limits(set, fight.tier_cap)?, against == Some(Against::Ladder));
        if is_for_ladder {
            limits.squad = ladder::limits(set).map_err(refused)?.squad;
        }
        let opposition = Opposition::read(online, against.unwrap_or(usual_rivals), limits).await?;
        let lineup = lineup(online, &own, &choice, &opposition, limits).await?;
        let odds = opposition.odds(app.out, &lineup, limits.might_cap)?;

        let deck = ids(&lineup);
        let fields =
            json!({ "set": set, "deck": deck.to_string(), "might": lineup.might::<Sha2>() });
        let (fields, cards) =
            (merged(fields, odds.json()), faces(lineup.cards().copied().map(Face::from)));
        let (described, sentence) = (with_might(&lineup), &odds.sentence);
        if choice != DeckChoice::Auto {
            let text = || format!("{cards}\nA legal {set} deck: {described}. It {sentence}");
            app.out.result(merged(fields, json!({ "legal": true })), text);
            return Ok(());
        }
        let tally = json!({ "wins": odds.estimate.wins, "runs": odds.estimate.fights });
        let text = || format!("{cards}\nYour best deck is {described}. It {sentence}");
        app.out.result(merged(fields, tally), text);
        if !fight.against.is_given() {
            app.out.hint("Name a rival with --against DECK, ACCOUNT, ladder or recent.");
        }
        let is_for_anyone = !fight.against.is_given() && limits == DeckLimits::of(set);
        let suits_ladder = ladder::limits(set).is_ok_and(|it| check_deck(&lineup, it).is_ok());
        if is_for_ladder
            || (is_for_anyone && suits_ladder && online.game.can(Ability::Ladders).await?)
        {
            app.out
                .hint(format!("Play it with: {}", app.own_command(format!("ladder {set} {deck}"))));
            return Ok(());
        }
        let mut open = format!("duel open {set} {deck}");
        open.extend(fight.tier_cap.map(|tier| format!(" --tier-cap {tier}")));
        app.out.hint(format!("Play it with: {}", app.own_command(open)));
        Ok(())
    }
}

pub async fn own_cards(online: &Online<'_>) -> Result<Collection> {
    Ok(Ledger::of(online, online.me()?).await?.collection())
}

/// Such as `12+7,9, of might 812`.
pub fn with_might(lineup: &Lineup) -> String {
    let deck = ids(lineup);
    lineup.might::<Sha2>().map_or(deck.to_string(), |might| format!("{deck}, of might {might}"))
}

/// The legal deck that a player, whose cards are `own`, has named or wants suggested.
pub async fn lineup(
    online: &Online<'_>,
    own: &Collection,
    choice: &DeckChoice,
    opposition: &Opposition,
    limits: DeckLimits,
) -> Result<Lineup> {
    let DeckChoice::Deck(deck) = choice else {
        return opposition
            .best_answer(own, limits)
            .map_err(|reason| no_deck(online, reason, limits));
    };
    let checked = own.lineup(deck, limits);
    if let Err(Fault { error: Refusal::NotOwner(id), .. }) = checked {
        // As the contract does, tell a card that does not exist from one of someone else's.
        Ledger::named(online, &[id]).await?.card(id)?;
        return Err(refused(Refusal::NotOwner(id)));
    }
    Ok(checked?)
}

fn no_deck(online: &Online<'_>, reason: NoDeck, limits: DeckLimits) -> anyhow::Error {
    match reason {
        NoDeck::NoFighter(set) => {
            let count =
                limits.squad.filter(|&cards| cards > 1).map(|cards| format!(" --count {cards}"));
            let mint = online.app.own_command(format!("mint {set}{}", count.unwrap_or_default()));
            failure!("no_deck", "You have no {set} card that can fight. Get started with `{mint}`.")
        }
        reason => failure!("no_deck", "No deck of yours can play. {reason}"),
    }
}
