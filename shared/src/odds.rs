//! How often each trait turns up in a whole set.

use crate::{
    Card, Set, Sha2,
    TraitValue::{self, Name, Number},
    elemental::{Element, Odds, TIER_WEIGHTS, Tier},
    gabimon::SPECIES,
};
use alloc::vec::Vec;

/// How common one value of a trait is: `count` in every `out_of` of the set's cards that have the
/// trait. An item has no gender, so it is in no gender's total.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Frequency {
    pub name: &'static str,
    pub value: TraitValue,
    pub count: u16,
    pub out_of: u16,
}

/// For each trait, how many cards have each value.
type Census = [(&'static str, &'static [(TraitValue, u16)])];

// These tables are written out because counting a set derives all its cards, which is slow. A test
// recounts both.

#[rustfmt::skip]
const NATOMON: &Census = &[
    ("kind", &[(Name("monster"), 7254), (Name("item"), 810)]),
    ("class", &[
        (Name("dragon"), 806), (Name("unicorn"), 807), (Name("gryphon"), 806),
        (Name("phoenix"), 806), (Name("kraken"), 806), (Name("hydra"), 807),
        (Name("manticore"), 805), (Name("minotaur"), 805), (Name("polymorph"), 805),
        (Name("god"), 1), (Name("sunglasses"), 134), (Name("shield"), 134), (Name("sword"), 134),
        (Name("crown"), 134), (Name("necklace"), 134), (Name("ring"), 139), (Name("artefact"), 1),
    ]),
    ("gender", &[(Name("male"), 3666), (Name("female"), 3588)]),
    ("rarity", &[(Name("common"), 5433), (Name("rare"), 1511), (Name("legendary"), 315)]),
    ("element", &[
        (Name("fire"), 1592), (Name("water"), 1599), (Name("grass"), 1647), (Name("normal"), 1611),
    ]),
    ("mutation", &[
        (Name("none"), 6234), (Name("giant"), 18), (Name("armored"), 30), (Name("berserk"), 29),
        (Name("phantom"), 27), (Name("swift"), 29), (Name("sniper"), 24), (Name("chameleon"), 37),
        (Name("golden"), 21),
    ]),
    ("albino", &[(Name("false"), 6445), (Name("true"), 4)]),
    ("slots", &[(Number(0), 1631), (Number(1), 1582), (Number(2), 1623), (Number(3), 1613)]),
];

/// Species are left out, since each has the same number of copies.
#[rustfmt::skip]
const GABIMON: &Census = &[
    ("type", &[
        (Name("aerial"), 498), (Name("combat"), 332), (Name("common"), 1328), (Name("draco"), 498),
        (Name("earth"), 498), (Name("flame"), 1494), (Name("frost"), 166), (Name("neuro"), 830),
        (Name("hydro"), 1328), (Name("insect"), 166), (Name("nature"), 664), (Name("rock"), 332),
        (Name("soul"), 664), (Name("volt"), 830), (Name("venom"), 332),
    ]),
    ("version", &[
        (Name("none"), 3660), (Name("poisoned"), 540), (Name("paralyzed"), 540),
        (Name("burnt"), 540), (Name("frozen"), 540), (Name("confused"), 540), (Name("scared"), 540),
        (Name("super"), 720), (Name("love"), 720), (Name("bronze"), 780), (Name("silver"), 540),
        (Name("gold"), 300),
    ]),
    ("shiny", &[(Name("false"), 9720), (Name("true"), 240)]),
    ("legendary", &[(Name("false"), 9130), (Name("true"), 830)]),
];

/// The denominator of an Elemental's odds, which multiply two percentages: the tier's, and the
/// trait's within that tier.
const ELEMENTAL_WHOLE: u16 = 100 * 100;

