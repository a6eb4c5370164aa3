//! Cards that between them show everything that is drawn.

use std::collections::HashSet;

use chimera_rules::elemental::{Origin, Recipe};
use chimera_rules::gabimon::Gabimon;
use chimera_rules::natomon::{Natomon, heights};
use chimera_rules::{Card, Seed, Sha2};

/// The first of `cards` with each `look`.
fn distinct<T>(cards: impl Iterator<Item = T>, look: impl Fn(&T) -> String) -> Vec<T> {
    let mut seen = HashSet::new();
    cards.filter(|card| seen.insert(look(card))).collect()
}

/// Each monster with each element and mutation, each class in each rarity, and the albinos.
pub fn natomon() -> Vec<Card> {
    let looks = |natomon| match natomon {
        Natomon::Monster(it) => vec![
            format!("{} {}", it.class, it.element),
            format!("{} {}", it.class, it.rarity),
            format!("{} {:?} {}", it.class, it.mutation, it.albino),
        ],
        Natomon::Polymorph(_) => vec!["polymorph".to_owned()],
        Natomon::Item(it) => vec![format!("{} {}", it.class, it.rarity)],
    };
    let mut seen = HashSet::new();
    let adds_a_look = |&height: &u32| {
        let before = seen.len();
        seen.extend(looks(Natomon::new::<Sha2>(height)));
        seen.len() > before
    };
    heights().filter(adds_a_look).map(Card::Natomon).collect()
}

/// Each tier with each primary element.
pub fn elementals() -> Vec<Card> {
    let origins = (0..2000).map(|index: u32| {
        let seed = Seed::from_hash(<Sha2 as chimera_rules::Hasher>::sha256(&index.to_le_bytes()));
        Origin { seed, recipe: Recipe::Mint }
    });
    let look = |origin: &Origin| format!("{} {}", origin.roll().tier, origin.roll().primary());
    distinct(origins, look).into_iter().map(Card::Elemental).collect()
}

/// Each species, and each combination of special versions.
pub fn gabimon() -> Vec<Card> {
    let species = distinct(Gabimon::all(), |card| card.species().to_string());
    let versions = distinct(Gabimon::all(), |card| format!("{:?}", card.versions()));
    species.into_iter().chain(versions).map(Card::Gabimon).collect()
}
