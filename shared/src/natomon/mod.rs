//! Natomon: monsters and items whose every trait is read from the hash of a Bitcoin height.

mod battle;
mod choice;
mod class;
mod dna;
mod fighter;
// Only views need this module. Compiling it into the contract would reorder the blob's code.
#[cfg(feature = "serde")]
mod genes;
mod item;
mod legality;
mod monster;
mod mutation;
mod stats;
mod tactics;
mod team;

pub use battle::{Battle, MAX_STEPS, MAX_TURNS};
pub use choice::{Choice, ParseChoiceError, Which};
pub use class::{ItemClass, MonsterClass};
pub use dna::Dna;
pub use fighter::Fighter;
pub use item::{Boost, Item};
pub(crate) use legality::check_deck;
pub use monster::{Element, Gender, Monster, Polymorph, Rarity};
pub use mutation::Mutation;
pub use stats::{Attack, Stat, Stats};
pub use tactics::Tactics;
pub(crate) use tactics::{challenge, duel};

use crate::Hasher;
use class::Class;

/// How many cards Generation 1 has.
pub const SUPPLY: u16 = 4 * SPAN;
/// The height of the GOD.
pub const GOD: u32 = 660_511;
/// The height of the ARTEFACT.
pub const ARTEFACT: u32 = 660_734;
/// The level at which a monster has its printed stats.
pub(crate) const MAX_LEVEL: u8 = 100;

/// Generation 1 is four of Bitcoin's difficulty periods.
const SPAN: u16 = 2016;
const FIRST_HEIGHTS: [u32; 4] = [60_480, 489_888, 659_232, 701_568];

/// Every height of Generation 1, in order.
pub fn heights() -> impl Iterator<Item = u32> {
    (0..SUPPLY).map(height)
}

/// Whether the card of this height can be minted. Others are met only as wild monsters.
pub fn in_generation_1(height: u32) -> bool {
    FIRST_HEIGHTS.iter().any(|&first| height.wrapping_sub(first) < SPAN.into())
}

pub(crate) fn height(index: u16) -> u32 {
    FIRST_HEIGHTS[usize::from(index / SPAN) % 4] + u32::from(index % SPAN)
}

/// The index of `height` in [`heights`].
pub(crate) fn index(height: u32) -> Option<usize> {
    let period =
        FIRST_HEIGHTS.iter().position(|&first| height.wrapping_sub(first) < SPAN.into())?;
    Some(period * usize::from(SPAN) + (height - FIRST_HEIGHTS[period]) as usize)
}

/// The card that a height's DNA makes.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Natomon {
    Monster(Monster),
    Polymorph(Polymorph),
    Item(Item),
}

impl Natomon {
    /// Derives the card of any height.
    pub fn new<H: Hasher>(height: u32) -> Self {
        Self::with_dna(height, Dna::of::<H>(height))
    }

    /// Not generic, so that the contract has it compiled for speed.
    #[inline(never)]
    fn with_dna(height: u32, dna: Dna) -> Self {
        let index = dna.index();
        match class::of(height, &index) {
            Class::Monster(class) => {
                Self::Monster(Monster::new(height, dna, class, Rarity::of(&index)))
            }
            Class::Polymorph => Self::Polymorph(Polymorph::new(height, dna)),
            Class::Item(class) => Self::Item(Item::new(height, dna, class, Rarity::of(&index))),
        }
    }

    /// The level that a monster or Polymorph is minted at.
    pub fn starting_level(&self) -> Option<u8> {
        match self {
            Self::Monster(monster) => Some(monster.starting_level),
            Self::Polymorph(polymorph) => Some(polymorph.starting_level),
            Self::Item(_) => None,
        }
    }
}
