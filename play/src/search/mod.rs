//! Finding a strong deck.
//!
//! There are far too many decks to try, so the search narrows in stages: lone fighters, then teams
//! in every order, then items on every holder, and last single changes to the best deck. The search
//! leaves legality to the rules, so it works for every set. Its budget is in fights and not in
//! time, so every machine finds the same deck.

mod decks;
mod trials;

use crate::{Collection, DeckRules, Rivals, rivals::random_decks};
use chimera_rules::{
    Deck, Sha2,
    protocol::{Entrant, Lineup},
};
use std::collections::BTreeMap;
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

const FIGHTERS_PER_ELEMENT: usize = 3;
const MOST_FIGHTERS: usize = 12;
const TEAMS_KEPT: usize = 6;
const RANDOM_DECKS: usize = 120;

/// The deck among `cards` that did best against `rivals`, or against random decks if there are no
/// rivals. `None` if no card can fight.
pub fn suggest(cards: &Collection, rivals: &Rivals, rules: DeckRules) -> Option<Lineup> {
    let search = Search::new(cards, rivals, rules, &THOROUGH)?;
    let mut best = search.best_decks(&THOROUGH).into_iter().next()?;
    for _ in 0..MOST_CHANGES {
        let changed = decks::one_change_away(&best, &search.fighters, &search.items, rules);
        match search.trials.rank(changed, 1, CHANGE_FIGHTS).into_iter().next() {
            Some(changed) if search.trials.is_better(&changed, &best) => best = changed,
            _ => break,
        }
    }
    Some(best)
}

/// A few of the strongest decks among `cards`, no two with the same fighters in the same order.
pub(crate) fn strongest(cards: &Collection, rules: DeckRules) -> Vec<Lineup> {
    let Some(mut search) = Search::new(cards, &Rivals::Random, rules, &ROUGH) else {
        return Vec::new();
    };
    // Any good deck beats random ones, so a second pass ranks decks against the first pass's best.
    search.trials = Trials::new(search.best_decks(&ROUGH));
    search.best_decks(&ROUGH)
}

struct Search {
    rules: DeckRules,
    /// The shortlist of fighters.
    fighters: Vec<Entrant>,
    items: Vec<Entrant>,
    teams: Vec<Lineup>,
    trials: Trials,
}

impl Search {
    fn new(cards: &Collection, rivals: &Rivals, rules: DeckRules, effort: &Effort) -> Option<Self> {
        let (fighters, items): (Vec<Entrant>, Vec<Entrant>) = cards
            .cards()
            .filter(|card| card.card.set() == rules.set)
            .partition(|&&card| rules.allows(&Deck::single(card)));
        let rival_decks = |size| match rivals {
            Rivals::Decks(rivals) if !rivals.is_empty() => {
                rivals.iter().map(|rival| rival.lineup.clone()).collect::<Vec<_>>()
            }
            _ => random_decks(rules, size, b"search")
                .take(RANDOM_DECKS)
                .map(|(deck, _)| deck)
                .collect(),
        };
        let lone_rivals = rival_decks(1).into_iter().flat_map(|deck| deck.0);
        let lone_rivals = Trials::new(lone_rivals.map(|slot| Deck(vec![slot])).collect());
        let fighters = shortlist(&fighters, &lone_rivals, effort.fighters);
        let teams = decks::teams(&fighters, rules);
        let trials = Trials::new(rival_decks(teams.first()?.0.len()));
        let items = decks::best_items(items);
        Some(Self { rules, fighters, items, teams, trials })
    }

    /// The best teams, best first, each with the item and holder that suit it.
    fn best_decks(&self, effort: &Effort) -> Vec<Lineup> {
        let mut teams = self.trials.rank(self.teams.clone(), TEAMS_KEPT, effort.teams);
        teams.truncate(TEAMS_KEPT);
        let equipped = teams.iter().flat_map(|team| decks::equipped(team, &self.items, self.rules));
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

/// The best lone fighters of each element. Monsters of one element can't play together, so a
/// shortlist of the best overall might make no legal team.
fn shortlist(fighters: &[Entrant], trials: &Trials, fights: usize) -> Vec<Entrant> {
    let mut by_element = BTreeMap::<_, Vec<Lineup>>::new();
    for &card in fighters {
        let element = card.card.traits::<Sha2>().into_iter().find(|(name, _)| *name == "element");
        by_element.entry(element).or_default().push(Deck::single(card));
    }
    let mut best = Vec::new();
    for group in by_element.into_values() {
        let share = fights * group.len() / fighters.len();
        let ranked = trials.rank(group, FIGHTERS_PER_ELEMENT, share);
        best.extend(ranked.into_iter().take(FIGHTERS_PER_ELEMENT));
    }
    let best = trials.rank(best, MOST_FIGHTERS, fights / 10).into_iter().take(MOST_FIGHTERS);
    best.map(|lone| lone.0[0].card).collect()
}
