//! Items, which boost the monster that holds them and wear out.

use super::{Dna, ItemClass, Rarity, Stat};
use crate::Condition;
#[cfg(feature = "openapi")]
use std::prelude::rust_2024::*;

/// What an item adds to a stat.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Boost {
    pub stat: Stat,
    pub amount: u32,
}

/// One of the six items, or the ARTEFACT.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Item {
    pub height: u32,
    pub dna: Dna,
    pub class: ItemClass,
    pub rarity: Rarity,
    /// The major boost, then the minor.
    pub boosts: [Boost; 2],
    pub fame: u32,
    /// The fights that a new item lasts. `None` for the ARTEFACT, which never wears out.
    pub durability: Option<u8>,
}

impl Item {
    pub(super) fn new(height: u32, dna: Dna, class: ItemClass, rarity: Rarity) -> Self {
        let artefact = class == ItemClass::Artefact;
        let rarity = if artefact { Rarity::Legendary } else { rarity };
        let grade = rarity.grade();
        let (major, minor, minor_units) = match class {
            ItemClass::Sunglasses => (Stat::Accuracy, Stat::CritChance, grade),
            ItemClass::Shield => (Stat::Armor, Stat::Hp, grade),
            ItemClass::Sword => (Stat::Power, Stat::CritDamage, grade),
            ItemClass::Crown => (Stat::Hp, Stat::Power, grade),
            ItemClass::Necklace => (Stat::Dodge, Stat::Speed, grade),
            ItemClass::Ring => (Stat::CritChance, Stat::Armor, grade),
            ItemClass::Artefact => (Stat::Power, Stat::Armor, 2 * grade),
        };
        Self {
            height,
            dna,
            class,
            rarity,
            boosts: [boost(major, 2 * grade), boost(minor, minor_units)],
            fame: 1000 * grade - 500,
            durability: (!artefact).then_some([50, 100, 200][rarity as usize]),
        }
    }

    /// The fights that the item has left. At 0, no deck may include it.
    pub fn durability_left(&self, condition: Condition) -> Option<u8> {
        Some(self.durability?.saturating_sub(condition.wear))
    }
}

fn boost(stat: Stat, units: u32) -> Boost {
    let unit = match stat {
        Stat::Hp => 15,
        Stat::Armor | Stat::CritChance => 3,
        Stat::Dodge | Stat::Accuracy => 2,
        Stat::CritDamage | Stat::Power => 5,
        Stat::Speed => 4,
    };
    Boost { stat, amount: units * unit }
}
