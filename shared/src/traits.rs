//! A card's traits as names and values, for PSP34's `get_attribute`, filters and rarity.

use crate::{Card, Hasher, gabimon::Version, natomon::Natomon};
use alloc::vec::Vec;
use core::fmt;

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum TraitValue {
    Name(&'static str),
    Number(u32),
}

impl fmt::Display for TraitValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

impl Card {
    /// The card's traits by name, starting with `set`. Stats are not traits.
    pub fn traits<H: Hasher>(&self) -> Vec<(&'static str, TraitValue)> {
        let mut traits = Vec::new();
        self.visit_traits::<H>(&mut |name, value| traits.push((name, value)));
        traits
    }

    /// One trait as UTF-8. A Natomon also has its `height`, and a Gabimon its `number`.
    pub fn attribute<H: Hasher>(&self, key: &[u8]) -> Option<Vec<u8>> {
        let mut found = match (self, key) {
            (Self::Natomon(height), b"height") => Some(TraitValue::Number(*height)),
            (Self::Gabimon(card), b"number") => Some(TraitValue::Number(card.number().into())),
            _ => None,
        };
        self.visit_traits::<H>(&mut |name, value| {
            if name.as_bytes() == key {
                found = Some(value);
            }
        });
        let digits = &mut [0; 10];
        Some(Vec::from(match found? {
            TraitValue::Name(name) => name.as_bytes(),
            TraitValue::Number(number) => decimal(number, digits),
        }))
    }

    fn visit_traits<H: Hasher>(&self, visit: &mut dyn FnMut(&'static str, TraitValue)) {
        use TraitValue::{Name, Number};
        let flag = |set: bool| Name(if set { "true" } else { "false" });
        visit("set", Name(self.set().name()));
        match self {
            Self::Natomon(height) => match Natomon::new::<H>(*height) {
                Natomon::Monster(monster) => {
                    visit("kind", Name("monster"));
                    visit("class", Name(monster.class.name()));
                    visit("gender", Name(monster.gender.name()));
                    visit("rarity", Name(monster.rarity.name()));
                    visit("element", Name(monster.element.name()));
                    visit(
                        "mutation",
                        Name(monster.mutation.map_or("none", |mutation| mutation.name())),
                    );
                    visit("albino", flag(monster.albino));
                    visit("slots", Number(monster.slots.into()));
                }
                Natomon::Polymorph(polymorph) => {
                    visit("kind", Name("monster"));
                    visit("class", Name("polymorph"));
                    visit("gender", Name(polymorph.gender.name()));
                }
                Natomon::Item(item) => {
                    visit("kind", Name("item"));
                    visit("class", Name(item.class.name()));
                    visit("rarity", Name(item.rarity.name()));
                }
            },
            Self::Elemental(origin) => {
                let card = origin.roll();
                visit("tier", Name(card.tier.name()));
                visit("element", Name(card.primary().name()));
                visit("element_count", Number(card.elements.len() as u32));
                visit("spell_count", Number(card.spells.len() as u32));
            }
            Self::Gabimon(card) => {
                let versions = card.versions().list();
                let basic = versions.first().filter(|&&version| version < Version::Shiny);
                visit("species", Number(card.species().into()));
                visit("type", Name(card.kind().map_or("all", |kind| kind.name())));
                visit("version", Name(basic.map_or("none", |version| version.name())));
                visit("shiny", flag(versions.contains(&Version::Shiny)));
                visit("legendary", flag(versions.contains(&Version::Legendary)));
            }
        }
    }
}

/// `number` in ASCII, without `core::fmt`, which would add kilobytes to the contract.
pub(crate) fn decimal(mut number: u32, digits: &mut [u8; 10]) -> &[u8] {
    let mut start = digits.len();
    loop {
        start -= 1;
        digits[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return &digits[start..];
        }
    }
}
