//! The conditions on what never changes about a card, tested in memory.

use super::filter::{CardConditions, NAMED_TRAITS, Number, Range, facet_names};
use crate::facets;
use chimera_rules::{
    Card, Hasher, Seed, Set, Sha2,
    elemental::{Element, Odds, Origin, Recipe, Tier},
    gabimon::Gabimon,
    natomon,
};
use std::sync::LazyLock;

/// Every Natomon and Gabimon that a mint can give. It takes about 7 MB.
pub(super) static CATALOGUE: LazyLock<Vec<Profile>> = LazyLock::new(|| {
    let gabimon = Gabimon::all().filter(|card| !card.is_arenabot()).map(Card::Gabimon);
    natomon::heights().map(Card::Natomon).chain(gabimon).map(Profile::of).collect()
});

/// Elementals are too many to list, so each tier and primary element stands for all of its own.
static ELEMENTALS: LazyLock<Vec<Sketch>> = LazyLock::new(|| {
    Tier::ALL.into_iter().flat_map(|tier| Element::ALL.map(|it| Sketch::of(tier, it))).collect()
});

/// A card's name, score and facets.
pub(super) struct Profile {
    pub card: Card,
    pub score: u32,
    name: String,
    /// The [`code`] of each facet, in the order of [`facet_names`].
    facets: Vec<Option<i32>>,
}

/// Every value that each facet could have.
struct Sketch {
    name: String,
    facets: Vec<Vec<i32>>,
}

pub(super) fn slot(name: &str) -> usize {
    facet_names().position(|known| known == name).expect("every facet is listed")
}

/// A value as a number: itself, or its place among the trait's names.
fn code(name: &str, value: &str) -> Option<i32> {
    match NAMED_TRAITS.iter().find(|(known, _)| *known == name) {
        Some((_, names)) => names.iter().position(|known| *known == value)?.try_into().ok(),
        None => value.parse().ok(),
    }
}

impl Profile {
    pub fn of(card: Card) -> Self {
        let mut codes = vec![None; facet_names().count()];
        for facet in facets::of(&card) {
            codes[slot(facet.name)] = code(facet.name, &facet.value);
        }
        Self { card, score: card.rarity_score(), name: facets::search_name(&card), facets: codes }
    }

    pub fn facet(&self, slot: usize) -> Option<i64> {
        self.facets[slot].map(i64::from)
    }

    /// The value of `cards.number`. No Natomon shares a number with a Gabimon.
    pub fn number(&self) -> u32 {
        match self.card {
            Card::Natomon(height) => height,
            Card::Gabimon(card) => card.number().into(),
            Card::Elemental(_) => 0,
        }
    }
}

impl Sketch {
    fn of(tier: Tier, primary: Element) -> Self {
        let seed = |number: u32| Seed::from_hash(Sha2::sha256(&number.to_le_bytes()));
        let mut rolls =
            (0..).map(|number| Origin { seed: seed(number), recipe: Recipe::OfTier(tier) });
        let example = rolls.find(|origin| origin.roll().primary() == primary);
        let example = Profile::of(Card::Elemental(example.expect("the rolls never end")));

        let mut facets: Vec<_> = example.facets.into_iter().map(Vec::from_iter).collect();
        let odds = Odds::of(tier);
        for (name, values) in [
            ("hp", odds.hp.values),
            ("attack_hundredths", odds.attack_hundredths.values),
            ("weakness_bp", odds.weakness_bp.values),
            ("strength_bp", odds.strength_bp.values),
            ("element_bonus_bp", odds.element_bonus_bp.values),
            ("crit_chance_bp", odds.crit_chance_bp.values),
            ("element_count", &[2, 3, 4]),
            ("spell_count", odds.spells.values),
        ] {
            facets[slot(name)] = values.iter().map(|&value| value.into()).collect();
        }
        Self { name: example.name, facets }
    }
}

/// A query's conditions on set, name, score and facets, ready for many cards.
pub(super) struct Sieve<'a> {
    set: Option<Set>,
    words: &'a [String],
    values: Vec<(usize, Vec<i32>)>,
    ranges: Vec<(usize, &'a Range)>,
    score: Option<&'a Range>,
}

impl<'a> Sieve<'a> {
    pub fn new(which: &'a CardConditions) -> Self {
        let values = which.values.iter().map(|(name, values)| {
            (slot(name), values.iter().filter_map(|value| code(name, value)).collect())
        });
        let ranges = which.ranges.iter().filter_map(|range| match range.number {
            Number::Facet(name) => Some((slot(name), range)),
            _ => None,
        });
        Self {
            set: which.ledger.set,
            words: &which.words,
            values: values.collect(),
            ranges: ranges.collect(),
            score: which.ranges.iter().find(|range| range.number == Number::RarityScore),
        }
    }

    /// Whether it asks nothing of a card but its set and score, which have indexes of their own.
    pub fn is_coarse(&self) -> bool {
        self.words.is_empty() && self.values.is_empty() && self.ranges.is_empty()
    }

    pub fn keeps(&self, card: &Profile) -> bool {
        self.allows(card.card.set(), &card.name, |slot| card.facets[slot].as_slice())
            && self.score.is_none_or(|range| range.contains(&card.score.into()))
    }

    pub fn may_keep_elementals(&self) -> bool {
        ELEMENTALS.iter().any(|it| self.allows(Set::Elemental, &it.name, |slot| &it.facets[slot]))
    }

    fn allows<'c>(&self, set: Set, name: &str, facet: impl Fn(usize) -> &'c [i32]) -> bool {
        let is_within = |range: &Range, value: i32| range.contains(&i64::from(value).into());
        self.set.is_none_or(|wanted| wanted == set)
            && self.values.iter().all(|(slot, all)| facet(*slot).iter().any(|it| all.contains(it)))
            && self
                .ranges
                .iter()
                .all(|&(slot, range)| facet(slot).iter().any(|&it| is_within(range, it)))
            && self.words.iter().all(|word| name.contains(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_elemental_fits_a_sketch() {
        for number in 0..2000_u32 {
            let seed = Seed::from_hash(Sha2::sha256(&number.to_be_bytes()));
            let recipe = Recipe::OfTier(Tier::ALL[number as usize % 5]);
            let card = Profile::of(Card::Elemental(Origin { seed, recipe }));
            let sketch = ELEMENTALS.iter().find(|sketch| sketch.name == card.name).unwrap();
            let mut facets = card.facets.iter().zip(&sketch.facets);
            assert!(facets.all(|(it, all)| it.map_or(all.is_empty(), |it| all.contains(&it))));
        }
    }
}
