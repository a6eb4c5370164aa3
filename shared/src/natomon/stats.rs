//! A monster's eight stats, and the genes that they are read from.

use super::{Dna, Item, Rarity};
use core::ops::Range;
#[cfg(feature = "openapi")]
use std::prelude::rust_2024::*;

named_enum! {
    /// Power, speed and accuracy each apply to both attacks.
    Stat {
        Hp = "hp", Armor = "armor", Dodge = "dodge", CritChance = "crit_chance",
        CritDamage = "crit_damage", Power = "power", Speed = "speed", Accuracy = "accuracy",
    }
}

/// One of a monster's two attacks.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Attack {
    pub power: u32,
    pub speed: u32,
    /// In percent.
    pub accuracy: u32,
}

/// Dodge, critical chance and critical damage are in percent.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BaseStats))]
pub struct Stats {
    pub hp: u32,
    pub armor: u32,
    pub dodge: u32,
    pub crit_chance: u32,
    pub crit_damage: u32,
    pub attacks: [Attack; 2],
}

/// A run of neighbouring genes that decides one trait or stat.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) struct GeneRange {
    /// The trait or stat.
    pub name: &'static str,
    first: u8,
    /// The run's length in a Common, a Rare and a Legendary monster.
    lengths: [u8; 3],
}

const fn genes(name: &'static str, first: u8, lengths: [u8; 3]) -> GeneRange {
    GeneRange { name, first, lengths }
}

pub(super) const ELEMENT: GeneRange = genes("element", 0, [1; 3]);
pub(super) const GENDER: GeneRange = genes("gender", 1, [1; 3]);
pub(super) const DODGE: GeneRange = genes("dodge", 1, [1, 2, 3]);
pub(super) const CRIT_CHANCE: GeneRange = genes("crit_chance", 5, [2, 4, 6]);
pub(super) const CRIT_DAMAGE: GeneRange = genes("crit_damage", 11, [3, 6, 9]);
pub(super) const MUTATION: GeneRange = genes("mutation", 21, [2; 3]);
pub(super) const ARMOR: GeneRange = genes("armor", 30, [1, 2, 3]);
pub(super) const HP: GeneRange = genes("hp", 40, [2, 4, 6]);
pub(super) const ACCURACY_1: GeneRange = genes("accuracy_1", 45, [3, 2, 1]);
pub(super) const ACCURACY_2: GeneRange = genes("accuracy_2", 48, [3, 2, 1]);
pub(super) const LEVEL: GeneRange = genes("starting_level", 50, [2, 4, 6]);
pub(super) const ADJUSTMENT: GeneRange = genes("adjustment", 56, [2; 3]);
pub(super) const POWER_AND_SPEED: GeneRange = genes("power_and_speed", 58, [2, 4, 6]);
pub(super) const SLOTS: GeneRange = genes("slots", 63, [1; 3]);

impl GeneRange {
    pub(super) fn positions(&self, rarity: Rarity) -> Range<usize> {
        let first = usize::from(self.first);
        first..first + usize::from(self.lengths[rarity as usize])
    }

    /// The first two genes as a two-digit hex number.
    pub(super) fn pair(&self, dna: &Dna) -> u32 {
        self.gene(dna) << 4 | dna.gene(usize::from(self.first) + 1)
    }

    pub(super) fn gene(&self, dna: &Dna) -> u32 {
        dna.gene(self.first.into())
    }

    pub(super) fn sum(&self, dna: &Dna, rarity: Rarity) -> u32 {
        self.positions(rarity).map(|position| dna.gene(position)).sum()
    }

    /// The three highest values of `key` over the run's genes, highest first and padded with zeros.
    fn top(&self, dna: &Dna, rarity: Rarity, key: fn(u32) -> u32) -> [u32; 3] {
        self.positions(rarity).fold([0; 3], |[a, b, c], position| match key(dna.gene(position)) {
            value if value > a => [value, a, b],
            value if value > b => [a, value, b],
            value => [a, b, c.max(value)],
        })
    }
}

