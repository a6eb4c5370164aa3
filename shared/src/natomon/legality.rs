//! The rules that only Natomon decks have.

use super::{Element, ItemClass, Natomon, Polymorph};
use crate::{Deck, DeckError, Hasher, Playable};

/// A Polymorph's fame under a fame cap: the mean fame of a wild monster.
pub const POLYMORPH_FAME: u32 = 750;

/// The total fame of a deck's cards, which a match may cap.
pub fn deck_fame<H: Hasher, C: Playable>(deck: &Deck<C>) -> u32 {
    let fame = |card: &C| match card.card().natomon::<H>() {
        Some(Natomon::Monster(monster)) => monster.fame,
        Some(Natomon::Polymorph(_)) => POLYMORPH_FAME,
        Some(Natomon::Item(item)) => item.fame,
        None => 0,
    };
    deck.cards().map(fame).sum()
}

pub(crate) fn check_deck<H: Hasher, C: Playable>(deck: &Deck<C>) -> Result<(), DeckError> {
    let mut has_element = [false; Element::ALL.len()];
    for slot in &deck.0 {
        let slots = match slot.card.card().natomon::<H>() {
            Some(Natomon::Monster(monster)) => {
                if has_element[monster.element as usize] {
                    return Err(DeckError::RepeatedElement);
                }
                has_element[monster.element as usize] = true;
                monster.slots
            }
            Some(Natomon::Polymorph(_)) => Polymorph::SLOTS,
            _ => return Err(DeckError::ItemAsMonster),
        };
        let mut has_class = [false; ItemClass::ALL.len()];
        for held in &slot.items {
            let Some(Natomon::Item(item)) = held.card().natomon::<H>() else {
                return Err(DeckError::MonsterAsItem);
            };
            if has_class[item.class as usize] {
                return Err(DeckError::RepeatedItemClass);
            }
            has_class[item.class as usize] = true;
            if item.durability_left(held.condition()) == Some(0) {
                return Err(DeckError::WornOut);
            }
        }
        if slot.items.len() > slots.into() {
            return Err(DeckError::TooManyItems);
        }
    }
    Ok(())
}
