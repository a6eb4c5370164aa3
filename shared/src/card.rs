//! A card of any set.

use crate::{Hasher, elemental::Origin, gabimon::Gabimon, natomon};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

named_enum! {
    /// The three card sets.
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

/// The least from which all of a card's traits follow.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, Hash, PartialEq, TypeInfo)]
pub enum Card {
    /// A Bitcoin block height: see [`natomon::Natomon::new`].
    Natomon(u32),
    /// See [`Origin::roll`].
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
    /// After `item` enters a fight.
    pub fn worn(self, item: &Card) -> Self {
        let wears = *item != Card::Natomon(natomon::ARTEFACT);
        Self { wear: self.wear.saturating_add(wears.into()), ..self }
    }

    /// After a monster wins a challenge.
    pub fn promoted(self) -> Self {
        Self { wins: self.wins.saturating_add(1).min(natomon::MAX_LEVEL), ..self }
    }

    /// The level of a monster that began at `starting_level`.
    pub fn level(self, starting_level: u8) -> u8 {
        starting_level.saturating_add(self.wins).min(natomon::MAX_LEVEL)
    }
}

impl Card {
    /// The set that it belongs to.
    pub const fn set(&self) -> Set {
        match self {
            Self::Natomon(_) => Set::Natomon,
            Self::Elemental(_) => Set::Elemental,
            Self::Gabimon(_) => Set::Gabimon,
        }
    }

    /// Its level in challenges, if it is a Natomon monster.
    pub fn level<H: Hasher>(&self, condition: Condition) -> Option<u8> {
        Some(condition.level(self.natomon::<H>()?.starting_level()?))
    }

    /// The fights that it has left, if it is an item that wears.
    pub fn durability_left<H: Hasher>(&self, condition: Condition) -> Option<u8> {
        match self.natomon::<H>()? {
            natomon::Natomon::Item(item) => item.durability_left(condition),
            _ => None,
        }
    }

    /// Its traits, if it is a Natomon.
    pub fn natomon<H: Hasher>(&self) -> Option<natomon::Natomon> {
        match *self {
            Self::Natomon(height) => Some(natomon::Natomon::new::<H>(height)),
            _ => None,
        }
    }
}