impl Set {
    /// The odds of every value that a mint can give to any of [`Card::traits`] except `set`.
    pub fn frequencies(self) -> Vec<Frequency> {
        let out_of = if self == Self::Elemental { ELEMENTAL_WHOLE } else { self.cap() };
        let mut all: Vec<Frequency> = Vec::new();
        let mut add = |name, value, count| {
            match all.iter_mut().find(|known| known.value == value && known.name == name) {
                Some(known) => known.count += count,
                None => all.push(Frequency { name, value, count, out_of }),
            };
        };
        let census = match self {
            Self::Natomon => NATOMON,
            Self::Elemental => {
                count_elementals(&mut add);
                &[]
            }
            Self::Gabimon => {
                for species in 1..=SPECIES {
                    add("species", Number(species.into()), out_of / u16::from(SPECIES));
                }
                GABIMON
            }
        };
        for &(name, values) in census {
            let out_of = values.iter().map(|&(_, count)| count).sum();
            all.extend(values.iter().map(|&(value, count)| Frequency {
                name,
                value,
                count,
                out_of,
            }));
        }
        all
    }
}

fn count_elementals(add: &mut impl FnMut(&'static str, TraitValue, u16)) {
    let tiers = Tier::ALL.into_iter().zip(TIER_WEIGHTS.map(u16::from));
    for (tier, percent) in tiers.clone() {
        add("tier", Name(tier.name()), percent * 100);
    }
    for element in Element::ALL {
        add("element", Name(element.name()), ELEMENTAL_WHOLE / Element::ALL.len() as u16);
    }
    for (tier, percent) in tiers.clone() {
        for (elements, &weight) in (2..).zip(Odds::of(tier).element_bonus_bp.weights) {
            add("element_count", Number(elements), percent * u16::from(weight));
        }
    }
    for (tier, percent) in tiers {
        let row = Odds::of(tier).spells;
        for (&spells, &weight) in row.values.iter().zip(row.weights) {
            add("spell_count", Number(spells.into()), percent * u16::from(weight));
        }
    }
}

impl Card {
    /// The odds of each of the card's traits. A fused or evolved Elemental is given a minted one's
    /// odds.
    pub fn frequencies(&self) -> Vec<Frequency> {
        let traits = self.traits::<Sha2>();
        let mut frequencies = self.set().frequencies();
        frequencies.retain(|frequency| traits.contains(&(frequency.name, frequency.value)));
        frequencies
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Hasher, Seed,
        elemental::{Origin, Recipe},
        gabimon::Gabimon,
        natomon,
    };
    use alloc::collections::BTreeMap;

    type Counts = BTreeMap<(&'static str, TraitValue), u32>;

    fn counted(cards: impl Iterator<Item = Card>) -> Counts {
        let mut counts = Counts::new();
        for found in cards.flat_map(|card| card.traits::<Sha2>().into_iter().skip(1)) {
            *counts.entry(found).or_default() += 1;
        }
        counts
    }

    fn listed(set: Set) -> Counts {
        set.frequencies().iter().map(|odds| ((odds.name, odds.value), odds.count.into())).collect()
    }

    #[test]
    fn the_tables_match_a_recount() {
        assert_eq!(listed(Set::Natomon), counted(natomon::heights().map(Card::Natomon)));
        let gabimon = Gabimon::all().filter(|card| !card.is_arenabot());
        assert_eq!(listed(Set::Gabimon), counted(gabimon.map(Card::Gabimon)));
    }

    #[test]
    fn minted_elementals_follow_their_odds() {
        let seeds = (0..ELEMENTAL_WHOLE).map(|i| Seed::from_hash(Sha2::sha256(&i.to_le_bytes())));
        let minted =
            counted(seeds.map(|seed| Card::Elemental(Origin { seed, recipe: Recipe::Mint })));
        let expected = listed(Set::Elemental);
        assert!(minted.keys().eq(expected.keys()));
        for (value, count) in minted {
            assert!(count.abs_diff(expected[&value]) <= 4 * expected[&value].isqrt(), "{value:?}");
        }
    }

    #[test]
    fn the_shares_of_each_trait_make_a_whole() {
        for all in Set::ALL.map(Set::frequencies) {
            for odds in &all {
                let of_trait = all.iter().filter(|other| other.name == odds.name);
                assert_eq!(of_trait.map(|other| other.count).sum::<u16>(), odds.out_of, "{odds:?}");
            }
        }
    }
}
