//! The legal decks that each stage of the search tries.

use crate::DeckRules;
use chimera_rules::{
    Deck, Sha2, Slot, Tactic,
    natomon::Natomon,
    protocol::{Entrant, Lineup},
};
use std::{cmp::Reverse, collections::BTreeSet};

/// The largest teams that `fighters` make, in every order, with no items.
pub fn teams(fighters: &[Entrant], rules: DeckRules) -> Vec<Lineup> {
    let mut teams: Vec<Lineup> = fighters.iter().copied().map(Deck::single).collect();
    loop {
        let mut larger = Vec::new();
        for team in &teams {
            for &card in fighters {
                let slot = Slot { card, items: Vec::new(), tactic: Tactic::Best };
                larger.push(edited(team, |team| team.0.push(slot)));
            }
        }
        larger.retain(|team| rules.allows(team));
        if larger.is_empty() {
            return teams;
        }
        teams = larger;
    }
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
pub fn equipped(deck: &Lineup, items: &[Entrant], rules: DeckRules) -> Vec<Lineup> {
    let mut decks = Vec::new();
    for holder in 0..deck.0.len() {
        for &item in items {
            decks.push(edited(deck, |deck| deck.0[holder].items.push(item)));
        }
    }
    decks.retain(|deck| rules.allows(deck));
    decks
}

/// The decks that are one change away: of a tactic, the order, a fighter, or an item or its holder.
pub fn one_change_away(
    deck: &Lineup,
    fighters: &[Entrant],
    items: &[Entrant],
    rules: DeckRules,
) -> Vec<Lineup> {
    let mut decks = equipped(deck, items, rules);
    for (place, slot) in deck.0.iter().enumerate() {
        // Only Natomon follow a tactic.
        for tactic in Tactic::ALL.into_iter().filter(|_| slot.card.card.natomon::<Sha2>().is_some())
        {
            decks.push(edited(deck, |deck| deck.0[place].tactic = tactic));
        }
        for earlier in 0..place {
            decks.push(edited(deck, |deck| deck.0.swap(earlier, place)));
        }
        for &card in fighters {
            let slot = Slot { card, items: slot.items.clone(), tactic: Tactic::Best };
            decks.push(edited(deck, |deck| deck.0[place] = slot));
        }
        for item in 0..slot.items.len() {
            let without = edited(deck, |deck| _ = deck.0[place].items.remove(item));
            decks.extend(equipped(&without, items, rules));
        }
        // A weak fighter may be worth less than another item for a strong one.
        let without = edited(deck, |deck| _ = deck.0.remove(place));
        decks.extend(equipped(&without, items, rules));
    }
    decks.retain(|changed| changed != deck && rules.allows(changed));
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
