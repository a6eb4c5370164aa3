//! Finding a strong deck.
//!
//! There are far too many decks to try, so the search narrows in stages: lone fighters, then teams,
//! then items on every holder, and last single changes to the best deck. The search leaves legality
//! to the rules, so it works for every set. Its budget is in fights and not in time, so every
//! machine finds the same deck.

mod decks;
mod shortlist;
mod trials;

use crate::{Collection, Rivals, legality::is_legal, rivals::random_decks};
use chimera_rules::{
    Deck, DeckLimits, Set, Sha2,
    elemental::SQUAD,
    protocol::{Entrant, Lineup},
};
use trials::Trials;

/// About how many fights each stage takes.
struct Effort {
    fighters: usize,
    teams: usize,
    items: usize,
}

const THOROUGH: Effort = Effort { fighters: 12_000, teams: 20_000, items: 8_000 };
/// Enough for guessing what a rival would play.
const ROUGH: Effort = Effort { fighters: 2_400, teams: 3_600, items: 2_400 };
/// The fights spent on finding each change to the best deck.
const CHANGE_FIGHTS: usize = 5_000;
const MOST_CHANGES: usize = 4;

const TEAMS_KEPT: usize = 6;
const RANDOM_DECKS: usize = 120;

/// Why no deck can be suggested. It displays as the cause, and then what to do.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum NoDeck {
    #[error("No {0} card there can fight. Mint or buy some.")]
    NoFighter(Set),
    #[error(
        "Every Elemental there is above the tier cap. Get a lower one, or choose another duel."
    )]
    AboveTierCap,
    #[error(
        "This takes a squad of {SQUAD} Elementals, and only {able} can play. Get more, or choose a \
         duel of single cards."
    )]
    NoSquad { able: usize },
    #[error(
        "The weakest deck has a might of {least}, and the cap is {cap}. Get weaker cards, choose \
         an offer with a higher cap, or open one of your own."
    )]
    AboveMightCap { least: u32, cap: u32 },
}

/// The deck among `cards` that did best against `rivals`, or against random decks if there are no
/// rivals. Elementals come as a squad wherever one is allowed and can be made.
pub fn suggest(cards: &Collection, rivals: &Rivals, limits: DeckLimits) -> Result<Lineup, NoDeck> {
    let search = Search::new(cards, rivals, limits, &THOROUGH)?;
    let mut best = search.best_decks(&THOROUGH).swap_remove(0);
    for _ in 0..MOST_CHANGES {
        let changed = decks::one_change_away(&best, &search.fighters, &search.items, limits);
        match search.trials.rank(changed, 1, CHANGE_FIGHTS).into_iter().next() {
            Some(changed) if search.trials.is_better(&changed, &best) => best = changed,
            _ => break,
        }
    }
    Ok(best)
}

/// A few of the strongest decks among `cards`, no two with the same fighters.
pub(crate) fn strongest(cards: &Collection, limits: DeckLimits) -> Vec<Lineup> {
    let Ok(mut search) = Search::new(cards, &Rivals::Random, limits, &ROUGH) else {
        return Vec::new();
    };
    // Any good deck beats random ones, so a second pass ranks decks against the first pass's best.
    search.trials = Trials::new(search.best_decks(&ROUGH));
    search.best_decks(&ROUGH)
}

struct Search {
    limits: DeckLimits,
    /// The shortlist of fighters.
    fighters: Vec<Entrant>,
    items: Vec<Entrant>,
    /// There is at least one.
    teams: Vec<Lineup>,
    trials: Trials,
}

impl Search {
    fn new(
        cards: &Collection,
        rivals: &Rivals,
        limits: DeckLimits,
        effort: &Effort,
    ) -> Result<Self, NoDeck> {
        let of_set: Vec<_> = cards.cards().filter(|it| it.card.set() == limits.set).collect();
        let alone = DeckLimits { might_cap: None, squad: None, ..limits };
        let (able, others): (Vec<Entrant>, Vec<Entrant>) =
            of_set.into_iter().partition(|&&card| is_legal(&Deck::single(card), alone));
        if able.is_empty() {
            let is_tier_too_high = limits.set == Set::Elemental && !others.is_empty();
            return Err(if is_tier_too_high {
                NoDeck::AboveTierCap
            } else {
                NoDeck::NoFighter(limits.set)
            });
        }

        let rival_decks = |fighters| -> Vec<Lineup> {
            match &rivals.able_to_meet(limits.set, fighters)[..] {
                [] => {
                    let decks = random_decks(limits, fighters, b"search");
                    decks.take(RANDOM_DECKS).map(|(deck, _)| deck).collect()
                }
                known => known.iter().map(|rival| rival.lineup.clone()).collect(),
            }
        };
        let lone_rivals = rival_decks(limits.squad.map_or(1, usize::from)).into_iter();
        let lone_rivals = lone_rivals.flat_map(|deck| deck.0).map(|slot| Deck(vec![slot]));
        let lone_trials = Trials::new(lone_rivals.collect());
        let fighters = shortlist::of(&able, limits.might_cap, &lone_trials, effort.fighters);
        let teams = decks::teams(&fighters, limits);
        let largest = teams.iter().map(|team| team.0.len()).max();
        let mut trials =
            Trials::new(rival_decks(largest.ok_or_else(|| why_no_team(&able, limits))?));
        if let Rivals::Ladder(field) = rivals {
            trials = trials.on_ladder(field);
        }
        Ok(Self { limits, fighters, items: decks::best_items(others), teams, trials })
    }

    /// The best teams, best first, each with the item and holder that suit it.
    fn best_decks(&self, effort: &Effort) -> Vec<Lineup> {
        let mut teams = self.trials.rank(self.teams.clone(), TEAMS_KEPT, effort.teams);
        teams.truncate(TEAMS_KEPT);
        let equipped =
            teams.iter().flat_map(|team| decks::equipped(team, &self.items, self.limits));
        let candidates = teams.iter().cloned().chain(equipped).collect();
        let mut best: Vec<Lineup> = Vec::new();
        for deck in self.trials.rank(candidates, 1, effort.items) {
            if !best.iter().any(|better| decks::has_same_team(better, &deck)) {
                best.push(deck);
            }
        }
        best
    }
}

/// `able` are the cards that could fight alone, if there were no might cap.
fn why_no_team(able: &[Entrant], limits: DeckLimits) -> NoDeck {
    let needed = limits.squad.map_or(1, usize::from);
    if able.len() < needed {
        return NoDeck::NoSquad { able: able.len() };
    }
    let mut mights: Vec<_> =
        able.iter().filter_map(|&card| Deck::single(card).might::<Sha2>()).collect();
    mights.sort_unstable();
    let least = mights.iter().take(needed).sum();
    NoDeck::AboveMightCap { least, cap: limits.might_cap.unwrap_or(0) }
}
