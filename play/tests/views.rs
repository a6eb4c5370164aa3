//! A face adds names to the rules' sheet, and loses nothing of it.

use chimera_play::view::{Face, Genes};
use chimera_rules::{
    Card, Condition, Seed,
    elemental::{Origin, Recipe, Tier},
    gabimon::Gabimon,
    natomon::{self, ARTEFACT, GOD},
};
use serde_json::{Value, json};

fn includes(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::Object(part)) => part
            .iter()
            .all(|(name, part)| whole.get(name).is_some_and(|whole| includes(whole, part))),
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(a, b)| includes(a, b))
        }
        _ => whole == part,
    }
}

#[test]
fn a_face_has_every_field_of_the_sheet() {
    let seed = Seed::from_hash([7; 32]);
    let cards = (natomon::heights().take(300).chain([GOD, ARTEFACT]).map(Card::Natomon))
        .chain(Gabimon::all().step_by(37).map(Card::Gabimon))
        .chain(
            Tier::ALL.map(|tier| Card::Elemental(Origin { seed, recipe: Recipe::OfTier(tier) })),
        );
    for card in cards {
        let face = json!(Face::new(&card, Condition::default()));
        assert!(includes(&face, &json!(card.sheet())), "{face}");
    }
}

#[test]
fn a_legendary_reads_six_genes_for_its_hp() {
    let hp = Genes::of(GOD).traits.into_iter().find(|found| found.name == "hp").unwrap();
    assert_eq!(hp.genes, [40, 41, 42, 43, 44, 45]);
}
