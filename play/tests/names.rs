//! Names are complete and distinct.

use std::collections::HashSet;

use chimera_play::names;
use chimera_rules::elemental::{Element, Spell};
use chimera_rules::gabimon::Gabimon;
use chimera_rules::natomon::{ARTEFACT, GOD, Natomon};
use chimera_rules::{Card, Sha2};

fn assert_distinct<T: AsRef<str>>(names: impl IntoIterator<Item = T>, count: usize) {
    let names: HashSet<_> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    assert_eq!(names.len(), count);
    assert!(names.iter().all(|name| !name.contains("Unknown")));
}

#[test]
fn there_are_576_attacks() {
    let monsters = (0..30_000).filter_map(|height| match Natomon::new::<Sha2>(height) {
        Natomon::Monster(monster) => Some(monster),
        _ => None,
    });
    assert_distinct(monsters.flat_map(|monster| names::attacks(&monster)), 576);
}

#[test]
fn there_are_16_spells() {
    let ranks = |element| (1..=4).map(move |rank| names::spell(Spell { element, rank }));
    assert_distinct(Element::ALL.into_iter().flat_map(ranks), 16);
    assert_eq!(names::spell(Spell { element: Element::Air, rank: 0 }), "Unknown");
}

#[test]
fn there_are_60_species_and_the_arenabot() {
    assert_distinct((1..=61).map(names::species), 61);
    assert_eq!([0, 61, 62].map(names::species), ["Unknown", "Divinizos", "Unknown"]);
}

#[test]
fn each_version_of_each_species_has_its_own_title() {
    assert_distinct(Gabimon::all().map(|card| names::card(&Card::Gabimon(card))), 60 * 16 + 1);
}

#[test]
fn titles_say_what_is_special() {
    let gabimon = |number| names::card(&Card::Gabimon(Gabimon::new(number).unwrap()));
    assert_eq!(
        [1, 115, 9960].map(gabimon),
        ["Chirrowisp", "Super+ Chirrowisp", "Shiny Gold Blightoad"]
    );
    assert_eq!(
        [60_480, 60_481, GOD, ARTEFACT].map(|height| names::card(&Card::Natomon(height))),
        ["Rare Ring", "Polymorph", "GOD", "ARTEFACT"]
    );
}
