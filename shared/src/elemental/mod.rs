//! Elementals: cards rolled from published odds, which fuse and evolve into higher tiers.

mod duel;
mod odds;
mod recipe;

pub(crate) use duel::duel;
pub(crate) use odds::TIER_WEIGHTS;
pub use odds::{Odds, Row};
pub use recipe::Recipe;

use crate::{Dice, Seed};
use arrayvec::ArrayVec;
use codec::{Decode, Encode};
use scale_info::TypeInfo;
#[cfg(feature = "openapi")]
use std::prelude::rust_2024::*;

/// An Elemental deck has one card, or a squad of this many.
pub const SQUAD: usize = 3;
/// The most Elementals that exist at once, counting those that are ordered and not yet rolled.
pub(crate) const POPULATION_CAP: u16 = 10_000;

named_enum! {
    /// Lowest first.
    Tier { Common = "common", Uncommon = "uncommon", Rare = "rare", Epic = "epic", Legendary = "legendary" }
}

impl Tier {
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}

named_enum! {
    Element { Fire = "fire", Water = "water", Earth = "earth", Air = "air" }
}

impl Element {
    const fn beats(self) -> Self {
        match self {
            Self::Water => Self::Fire,
            Self::Fire => Self::Air,
            Self::Air => Self::Earth,
            Self::Earth => Self::Water,
        }
    }
}

/// One of an element's four spells.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Spell {
    /// The element that the spell belongs to.
    pub element: Element,
    /// From 1 to 4. Higher ranks do more damage.
    pub rank: u8,
}

/// What an Elemental is rolled from.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, Hash, PartialEq, TypeInfo)]
pub struct Origin {
    pub seed: Seed,
    pub recipe: Recipe,
}

/// An Elemental's attributes. `_bp` is basis points.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Elemental {
    pub tier: Tier,
    pub hp: u32,
    pub attack_hundredths: u32,
    pub weakness_bp: u32,
    pub strength_bp: u32,
    pub element_bonus_bp: u32,
    pub crit_chance_bp: u32,
    /// Two to four elements, of which the first is the primary.
    pub elements: ArrayVec<Element, 4>,
    pub spells: ArrayVec<Spell, 5>,
}

impl Elemental {
    pub fn primary(&self) -> Element {
        self.elements[0]
    }

    /// One number that predicts who wins. It counts the two best spells, which a caster alternates.
    pub fn might(&self) -> u32 {
        let (mut best, mut second) = (0, 0);
        for spell in &self.spells {
            (best, second) = (best.max(spell.rank), second.max(best.min(spell.rank)));
        }
        let ranks = best + if second == 0 { best } else { second };
        (self.hp * self.attack_hundredths * (6 + u32::from(ranks)) / 10).isqrt()
    }
}

impl Origin {
    /// Rolls the card's attributes. The order of the rolls is part of the rules.
    pub fn roll(&self) -> Elemental {
        let dice = &mut Dice::new(self.seed);
        let tier = self.recipe.roll_tier(dice);
        let odds = Odds::of(tier);
        let hp = odds.hp.roll(dice);
        let attack_hundredths = odds.attack_hundredths.roll(dice);
        let spell_count = odds.spells.roll(dice);
        let weakness_bp = odds.weakness_bp.roll(dice);
        let strength_bp = odds.strength_bp.roll(dice);
        let extra_elements = dice.pick(odds.element_bonus_bp.weights);
        let crit_chance_bp = odds.crit_chance_bp.roll(dice);

        let mut elements = ArrayVec::new();
        for &element in self.recipe.inherited() {
            elements.push(element);
        }
        while elements.len() < 2 + extra_elements {
            let chosen =
                pick_remaining(4, elements.len(), dice, |at| elements.contains(&Element::ALL[at]));
            elements.push(Element::ALL[chosen]);
        }

        let spell = |at: usize| Spell { element: elements[at / 4], rank: at as u8 % 4 + 1 };
        let (mut spells, mut taken) = (ArrayVec::new(), 0_u16);
        for _ in 0..spell_count {
            let chosen =
                pick_remaining(4 * elements.len(), spells.len(), dice, |at| taken >> at & 1 == 1);
            taken |= 1 << chosen;
            spells.push(spell(chosen));
        }

        Elemental {
            tier,
            hp,
            attack_hundredths,
            weakness_bp,
            strength_bp,
            element_bonus_bp: odds.element_bonus_bp.values[extra_elements].into(),
            crit_chance_bp,
            elements,
            spells,
        }
    }
}

/// Picks one of the entries of a list of `length` that are not yet removed, and returns its index
/// in the full list.
fn pick_remaining(
    length: usize,
    removed: usize,
    dice: &mut Dice,
    is_removed: impl Fn(usize) -> bool,
) -> usize {
    let roll = dice.below((length - removed) as u32);
    (0..length).filter(|&at| !is_removed(at)).nth(roll as usize).unwrap_or(0)
}
