//! The fifteen types: their species, and whom they beat.

use super::SPECIES;
use Type::*;

named_enum! {
    /// In catalogue order.
    Type {
        Aerial = "aerial", Combat = "combat", Common = "common", Draco = "draco", Earth = "earth",
        Flame = "flame", Frost = "frost", Neuro = "neuro", Hydro = "hydro", Insect = "insect",
        Nature = "nature", Rock = "rock", Soul = "soul", Volt = "volt", Venom = "venom",
    }
}

/// A type, its number of species, the types that it beats 60% of the time, and those that it beats
/// 70% of the time.
const TYPES: [(Type, usize, &[Type], &[Type]); 15] = [
    (Aerial, 3, &[Combat, Insect], &[Earth]),
    (Combat, 2, &[Insect, Common, Rock], &[]),
    (Common, 8, &[Soul, Insect, Aerial], &[]),
    (Draco, 3, &[Flame, Hydro, Volt], &[]),
    (Earth, 3, &[Flame, Venom], &[Volt]),
    (Flame, 9, &[Frost, Soul], &[Nature]),
    (Frost, 1, &[Draco, Aerial, Earth], &[]),
    (Neuro, 5, &[Combat, Venom, Draco], &[]),
    (Hydro, 8, &[Earth, Rock], &[Flame]),
    (Insect, 1, &[Neuro, Nature, Venom], &[]),
    (Nature, 4, &[Rock, Volt], &[Hydro]),
    (Rock, 2, &[Frost, Common, Draco], &[]),
    (Soul, 4, &[Neuro, Combat, Frost], &[]),
    (Volt, 5, &[Hydro, Neuro], &[Aerial]),
    (Venom, 2, &[Nature, Common, Soul], &[]),
];

/// What all copies of a species share.
#[derive(Clone, Copy)]
pub(super) struct SpeciesTraits {
    pub kind: Type,
    pub legendary: bool,
}

// Both tables are built from `TYPES` at compile time, because a full tournament has 10,000 battles.

pub(super) static SPECIES_TRAITS: [SpeciesTraits; SPECIES as usize] = {
    let mut table = [SpeciesTraits { kind: Aerial, legendary: false }; SPECIES as usize];
    let (mut species, mut row, mut of_this_type) = (0, 0, 0);
    while species < table.len() {
        let (kind, count, ..) = TYPES[row];
        of_this_type += 1;
        let last = of_this_type == count;
        let legendary = last && matches!(kind, Aerial | Draco | Flame | Neuro | Volt);
        table[species] = SpeciesTraits { kind, legendary };
        if last {
            (row, of_this_type) = (row + 1, 0);
        }
        species += 1;
    }
    table
};

static CHART: [[u8; 15]; 15] = {
    const fn mark(chart: &mut [[u8; 15]; 15], kind: Type, mut beaten: &[Type], percent: u8) {
        while let [foe, rest @ ..] = beaten {
            chart[kind as usize][*foe as usize] = percent;
            chart[*foe as usize][kind as usize] = 100 - percent;
            beaten = rest;
        }
    }
    let (mut chart, mut row) = ([[50; 15]; 15], 0);
    while row < TYPES.len() {
        let (kind, _, strong, very_strong) = TYPES[row];
        mark(&mut chart, kind, strong, 60);
        mark(&mut chart, kind, very_strong, 70);
        row += 1;
    }
    chart
};

impl Type {
    /// This type's chance of beating `other`, before bonuses.
    pub fn percent_against(self, other: Self) -> u32 {
        CHART[self as usize][other as usize].into()
    }
}
