//! The eight mutations.

use super::{Dna, Stat, stats::MUTATION};

named_enum! {
    /// A monster mutates when its two mutation genes make one of eight pairs. The mutation then
    /// scales its stats, in place of the usual adjustment.
    Mutation {
        Giant = "giant", Armored = "armored", Berserk = "berserk", Phantom = "phantom",
        Swift = "swift", Sniper = "sniper", Chameleon = "chameleon", Golden = "golden",
    }
}

impl Mutation {
    pub(super) fn of(dna: &Dna) -> Option<Self> {
        Some(match MUTATION.pair(dna) {
            0x11 => Self::Giant,
            0x22 => Self::Armored,
            0x33 => Self::Berserk,
            0x44 => Self::Phantom,
            0x55 => Self::Swift,
            0x66 => Self::Sniper,
            0xaa => Self::Chameleon,
            0xbb => Self::Golden,
            _ => return None,
        })
    }

    /// How much the mutation raises `stat`, in percent.
    pub(super) fn gain(self, stat: Stat) -> u32 {
        use Stat::*;
        match (self, stat) {
            (Self::Giant, Hp) => 100,
            (Self::Giant, Armor) => 25,
            (Self::Armored, Armor) => 100,
            (Self::Armored, Hp) => 25,
            (Self::Berserk, Power) => 75,
            (Self::Phantom, Dodge) => 150,
            (Self::Phantom, Hp) => 25,
            (Self::Swift, Speed) => 100,
            (Self::Swift, Power) => 35,
            (Self::Sniper, Accuracy | CritDamage) => 30,
            (Self::Sniper, CritChance) => 100,
            (Self::Chameleon, Hp | Power) => 15,
            (Self::Golden, _) => 25,
            _ => 0,
        }
    }

    /// In percent.
    pub(super) fn fame_multiplier(self) -> u32 {
        match self {
            Self::Chameleon => 200,
            Self::Golden => 300,
            _ => 150,
        }
    }
}
