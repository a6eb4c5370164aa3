//! Gabimon: a catalogue of 10,000 numbers, whose battles are one roll.

mod chart;
mod strength;
mod versions;

pub use chart::Type;
pub(crate) use strength::Strengths;
pub use versions::{Finish, Foil, Negative, Positive, Version, Versions};

use crate::{
    Card, Dice, Outcome, Side,
    log::{Entry, Log},
};
use codec::{Decode, Encode, Input};
use scale_info::TypeInfo;
use strength::{Strength, win_percent};

/// How many species can be minted.
pub const SPECIES: u8 = 60;
/// How many cards can be minted. Higher numbers are Arenabots.
pub const SUPPLY: u16 = SPECIES as u16 * COPIES;

const COPIES: u16 = 166;
const LAST_NUMBER: u16 = 10_000;

/// A number from 1 to 10,000.
#[derive(Clone, Copy, Debug, Encode, Eq, Hash, Ord, PartialEq, PartialOrd, TypeInfo)]
pub struct Gabimon(u16);

impl Decode for Gabimon {
    fn decode<I: Input>(input: &mut I) -> Result<Self, codec::Error> {
        Self::new(u16::decode(input)?).ok_or_else(|| "not a Gabimon's number".into())
    }
}

impl Gabimon {
    /// `None` if the catalogue has no such number.
    pub fn new(number: u16) -> Option<Self> {
        (1..=LAST_NUMBER).contains(&number).then_some(Self(number))
    }

    /// The whole catalogue, Arenabots included.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=LAST_NUMBER).map(Self)
    }

    pub(crate) fn at_index(index: usize) -> Self {
        Self(index.min(usize::from(SUPPLY - 1)) as u16 + 1)
    }

    pub const fn number(self) -> u16 {
        self.0
    }

    /// Arenabots are the Divinizos: they have every type, always lose and are never minted.
    pub const fn is_arenabot(self) -> bool {
        self.0 > SUPPLY
    }

    /// From 1 to 60, or 61 for an Arenabot.
    pub const fn species(self) -> u8 {
        ((self.0 - 1) / COPIES) as u8 + 1
    }

    /// The card's type, or `None` for an Arenabot.
    pub fn kind(self) -> Option<Type> {
        self.species_traits().map(|traits| traits.kind)
    }

    pub fn versions(self) -> Versions {
        match self.species_traits() {
            Some(traits) => {
                Versions { legendary: traits.legendary, finish: Finish::of_copy(self.copy()) }
            }
            None => Versions { legendary: true, finish: Finish::Plain },
        }
    }

    /// This card's chance of beating `other`, as the battle's first card.
    pub fn win_percent(self, other: Self) -> u32 {
        win_percent(self.strength(), other.strength())
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::of(self.species_traits()?, self.copy()))
    }

    fn species_traits(self) -> Option<&'static chart::SpeciesTraits> {
        chart::SPECIES_TRAITS.get(usize::from((self.0 - 1) / COPIES))
    }

    fn copy(self) -> u8 {
        ((self.0 - 1) % COPIES) as u8
    }
}

pub(crate) fn duel(cards: [Gabimon; 2], dice: &mut Dice, log: &mut impl Log) -> Outcome {
    for side in Side::BOTH {
        let card = Card::Gabimon(cards[side.index()]);
        log.record(Entry::Enters { side, slot: 0, card, hp: 0, polymorph: false });
    }
    let win_percent = cards[0].win_percent(cards[1]);
    log.record(Entry::Odds { win_percent });
    let winner = if dice.chance(win_percent) { Side::First } else { Side::Second };
    log.record(Entry::Faints { side: winner.other() });
    Outcome { winner: Some(winner), turns: 1, ..Outcome::default() }
}
