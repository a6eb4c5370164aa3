//! Cards' faces, against the worked examples in `shared/tests/vectors/`.

use chimera_play::view::{Face, Genes};
use chimera_rules::{
    Card, Condition, Seed, Set,
    elemental::{Origin, Recipe},
    natomon::GOD,
};
use serde_json::{Value, from_value, json};

fn vectors(file: &str, expected: usize) -> Vec<Value> {
    let path = format!("{}/../shared/tests/vectors/{file}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.len(), expected);
    rows
}

fn seed(row: &Value) -> Seed {
    from_value(row["seed"].clone()).unwrap()
}

/// The card's face, without the names and the derived fields that the examples leave out.
fn plain_face(card: Card) -> Value {
    let mut face = json!(Face::new(&card, Condition::default()));
    let extras = ["name", "species_name", "move", "weakness", "level", "durability_left"];
    face.as_object_mut().unwrap().retain(|field, _| !extras.contains(&field.as_str()));
    for list in ["/stats/attacks", "/spells"] {
        for entry in face.pointer_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
            entry.as_object_mut().unwrap().remove("name");
        }
    }
    face
}

#[test]
fn natomon_cards() {
    for row in vectors("natomon", 55) {
        let card = Card::parse(Set::Natomon, &row["height"].to_string()).unwrap();
        assert_eq!(plain_face(card), row);
    }
}

#[test]
fn gabimon_cards() {
    for row in vectors("gabimon", 17) {
        let card = Card::parse(Set::Gabimon, &row["number"].to_string()).unwrap();
        assert_eq!(plain_face(card), row);
    }
}

#[test]
fn elemental_cards() {
    for row in vectors("elemental", 20) {
        let recipe = from_value(row["given_tier"].clone()).map_or(Recipe::Mint, Recipe::OfTier);
        assert_eq!(plain_face(Card::Elemental(Origin { seed: seed(&row), recipe })), row["card"]);
    }
}

#[test]
fn fusions_and_evolutions() {
    for row in vectors("crafting", 9) {
        let (tier, primaries) =
            (from_value(row["tier"].clone()).unwrap(), row["primaries"].clone());
        let recipe = match row["action"].as_str().unwrap() {
            "fuse" => Recipe::Fusion { tier, primaries: from_value(primaries).unwrap() },
            _ => Recipe::Evolution { tier, primary: from_value(primaries[0].clone()).unwrap() },
        };
        assert_eq!(plain_face(Card::Elemental(Origin { seed: seed(&row), recipe })), row["card"]);
    }
}

#[test]
fn a_legendary_reads_six_genes_for_its_hp() {
    let hp = Genes::of(GOD).traits.into_iter().find(|found| found.name == "hp").unwrap();
    assert_eq!(hp.genes, [40, 41, 42, 43, 44, 45]);
}