impl Stats {
    /// Adds a held item's boosts. The limits are applied once, after all items.
    pub(super) fn boost(&mut self, item: &Item) {
        for boost in item.boosts {
            self.change(boost.stat, 1, 1, boost.amount);
        }
    }

    /// The stats before any mutation or adjustment.
    pub(super) fn base(dna: &Dna, rarity: Rarity) -> Self {
        let (chance, grade) = (2 * rarity.grade(), rarity.grade());
        let top = |range: &GeneRange| range.top(dna, rarity, |gene| gene);

        let [a, b, _] = top(&HP);
        let hp = a * (10 + b + chance) / 10 * 10 + 10;

        let [a, b, _] = top(&POWER_AND_SPEED);
        let force = 10 * a + 10;
        let power_1 = (force % hp * 20 + force * b) * 3 / 100;
        let power_2 = power_1 * (20 + b) / 20 + 60 / chance;
        let [fastest, second_fastest, _] = POWER_AND_SPEED.top(dna, rarity, |gene| 16 - gene);
        let (spread_1, spread_2) = (ACCURACY_1.sum(dna, rarity), ACCURACY_2.sum(dna, rarity));

        let [crit_a, crit_b, _] = top(&CRIT_CHANCE);
        Self {
            hp,
            armor: ARMOR.top(dna, rarity, |gene| gene % 4)[0] * (10 + chance) + chance,
            dodge: top(&DODGE)[0] + grade,
            crit_chance: crit_a + crit_b + grade,
            crit_damage: 100 + top(&CRIT_DAMAGE).iter().sum::<u32>() + grade,
            attacks: [
                Attack {
                    power: power_1,
                    speed: fastest * 100 / 16,
                    accuracy: (10_000 - 50 * spread_1 - 3 * power_1) / 100,
                },
                Attack {
                    power: power_2,
                    speed: second_fastest * 100 / 16,
                    accuracy: (10_000 - 100 * (spread_2 / 2) - 75 * spread_1 - 6 * power_2) / 100,
                },
            ],
        }
    }

    /// Makes a stat `value × numerator / denominator + bonus`.
    pub(super) fn change(&mut self, stat: Stat, numerator: u32, denominator: u32, bonus: u32) {
        let [first, second] = &mut self.attacks;
        let (value, twin) = match stat {
            Stat::Hp => (&mut self.hp, None),
            Stat::Armor => (&mut self.armor, None),
            Stat::Dodge => (&mut self.dodge, None),
            Stat::CritChance => (&mut self.crit_chance, None),
            Stat::CritDamage => (&mut self.crit_damage, None),
            Stat::Power => (&mut first.power, Some(&mut second.power)),
            Stat::Speed => (&mut first.speed, Some(&mut second.speed)),
            Stat::Accuracy => (&mut first.accuracy, Some(&mut second.accuracy)),
        };
        *value = *value * numerator / denominator + bonus;
        if let Some(twin) = twin {
            *twin = *twin * numerator / denominator + bonus;
        }
    }

    pub(super) fn apply_limits(&mut self) {
        self.dodge = self.dodge.min(60);
        self.crit_chance = self.crit_chance.min(100);
        self.crit_damage = self.crit_damage.max(100);
        for attack in &mut self.attacks {
            attack.accuracy = attack.accuracy.min(100);
        }
    }

    /// Lowers the stats that depend on level, for a challenge.
    pub(super) fn scale_to_level(&mut self, level: u8) {
        for stat in [Stat::Hp, Stat::Armor, Stat::Power] {
            self.change(stat, 100 + u32::from(level), 200, 0);
        }
        self.hp = self.hp.max(1);
    }

    pub(super) fn fame(&self, rarity: Rarity, multiplier: u32) -> u32 {
        let [first, second] = self.attacks;
        let defence = u64::from(self.armor + self.hp) * 1_000_000;
        let offence = u64::from(first.power * first.speed + second.power * second.speed) * 10_000;
        let finesse = u64::from(self.dodge * self.crit_chance * self.crit_damage)
            * u64::from(first.accuracy * second.accuracy);
        ((defence + offence + finesse) * u64::from(rarity.grade() * multiplier) / 100_000_000)
            as u32
    }
}
