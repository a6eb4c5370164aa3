//! A card of any set.

use crate::{Hasher, elemental::Origin, gabimon::Gabimon, natomon};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

named_enum! {
    Set { Natomon = "natomon", Elemental = "elemental", Gabimon = "gabimon" }
}

impl Set {
    /// The most cards of this set that can exist at once.
    pub const fn cap(self) -> u16 {
        match self {
            Self::Natomon => natomon::SUPPLY,
            Self::Elemental => crate::elemental::POPULATION_CAP,
            Self::Gabimon => crate::gabimon::SUPPLY,
        }
    }
}

/// A card's identity, from which all of its traits are derived.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, Hash, PartialEq, TypeInfo)]
pub enum Card {
    /// A Bitcoin block height: see [`natomon::Natomon::new`].
    Natomon(u32),
    /// The seed and recipe that [`Origin::roll`] rolls the card from.
    Elemental(Origin),
    /// A number in the catalogue.
    Gabimon(Gabimon),
}

/// What fights have done to a Natomon. Other sets' cards never change.
#[derive(Clone, Copy, Debug, Decode, Default, Encode, Eq, PartialEq, TypeInfo)]
pub struct Condition {
    /// The fights that an item has entered.
    pub wear: u8,
    /// The challenges that a monster has won, up to 100.
    pub wins: u8,
}

impl Condition {
    /// The condition of `item` after entering one more fight. The ARTEFACT never wears.
    pub fn worn(self, item: &Card) -> Self {
        let wears = *item != Card::Natomon(natomon::ARTEFACT);
        Self { wear: self.wear.saturating_add(wears.into()), ..self }
    }

    /// A monster's condition after winning a challenge.
    pub fn promoted(self) -> Self {
        Self { wins: self.wins.saturating_add(1).min(natomon::MAX_LEVEL), ..self }
    }

    /// The level of a monster that began at `starting_level`.
    pub fn level(self, starting_level: u8) -> u8 {
        starting_level.saturating_add(self.wins).min(natomon::MAX_LEVEL)
    }
}

impl Card {
    pub const fn set(&self) -> Set {
        match self {
            Self::Natomon(_) => Set::Natomon,
            Self::Elemental(_) => Set::Elemental,
            Self::Gabimon(_) => Set::Gabimon,
        }
    }

    /// The level in challenges. `None` for any card but a Natomon monster.
    pub fn level<H: Hasher>(&self, condition: Condition) -> Option<u8> {
        Some(condition.level(self.natomon::<H>()?.starting_level()?))
    }

    /// The fights that an item has left. `None` for the ARTEFACT, and for cards that are not items.
    pub fn durability_left<H: Hasher>(&self, condition: Condition) -> Option<u8> {
        match self.natomon::<H>()? {
            natomon::Natomon::Item(item) => item.durability_left(condition),
            _ => None,
        }
    }

    /// The monster, Polymorph or item that a Natomon card is. `None` for the other sets.
    pub fn natomon<H: Hasher>(&self) -> Option<natomon::Natomon> {
        match *self {
            Self::Natomon(height) => Some(natomon::Natomon::new::<H>(height)),
            _ => None,
        }
    }
}
