//! From a deck to a team: what is legal, and how Polymorphs, levels and items are applied.

use super::{
    Monster, Mutation, Natomon, Polymorph,
    battle::{Fighter, Team},
    in_generation_1,
    tactics::{self, Orders},
};
use crate::{Deck, DeckError, Dice, Hasher, Outcome, Playable, deck::MAX_MONSTERS, log::Log};

const WILD_LEVEL: u8 = 50;
const WILD_HEIGHTS: u32 = 1_000_000;

/// The rules that only Natomon decks have.
pub(crate) fn check_deck<H: Hasher, C: Playable>(deck: &Deck<C>) -> Result<(), DeckError> {
    /// Adds `member` to a set of bits, and tells whether it was there already.
    fn repeats(set: &mut u8, member: u8) -> bool {
        let bit = 1 << member;
        let was_there = *set & bit != 0;
        *set |= bit;
        was_there
    }

    let mut elements = 0;
    for slot in &deck.0 {
        let slots = match slot.card.card().natomon::<H>() {
            Some(Natomon::Monster(monster)) if repeats(&mut elements, monster.element as u8) => {
                return Err(DeckError::RepeatedElement);
            }
            Some(Natomon::Monster(monster)) => monster.slots,
            Some(Natomon::Polymorph(_)) => Polymorph::SLOTS,
            _ => return Err(DeckError::ItemAsMonster),
        };
        let mut classes = 0;
        for held in &slot.items {
            let Some(Natomon::Item(item)) = held.card().natomon::<H>() else {
                return Err(DeckError::MonsterAsItem);
            };
            if repeats(&mut classes, item.class as u8) {
                return Err(DeckError::RepeatedItemClass);
            }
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

pub(crate) fn duel<H: Hasher, C: Playable>(
    decks: [&Deck<C>; 2],
    dice: &mut Dice,
    log: &mut impl Log,
) -> Outcome {
    let first = prepare::<H, C>(decks[0], Strength::Printed, dice);
    let second = prepare::<H, C>(decks[1], Strength::Printed, dice);
    let outcome =
        tactics::fight([first.team, second.team], [first.orders, second.orders], dice, log);
    let fame = outcome.winner.map_or(0, |side| [first.fame, second.fame][side.index()]);
    Outcome { fame, ..outcome }
}

pub(crate) fn challenge<H: Hasher, C: Playable>(
    deck: &Deck<C>,
    dice: &mut Dice,
    log: &mut impl Log,
) -> Outcome {
    let mut wild = Team::new();
    for _ in 0..deck.0.len().min(MAX_MONSTERS) {
        let mut monster = wild_monster::<H>(dice);
        monster.stats.scale_to_level(WILD_LEVEL);
        wild.push(fighter(&monster, false));
    }
    let challenger = prepare::<H, C>(deck, Strength::ByLevel, dice);
    tactics::fight([challenger.team, wild], [challenger.orders, Orders::default()], dice, log)
}

#[derive(Clone, Copy, PartialEq)]
enum Strength {
    Printed,
    ByLevel,
}

#[derive(Default)]
struct Prepared {
    team: Team,
    orders: Orders,
    fame: u32,
}

fn prepare<H: Hasher, C: Playable>(
    deck: &Deck<C>,
    strength: Strength,
    dice: &mut Dice,
) -> Prepared {
    let mut prepared = Prepared::default();
    for slot in deck.0.iter().take(MAX_MONSTERS) {
        let (starting_level, mut monster, polymorph) = match slot.card.card().natomon::<H>() {
            Some(Natomon::Monster(monster)) => (monster.starting_level, monster, false),
            Some(Natomon::Polymorph(card)) => (card.starting_level, wild_monster::<H>(dice), true),
            _ => continue,
        };
        if strength == Strength::ByLevel {
            monster.stats.scale_to_level(slot.card.level(starting_level));
        }
        prepared.fame += monster.fame;
        for held in slot.items.iter().take(monster.slots.into()) {
            if let Some(Natomon::Item(item)) = held.card().natomon::<H>() {
                prepared.fame += item.fame;
                item.boosts
                    .iter()
                    .for_each(|boost| monster.stats.change(boost.stat, 1, 1, boost.amount));
            }
        }
        monster.stats.apply_limits();
        prepared.orders[prepared.team.len()] = slot.tactic;
        prepared.team.push(fighter(&monster, polymorph));
    }
    prepared
}

fn fighter(monster: &Monster, polymorph: bool) -> Fighter {
    Fighter {
        height: monster.height,
        polymorph,
        chameleon: monster.mutation == Some(Mutation::Chameleon),
        element: monster.element,
        stats: monster.stats,
        hp: monster.stats.hp,
    }
}

/// Four rolls in five succeed, so even 100 failures in a row are beyond anyone's reach.
fn wild_monster<H: Hasher>(dice: &mut Dice) -> Monster {
    loop {
        let height = dice.below(WILD_HEIGHTS);
        if !in_generation_1(height)
            && let Natomon::Monster(monster) = Natomon::new::<H>(height)
        {
            return monster;
        }
    }
}
