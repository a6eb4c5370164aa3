//! From a deck to a team: how Polymorphs, levels and items are applied.

use super::{Fighter, Monster, Natomon, Polymorph, in_generation_1};
use crate::{Card, Deck, Dice, Hasher, Playable, deck::MAX_MONSTERS};
use arrayvec::ArrayVec;

const WILD_LEVEL: u8 = 50;
const WILD_HEIGHTS: u32 = 1_000_000;
const MAX_ITEMS: usize = Polymorph::SLOTS as usize;

/// A side's monsters, ready to fight.
#[derive(Clone, Debug, Default)]
pub(super) struct Team {
    pub fighters: ArrayVec<Fighter, MAX_MONSTERS>,
    /// The fame that the side earns by winning.
    pub fame: u32,
}

impl Team {
    /// The wild monsters that a challenger meets.
    pub fn wild<H: Hasher>(size: usize, dice: &mut Dice) -> Self {
        let mut team = Self::default();
        for _ in 0..size.min(MAX_MONSTERS) {
            let mut monster = wild_monster::<H>(dice);
            monster.stats.scale_to_level(WILD_LEVEL);
            team.fighters.push(Fighter::new(&monster, false));
        }
        team
    }

    pub fn is_beaten(&self) -> bool {
        self.fighters.iter().all(|fighter| fighter.hp == 0)
    }

    /// The team's HP left, and its starting HP.
    pub fn hp(&self) -> (u32, u32) {
        let (mut left, mut total) = (0, 0);
        for fighter in &self.fighters {
            left += fighter.hp;
            total += fighter.stats.hp;
        }
        (left, total)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Strength<'a> {
    Printed,
    /// Scaled to the level that the function returns for a monster's index in the deck and starting
    /// level.
    ByLevel(&'a dyn Fn(usize, u8) -> u8),
}

/// A copy of a deck that needs no allocation, so that a battle can keep it until step 0.
#[derive(Clone, Debug)]
pub(super) struct Roster(ArrayVec<Member, MAX_MONSTERS>);

#[derive(Clone, Debug)]
struct Member {
    height: u32,
    items: ArrayVec<u32, MAX_ITEMS>,
}

impl Roster {
    pub fn of<C: Playable>(deck: &Deck<C>) -> Self {
        let mut members = ArrayVec::new();
        for slot in deck.0.iter().take(MAX_MONSTERS) {
            let Card::Natomon(height) = *slot.card.card() else { continue };
            let mut items = ArrayVec::new();
            for item in slot.items.iter().take(MAX_ITEMS) {
                if let Card::Natomon(height) = *item.card() {
                    items.push(height);
                }
            }
            members.push(Member { height, items });
        }
        Self(members)
    }

    pub fn prepare<H: Hasher>(&self, strength: Strength<'_>, dice: &mut Dice) -> Team {
        let mut team = Team::default();
        for (place, member) in self.0.iter().enumerate() {
            let (starting_level, mut monster, polymorph) = match Natomon::new::<H>(member.height) {
                Natomon::Monster(monster) => (monster.starting_level, monster, false),
                Natomon::Polymorph(card) => (card.starting_level, wild_monster::<H>(dice), true),
                Natomon::Item(_) => continue,
            };
            if let Strength::ByLevel(level) = strength {
                monster.stats.scale_to_level(level(place, starting_level));
            }
            team.fame += monster.fame;
            for &height in member.items.iter().take(monster.slots.into()) {
                if let Natomon::Item(item) = Natomon::new::<H>(height) {
                    team.fame += item.fame;
                    monster.stats.boost(&item);
                }
            }
            monster.stats.apply_limits();
            team.fighters.push(Fighter::new(&monster, polymorph));
        }
        team
    }
}

/// The loop needs no limit: four rolls in five succeed, so nobody can find a seed with even 100
/// failures in a row.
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
