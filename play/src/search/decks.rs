//! The legal decks that each stage of the search tries.

use crate::legality::is_legal;
use chimera_rules::{
    Deck, DeckLimits, Set, Sha2, Slot, Tactic,
    natomon::Natomon,
    protocol::{Entrant, Lineup},
};
use std::{cmp::Reverse, collections::BTreeSet};

/// Beyond this many teams, each would get too few fights to be told from the others.
const MOST_TEAMS: usize = 400;

/// The mightiest legal teams that `fighters` make, with no items. The dice choose a team's order,
/// so each comes in one order only.
pub fn teams(fighters: &[Entrant], limits: DeckLimits) -> Vec<Lineup> {
    let mut teams = vec![Deck(Vec::new())];
    for &card in fighters {
        let slot = Slot { card, items: Vec::new(), tactic: Tactic::Best };
        let larger = teams.iter().map(|team| edited(team, |team| team.0.push(slot.clone())));
        teams.extend(larger.filter(|team| team.check_size().is_ok()).collect::<Vec<_>>());
    }
    teams.retain(|team| is_legal(team, limits));
    // Under a cap, one or two strong monsters may be worth more than three weak ones.
    if limits.set != Set::Natomon || limits.might_cap.is_none() {
        let largest = teams.iter().map(|team| team.0.len()).max();
        teams.retain(|team| Some(team.0.len()) == largest);
    }
    teams.sort_by_cached_key(|team| Reverse(team.might::<Sha2>()));
    teams.truncate(MOST_TEAMS);
    teams
}

/// The best usable item of each class: the rarest, since it boosts the most, and among equals the
/// least worn.
pub fn best_items(cards: Vec<Entrant>) -> Vec<Entrant> {
    let usable = |card: Entrant| match card.card.natomon::<Sha2>()? {
        Natomon::Item(item) if item.durability_left(card.condition) != Some(0) => {
            Some((item, card))
        }
        _ => None,
    };
    let mut items: Vec<_> = cards.into_iter().filter_map(usable).collect();
    items.sort_by_key(|(item, card)| (Reverse(item.rarity), card.condition.wear));
    let mut classes = BTreeSet::new();
    items.into_iter().filter(|(item, _)| classes.insert(item.class)).map(|(_, card)| card).collect()
}

/// Every legal deck that is made by giving one of `items` to one of the deck's fighters.
pub fn equipped(deck: &Lineup, items: &[Entrant], limits: DeckLimits) -> Vec<Lineup> {
    let mut decks = Vec::new();
    for holder in 0..deck.0.len() {
        for &item in items {
            decks.push(edited(deck, |deck| deck.0[holder].items.push(item)));
        }
    }
    decks.retain(|deck| is_legal(deck, limits));
    decks
}

/// The decks that are one change away: of a tactic, a fighter, or an item or its holder.
pub fn one_change_away(
    deck: &Lineup,
    fighters: &[Entrant],
    items: &[Entrant],
    limits: DeckLimits,
) -> Vec<Lineup> {
    let mut decks = equipped(deck, items, limits);
    for (place, slot) in deck.0.iter().enumerate() {
        // Only Natomon follow a tactic.
        for tactic in Tactic::ALL.into_iter().filter(|_| slot.card.card.natomon::<Sha2>().is_some())
        {
            decks.push(edited(deck, |deck| deck.0[place].tactic = tactic));
        }
        for &card in fighters {
            let slot = Slot { card, items: slot.items.clone(), tactic: Tactic::Best };
            decks.push(edited(deck, |deck| deck.0[place] = slot));
        }
        for item in 0..slot.items.len() {
            let without = edited(deck, |deck| _ = deck.0[place].items.remove(item));
            decks.extend(equipped(&without, items, limits));
        }
        // A weak fighter may be worth less than another item for a strong one.
        let without = edited(deck, |deck| _ = deck.0.remove(place));
        decks.extend(equipped(&without, items, limits));
    }
    decks.retain(|changed| changed != deck && is_legal(changed, limits));
    decks
}

pub fn has_same_team(first: &Lineup, second: &Lineup) -> bool {
    first.0.iter().map(|slot| slot.card.id).eq(second.0.iter().map(|slot| slot.card.id))
}

fn edited(deck: &Lineup, edit: impl FnOnce(&mut Lineup)) -> Lineup {
    let mut deck = deck.clone();
    edit(&mut deck);
    deck
}
