//! Monsters and Polymorphs.

use super::{
    Dna, MonsterClass, Mutation, Stat, Stats,
    dna::{DigitPositions, Patterns},
    stats::{ADJUSTMENT, ELEMENT, GENDER, LEVEL, SLOTS},
};

named_enum! {
    Rarity { Common = "common", Rare = "rare", Legendary = "legendary" }
}

pub(super) const LEGENDARY: Patterns = Patterns::new("777 888 999");
pub(super) const RARE: Patterns = Patterns::new("42");

impl Rarity {
    pub(super) fn of(dna: &DigitPositions) -> Self {
        if dna.has_any(&LEGENDARY) {
            Self::Legendary
        } else if dna.has_any(&RARE) {
            Self::Rare
        } else {
            Self::Common
        }
    }

    /// 1 for Common, 2 for Rare and 3 for Legendary. The rules call this `c/2`.
    pub(super) fn grade(self) -> u32 {
        self as u32 + 1
    }
}

named_enum! {
    /// Gender has no effect on a fight.
    Gender { Male = "male", Female = "female" }
}

named_enum! {
    Element { Fire = "fire", Water = "water", Grass = "grass", Normal = "normal" }
}

impl Element {
    /// The element that does double damage to this one.
    pub const fn weakness(self) -> Option<Self> {
        match self {
            Self::Fire => Some(Self::Water),
            Self::Water => Some(Self::Grass),
            Self::Grass => Some(Self::Fire),
            Self::Normal => None,
        }
    }
}

const ALBINO_GENES: [usize; 3] = [20, 23, 24];
const ALBINO_FAME: u32 = 5_000;
const GOD_FAME: u32 = 20_000;

/// One of the eight basic monsters, or the GOD.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Monster {
    pub height: u32,
    pub dna: Dna,
    pub class: MonsterClass,
    pub gender: Gender,
    pub rarity: Rarity,
    pub element: Element,
    pub mutation: Option<Mutation>,
    pub albino: bool,
    /// How many items the monster can hold.
    pub slots: u8,
    pub starting_level: u8,
    /// The stats before the mutation or adjustment.
    pub base: Stats,
    /// The printed stats, which a duel uses before adding items.
    pub stats: Stats,
    pub fame: u32,
}

impl Monster {
    pub(super) fn new(height: u32, dna: Dna, class: MonsterClass, rarity: Rarity) -> Self {
        let god = class == MonsterClass::God;
        let rarity = if god { Rarity::Legendary } else { rarity };
        let mutation = Mutation::of(&dna).filter(|_| !god);
        let albino = !god
            && rarity == Rarity::Legendary
            && ALBINO_GENES.iter().all(|&at| dna.gene(at) >= 12);

        let base = Stats::base(&dna, rarity);
        let mut stats = base;
        let adjusted = adjustment(&dna, god);
        for stat in Stat::ALL {
            stats.change(stat, scale(stat, mutation, adjusted), 100, 0);
        }
        stats.apply_limits();

        Self {
            height,
            dna,
            class,
            gender: gender(&dna),
            rarity,
            element: if god {
                Element::Normal
            } else {
                Element::ALL[ELEMENT.gene(&dna) as usize % 4]
            },
            mutation,
            albino,
            slots: if god { 3 } else { SLOTS.gene(&dna) as u8 % 4 },
            starting_level: starting_level(&dna, rarity),
            base,
            stats,
            fame: match (god, albino) {
                (true, _) => GOD_FAME,
                (_, true) => ALBINO_FAME,
                _ => stats.fame(rarity, mutation.map_or(100, Mutation::fame_multiplier)),
            },
        }
    }
}

/// A card that becomes a different wild monster in each fight.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Polymorph {
    pub height: u32,
    pub dna: Dna,
    pub gender: Gender,
    pub starting_level: u8,
}

impl Polymorph {
    /// How many items a Polymorph may be given. It uses only as many as its wild monster can hold.
    pub const SLOTS: u8 = 3;
    /// A Polymorph has no rarity, so its starting level is read as a Rare monster's is.
    pub(super) const READS_AS: Rarity = Rarity::Rare;

    pub(super) fn new(height: u32, dna: Dna) -> Self {
        Self {
            height,
            dna,
            gender: gender(&dna),
            starting_level: starting_level(&dna, Self::READS_AS),
        }
    }
}

/// The percentage that scales every base stat of a monster with no mutation.
pub(super) fn adjustment(dna: &Dna, god: bool) -> u32 {
    if god { 150 } else { 85 + ADJUSTMENT.pair(dna) % 31 }
}

/// A printed stat as a percentage of the base stat. A mutant ignores `adjustment`.
pub(super) fn scale(stat: Stat, mutation: Option<Mutation>, adjustment: u32) -> u32 {
    mutation.map_or(adjustment, |mutation| 100 + mutation.gain(stat))
}

fn gender(dna: &Dna) -> Gender {
    if GENDER.gene(dna) <= 7 { Gender::Male } else { Gender::Female }
}

fn starting_level(dna: &Dna, rarity: Rarity) -> u8 {
    (LEVEL.sum(dna, rarity) * 66).div_ceil(100).clamp(1, 50) as u8
}
