//! Which genes gave a Natomon which trait.

use chimera_rules::{
    Sha2,
    natomon::{Dna, Monster, Mutation, Natomon, Stat, Stats},
};
use serde::Serialize;
use std::ops::Range;
use utoipa::ToSchema;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Genes {
    pub dna: Dna,
    /// The genes behind each trait. Empty for an item, whose traits all come from `patterns`.
    pub traits: Vec<TraitGenes>,
    /// Where the DNA has the patterns that decided the card's `kind`, `class` and `rarity`. A trait
    /// that no pattern decided is left out.
    pub patterns: Vec<TraitGenes>,
    /// Null if the card has no mutation. A monster's stats are then scaled by its adjustment.
    #[schema(required)]
    pub mutation: Option<Mutation>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TraitGenes {
    pub name: &'static str,
    /// Positions in `dna`, from 0.
    pub genes: Vec<usize>,
    /// The stats that these genes give.
    pub stats: Vec<StatOrigin>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct StatOrigin {
    pub name: &'static str,
    /// The value that the genes give.
    pub base: u32,
    /// The percentage by which the mutation or the adjustment multiplies `base`.
    pub percent: u32,
    /// The printed value: rounded down, and within the stat's limits.
    pub value: u32,
}

/// A stat's name in JSON, the name of its gene range, the [`Stat`] that scales it, and its getter.
type Reading = (&'static str, &'static str, Stat, fn(&Stats) -> u32);

const READINGS: [Reading; 11] = [
    ("hp", "hp", Stat::Hp, |stats| stats.hp),
    ("armor", "armor", Stat::Armor, |stats| stats.armor),
    ("dodge", "dodge", Stat::Dodge, |stats| stats.dodge),
    ("crit_chance", "crit_chance", Stat::CritChance, |stats| stats.crit_chance),
    ("crit_damage", "crit_damage", Stat::CritDamage, |stats| stats.crit_damage),
    ("accuracy_1", "accuracy_1", Stat::Accuracy, |stats| stats.attacks[0].accuracy),
    ("accuracy_2", "accuracy_2", Stat::Accuracy, |stats| stats.attacks[1].accuracy),
    ("power_1", "power_and_speed", Stat::Power, |stats| stats.attacks[0].power),
    ("speed_1", "power_and_speed", Stat::Speed, |stats| stats.attacks[0].speed),
    ("power_2", "power_and_speed", Stat::Power, |stats| stats.attacks[1].power),
    ("speed_2", "power_and_speed", Stat::Speed, |stats| stats.attacks[1].speed),
];

fn origins(monster: &Monster, genes: &str) -> Vec<StatOrigin> {
    let origin = |&(name, _, stat, read): &Reading| StatOrigin {
        name,
        base: read(&monster.base),
        percent: monster.scale(stat),
        value: read(&monster.stats),
    };
    READINGS.iter().filter(|reading| reading.1 == genes).map(origin).collect()
}

impl Genes {
    /// `height` may be any height, including a wild monster's.
    pub fn of(height: u32) -> Self {
        let card = Natomon::new::<Sha2>(height);
        let monster = match &card {
            Natomon::Monster(monster) => Some(monster),
            _ => None,
        };
        let describe = |(name, genes): (&'static str, Range<usize>)| TraitGenes {
            name,
            genes: genes.collect(),
            stats: monster.map(|monster| origins(monster, name)).unwrap_or_default(),
        };
        Self {
            dna: Dna::of::<Sha2>(height),
            traits: card.genes().map(describe).collect(),
            patterns: card.patterns().into_iter().map(describe).collect(),
            mutation: monster.and_then(|monster| monster.mutation),
        }
    }
}
