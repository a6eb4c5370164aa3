//! Fills in the drawings in `assets/elemental/`.

use chimera_play::view::{Face, hundredths};
use chimera_rules::elemental::Origin;
use chimera_rules::{Card, Condition};
use serde_json::{Value, json};

use crate::template::render;

pub(crate) fn svg(origin: &Origin) -> String {
    render("elemental/card.svg", context(origin))
}

pub(crate) fn portrait(origin: &Origin) -> String {
    render("elemental/portrait.svg", context(origin))
}

fn context(origin: &Origin) -> Value {
    let card = origin.roll();
    let attributes = json!([
        ["HP", card.hp],
        ["Attack", shortest(card.attack_hundredths)],
        ["Critical chance", format!("{}%", shortest(card.crit_chance_bp))],
        ["Strength", format!("+{}%", shortest(card.strength_bp))],
        ["Weakness", format!("−{}%", shortest(card.weakness_bp))],
        ["Element bonus", format!("+{}%", shortest(card.element_bonus_bp))],
    ]);
    let mut context = json!(Face::new(&Card::Elemental(*origin), Condition::default()));
    context["rank"] = (card.tier as u8).into();
    context["attributes"] = attributes;
    context
}

/// Hundredths without trailing zeros: 4750 is "47.5".
fn shortest(amount: u32) -> String {
    hundredths(amount).trim_end_matches('0').trim_end_matches('.').into()
}
