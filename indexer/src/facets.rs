//! What cards can be filtered and sorted by, of the things that never change: traits and stats.

use chimera_play::names;
use chimera_rules::{Card, Set, Sha2, TraitValue, natomon::Natomon};

/// The facets that are numbers.
pub(crate) const NUMBERS: [&str; 25] = [
    "height",
    "fame",
    "hp",
    "armor",
    "dodge",
    "crit_chance",
    "crit_damage",
    "power_1",
    "speed_1",
    "accuracy_1",
    "power_2",
    "speed_2",
    "accuracy_2",
    "slots",
    "starting_level",
    "attack_hundredths",
    "weakness_bp",
    "strength_bp",
    "element_bonus_bp",
    "crit_chance_bp",
    "element_count",
    "spell_count",
    "number",
    "species",
    "bonus",
];

/// A row of `card_traits`.
#[derive(Debug)]
pub(crate) struct Facet {
    pub name: &'static str,
    pub value: String,
    pub number: Option<i64>,
}

/// The card's traits but `set`, then its stats. No name comes twice.
pub(crate) fn of(card: &Card) -> Vec<Facet> {
    let number = |name, n: i64| Facet { name, value: n.to_string(), number: Some(n) };
    let traits = card.traits::<Sha2>().into_iter().filter(|&(name, _)| name != "set");
    let traits = traits.map(|(name, value)| match value {
        TraitValue::Name(value) => Facet { name, value: value.to_owned(), number: None },
        TraitValue::Number(value) => number(name, value.into()),
    });
    traits.chain(stats(card).into_iter().map(|(name, value)| number(name, value))).collect()
}

/// What `q` searches.
pub(crate) fn search_name(card: &Card) -> String {
    names::card(card).to_lowercase()
}

/// The query for the cards like this one, whose prices say what it is worth. They share the traits
/// that make a card scarce or strong.
pub(crate) fn peers(card: &Card) -> String {
    let shared: &[_] = match card.set() {
        Set::Natomon => &["set", "class", "rarity", "mutation", "albino"],
        Set::Elemental => &["set", "tier"],
        Set::Gabimon => &["set", "version", "shiny", "legendary"],
    };
    let traits = card.traits::<Sha2>().into_iter().filter(|(name, _)| shared.contains(name));
    traits.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("&")
}

fn stats(card: &Card) -> Vec<(&'static str, i64)> {
    let stats = match *card {
        Card::Natomon(height) => natomon_stats(height),
        Card::Elemental(origin) => {
            let card = origin.roll();
            vec![
                ("hp", card.hp),
                ("attack_hundredths", card.attack_hundredths),
                ("weakness_bp", card.weakness_bp),
                ("strength_bp", card.strength_bp),
                ("element_bonus_bp", card.element_bonus_bp),
                ("crit_chance_bp", card.crit_chance_bp),
            ]
        }
        Card::Gabimon(card) => {
            return vec![
                ("number", card.number().into()),
                ("bonus", card.versions().bonus().into()),
            ];
        }
    };
    stats.into_iter().map(|(name, value)| (name, value.into())).collect()
}

fn natomon_stats(height: u32) -> Vec<(&'static str, u32)> {
    let card = Natomon::new::<Sha2>(height);
    let mut all = vec![("height", height)];
    all.extend(card.starting_level().map(|level| ("starting_level", level.into())));
    match card {
        Natomon::Monster(monster) => {
            let stats = monster.stats;
            let [first, second] = stats.attacks;
            all.extend([
                ("fame", monster.fame),
                ("hp", stats.hp),
                ("armor", stats.armor),
                ("dodge", stats.dodge),
                ("crit_chance", stats.crit_chance),
                ("crit_damage", stats.crit_damage),
                ("power_1", first.power),
                ("speed_1", first.speed),
                ("accuracy_1", first.accuracy),
                ("power_2", second.power),
                ("speed_2", second.speed),
                ("accuracy_2", second.accuracy),
            ]);
        }
        Natomon::Item(item) => all.push(("fame", item.fame)),
        Natomon::Polymorph(_) => {}
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_number_that_a_card_has_is_listed() {
        let seed = "01".repeat(32);
        let cards = [(Set::Natomon, "60482"), (Set::Elemental, &seed), (Set::Gabimon, "61")];
        let facets = cards.map(|(set, name)| of(&Card::parse(set, name).unwrap()));
        let numbers = facets.iter().flatten().filter(|facet| facet.number.is_some());
        assert_eq!(numbers.map(|facet| facet.name).collect::<BTreeSet<_>>(), NUMBERS.into());
    }
}
