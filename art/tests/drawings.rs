//! What every drawing promises, and what a Natomon's face shows.

mod sample;

use std::collections::{HashMap, HashSet};

use chimera_art::{portrait, svg};
use chimera_rules::natomon::{ARTEFACT, Monster, MonsterClass, Mutation, Natomon};
use chimera_rules::{Card, Condition, Sha2};
use roxmltree::Document;

fn every_set() -> Vec<Card> {
    [sample::natomon(), sample::elementals(), sample::gabimon()].concat()
}

fn monsters() -> impl Iterator<Item = (Card, Monster)> {
    sample::natomon().into_iter().filter_map(|card| match card.natomon::<Sha2>()? {
        Natomon::Monster(monster) => Some((card, monster)),
        _ => None,
    })
}

/// The face's texts in reading order, in lower case, each between bars.
fn words(card: &Card, condition: Condition) -> String {
    let face = svg(card, condition);
    let face = Document::parse(&face).unwrap();
    let texts = face.descendants().filter(|node| node.has_tag_name("text"));
    format!("|{}|", texts.filter_map(|node| node.text()).collect::<Vec<_>>().join("|"))
        .to_lowercase()
}

#[track_caller]
fn assert_shows(words: &str, expected: impl std::fmt::Display) {
    assert!(words.contains(&format!("|{expected}|")), "no {expected} in {words}");
}

/// Checks that a drawing is inert and self-contained, and returns its `viewBox`.
fn inspect(drawing: &str) -> String {
    let document = Document::parse(drawing).unwrap_or_else(|error| panic!("{error}: {drawing}"));
    let ids: HashSet<_> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    for node in document.descendants() {
        let tag = node.tag_name().name();
        assert!(!["script", "style", "image", "foreignObject", "a"].contains(&tag), "{tag}");
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            assert!(name != "style" && !name.starts_with("on"), "{name}");
            assert!(!value.is_empty(), "{tag} has an empty {name}");
            let url = value.strip_prefix("url(").map(|url| url.trim_end_matches(')'));
            if let Some(target) = url.or((name == "href").then_some(value)) {
                assert!(target.strip_prefix('#').is_some_and(|id| ids.contains(id)), "{target}");
            }
        }
    }
    document.root_element().attribute("viewBox").unwrap().to_owned()
}

#[test]
fn the_sample_has_every_class_mutation_and_an_albino() {
    let classes: HashSet<_> = monsters().map(|(_, monster)| monster.class).collect();
    let mutations: HashSet<_> = monsters().filter_map(|(_, monster)| monster.mutation).collect();
    assert_eq!(classes, MonsterClass::ALL.into());
    assert_eq!(mutations, Mutation::ALL.into());
    assert!(monsters().any(|(_, monster)| monster.albino));
}

#[test]
fn faces_are_well_formed_inert_and_repeatable() {
    for card in every_set() {
        let face = svg(&card, Condition::default());
        assert_eq!(inspect(&face), "0 0 500 700");
        assert_eq!(face, svg(&card, Condition::default()));
    }
}

#[test]
fn portraits_are_square_wordless_and_repeatable() {
    for card in every_set() {
        let drawing = portrait(&card);
        let view = inspect(&drawing);
        let view: Vec<_> = view.split(' ').collect();
        assert_eq!(view[2], view[3]);
        assert!(!drawing.contains("<text"), "{card:?}");
        assert_eq!(drawing, portrait(&card));
    }
}

/// Cards inlined in one page share SVG ids, and a browser uses the first definition of each.
#[test]
fn an_id_means_the_same_on_every_face() {
    let mut definitions = HashMap::new();
    for card in every_set() {
        let face = svg(&card, Condition::default());
        for node in Document::parse(&face).unwrap().descendants() {
            if let Some(id) = node.attribute("id") {
                let source = &face[node.range()];
                let first = definitions.entry(id.to_owned()).or_insert_with(|| source.to_owned());
                assert_eq!(first, source);
            }
        }
    }
}

#[test]
fn a_monsters_face_holds_its_figures() {
    for (card, monster) in monsters() {
        let words = words(&card, Condition { wins: 7, wear: 0 });
        let Monster { stats, class, rarity, element, gender, slots, fame, height, .. } = monster;
        let weakness = element.weakness().map_or("none", |weakness| weakness.name());
        assert_shows(&words, format!("{class}|{rarity}"));
        assert_shows(&words, format!("hp|{}|armor|{}", stats.hp, stats.armor));
        assert_shows(&words, format!("dodge|{}%|crit|{}%", stats.dodge, stats.crit_chance));
        assert_shows(&words, format!("crit dmg|{}%", stats.crit_damage));
        for attack in stats.attacks {
            let (power, speed, accuracy) = (attack.power, attack.speed, attack.accuracy);
            assert_shows(&words, format!("power|{power}|speed|{speed}|accuracy|{accuracy}%"));
        }
        assert_shows(&words, format!("element|{element}|weakness|{weakness}|gender|{gender}"));
        assert_shows(&words, format!("slots|{slots}|level|{}", monster.starting_level + 7));
        assert_shows(&words, format!("#{height} · origin: elemental|fame {fame}"));
        monster.mutation.into_iter().for_each(|mutation| assert_shows(&words, mutation));
        assert_eq!(words.contains("|albino|"), monster.albino);
    }
}

#[test]
fn an_items_face_holds_its_boosts_and_wear() {
    for card in sample::natomon() {
        let Some(Natomon::Item(item)) = card.natomon::<Sha2>() else { continue };
        let words = words(&card, Condition { wear: 60, wins: 0 });
        assert_shows(&words, format!("{}|{}", item.class, item.rarity));
        assert_shows(&words, format!("fame {}", item.fame));
        item.boosts.iter().for_each(|boost| assert_shows(&words, format!("+{}", boost.amount)));
        if let Some(full) = item.durability {
            assert_shows(&words, format!("{} / {full}", full.saturating_sub(60)));
        }
    }
    assert_shows(&words(&Card::Natomon(ARTEFACT), Condition::default()), "never wears out");
}

#[test]
fn a_polymorphs_face_holds_its_move_gender_and_level() {
    let (card, polymorph) = (sample::natomon().into_iter())
        .find_map(|card| match card.natomon::<Sha2>()? {
            Natomon::Polymorph(polymorph) => Some((card, polymorph)),
            _ => None,
        })
        .unwrap();
    let words = words(&card, Condition { wins: 100, wear: 0 });
    for expected in ["dmting", polymorph.gender.name(), "level|100"] {
        assert_shows(&words, expected);
    }
}
