//! Cards and fights with their names filled in, ready to print or to serve as JSON.

mod replay;

pub use replay::{Replay, Step, replay};

use chimera_rules::natomon::Natomon;
use chimera_rules::{Card, Condition, Sha2};
use serde_json::{Map, Value, json};

use crate::names;

/// The card's `name` and its [sheet](Card::sheet), with these additions:
///
/// | Card | Adds |
/// |---|---|
/// | Monster | `level`, `weakness` (or null), and a `name` in each of `stats.attacks` |
/// | Polymorph | `level`, `move` |
/// | Item | `durability_left` (null if it never wears out) |
/// | Elemental | a `name` in each of `spells` |
/// | Gabimon | `species_name` |
pub fn card(card: &Card, condition: Condition) -> Map<String, Value> {
    let mut sheet = json!(card.sheet());
    match card {
        Card::Natomon(height) => match Natomon::new::<Sha2>(*height) {
            Natomon::Monster(monster) => {
                sheet["weakness"] = json!(monster.element.weakness());
                for (index, name) in names::attacks(&monster).into_iter().enumerate() {
                    sheet["stats"]["attacks"][index]["name"] = name.into();
                }
            }
            Natomon::Polymorph(_) => sheet["move"] = "DMTing".into(),
            Natomon::Item(item) => {
                sheet["durability_left"] = item.durability_left(condition).into()
            }
        },
        Card::Elemental(origin) => {
            for (index, spell) in origin.roll().spells.into_iter().enumerate() {
                sheet["spells"][index]["name"] = names::spell(spell).into();
            }
        }
        Card::Gabimon(gabimon) => sheet["species_name"] = names::species(gabimon.species()).into(),
    }
    if let Some(level) = card.level::<Sha2>(condition) {
        sheet["level"] = level.into();
    }
    let mut fields = Map::from_iter([("name".into(), names::card(card).into())]);
    fields.append(sheet.as_object_mut().expect("a sheet is an object"));
    fields
}

/// Writes an amount that is held in hundredths: 1234 is "12.34".
pub(crate) fn hundredths(amount: u32) -> String {
    format!("{}.{:02}", amount / 100, amount % 100)
}
