//! The rules that only Natomon decks have, and their might.

use super::{Element, ItemClass, Monster, Mutation, Natomon, Polymorph};
use crate::{Deck, DeckError, Hasher, Playable};

const POLYMORPH_MIGHT: u32 = 350;
const POLYMORPH_MIGHT_PER_ITEM: u32 = 40;

/// Checks a deck, and returns its might. One pass does both, since deriving a card is most of the
/// cost of each.
pub(crate) fn check_deck<H: Hasher, C: Playable>(deck: &Deck<C>) -> Result<u32, DeckError> {
    let mut might = 0;
    let mut has_element = [false; Element::ALL.len()];
    for slot in &deck.0 {
        let mut monster = match slot.card.card().natomon::<H>() {
            Some(Natomon::Monster(monster)) => {
                if has_element[monster.element as usize] {
                    return Err(DeckError::RepeatedElement);
                }
                has_element[monster.element as usize] = true;
                Some(monster)
            }
            Some(Natomon::Polymorph(_)) => None,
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
            if let Some(monster) = &mut monster {
                monster.stats.boost(&item);
            }
        }
        let slots = monster.as_ref().map_or(Polymorph::SLOTS, |monster| monster.slots);
        if slot.items.len() > slots.into() {
            return Err(DeckError::TooManyItems);
        }
        might += match &mut monster {
            Some(monster) => {
                monster.stats.apply_limits();
                might_of(monster)
            }
            None => POLYMORPH_MIGHT + POLYMORPH_MIGHT_PER_ITEM * slot.items.len() as u32,
        };
    }
    Ok(might)
}

/// How long a monster lasts, times how hard it strikes. Armor also counts by itself, or a weak
/// monster that can't be hurt would win nearly every capped fight.
fn might_of(Monster { stats, mutation, .. }: &Monster) -> u32 {
    let [first, second] = stats.attacks.map(|attack| {
        attack.power.saturating_sub(20).max(10) * attack.accuracy * (100 + attack.speed)
    });
    let mut might = u64::from(2 * stats.hp + 5 * stats.armor) * u64::from(first.max(second))
        / u64::from(100 - stats.dodge)
        / 20_000
        * u64::from(100 + stats.crit_chance)
        / 115;
    if *mutation == Some(Mutation::Chameleon) {
        might = might * 3 / 2;
    }
    might as u32 + stats.armor * stats.armor / 50 + 1
}
