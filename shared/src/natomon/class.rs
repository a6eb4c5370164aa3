//! Which monster or item a DNA makes. The first row that matches wins.

use super::{
    ARTEFACT, GOD,
    dna::{DigitPositions, Patterns},
};

named_enum! {
    /// The eight basic monsters, and the GOD.
    MonsterClass {
        Dragon = "dragon", Unicorn = "unicorn", Gryphon = "gryphon", Phoenix = "phoenix",
        Kraken = "kraken", Hydra = "hydra", Manticore = "manticore", Minotaur = "minotaur",
        God = "god",
    }
}

named_enum! {
    /// The six items, and the ARTEFACT.
    ItemClass {
        Sunglasses = "sunglasses", Shield = "shield", Sword = "sword", Crown = "crown",
        Necklace = "necklace", Ring = "ring", Artefact = "artefact",
    }
}

pub(super) enum Class {
    Monster(MonsterClass),
    Polymorph,
    Item(ItemClass),
}

pub(super) struct Row {
    pub any_of: Patterns,
    none_of: Patterns,
}

const fn row(any_of: &str, none_of: &str) -> Row {
    Row { any_of: Patterns::new(any_of), none_of: Patterns::new(none_of) }
}

impl Row {
    fn matches(&self, dna: &DigitPositions) -> bool {
        dna.has_any(&self.any_of) && !dna.has_any(&self.none_of)
    }
}

pub(super) static ITEM: Row = row("fe", "f0 f1 f2 f30 f31 f32 f33 f3a");

pub(super) static MONSTERS: [(MonsterClass, Row); 8] = [
    (MonsterClass::Dragon, row("da0 da1 da2 da3 da4 da5 da6 daf", "da00 da1e da4d")),
    (MonsterClass::Unicorn, row("c00 c02 c03 c04 c08 c09 c0a c0c c0d", "")),
    (MonsterClass::Gryphon, row("080 081 082 083 087 089 08a 08b 08c 08e", "")),
    (MonsterClass::Phoenix, row("0e", "0ea 0eb 0ec 0ee")),
    (MonsterClass::Kraken, row("ae", "ae9 ae40")),
    (MonsterClass::Hydra, row("a9 a83 a8a", "c40")),
    (MonsterClass::Manticore, row("60 6a 6ffe", "6a0 6a4 6a8")),
    (MonsterClass::Minotaur, row("0a 0b 0c", "615")),
];

pub(super) static ITEMS: [(ItemClass, Row); 5] = [
    (ItemClass::Sunglasses, row("55 7575", "a5")),
    (ItemClass::Shield, row("5e 1e1 1ed", "7d")),
    (ItemClass::Sword, row("50 0d0 0d1 0d2 0d3", "")),
    (ItemClass::Crown, row("c2 c4", "c40 c45 c4f")),
    (ItemClass::Necklace, row("ec ac cc", "cc0 cc1 cc2 cc3 cc4 cc5 cc6")),
];

pub(super) fn of(height: u32, dna: &DigitPositions) -> Class {
    match height {
        GOD => Class::Monster(MonsterClass::God),
        ARTEFACT => Class::Item(ItemClass::Artefact),
        _ if ITEM.matches(dna) => Class::Item(first_match(&ITEMS, dna).unwrap_or(ItemClass::Ring)),
        _ => first_match(&MONSTERS, dna).map_or(Class::Polymorph, Class::Monster),
    }
}

fn first_match<T: Copy>(rows: &[(T, Row)], dna: &DigitPositions) -> Option<T> {
    rows.iter().find(|(_, row)| row.matches(dna)).map(|&(class, _)| class)
}
