//! Fills in the drawings in `assets/gabimon/`.

use chimera_play::view::Face;
use chimera_rules::gabimon::{Gabimon, Type};
use chimera_rules::{Card, Condition};
use serde_json::{Value, json};

use crate::template::render;

/// A heading row that names the parts and colours, then one row for each species, so row `n` is
/// species `n`.
const LOOKS: &str = include_str!("../assets/gabimon/looks.txt");

pub(crate) fn svg(card: Gabimon) -> String {
    render("gabimon/card.svg", context(card))
}

pub(crate) fn portrait(card: Gabimon) -> String {
    render("gabimon/portrait.svg", context(card))
}

fn context(card: Gabimon) -> Value {
    let beats = |foe: &Type| card.kind().is_some_and(|kind| kind.percent_against(*foe) > 50);
    let mut context = json!(Face::new(&Card::Gabimon(card), Condition::default()));
    context["beats"] = json!(Type::ALL.into_iter().filter(beats).collect::<Vec<_>>());
    context["look"] = look(card.species());
    context
}

fn look(species: u8) -> Value {
    let row = |index| LOOKS.lines().nth(index).expect("each species has a look").split_whitespace();
    row(0).zip(row(species.into())).collect()
}
