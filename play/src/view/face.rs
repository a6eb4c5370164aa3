//! What is printed on a card.

use crate::names;
use chimera_rules::{
    Card, Condition, Sha2,
    elemental::{self, Origin, Spell, Tier},
    gabimon::{Gabimon, Type, Version},
    natomon::{
        Attack, Boost, Dna, Element, Gender, ItemClass, MonsterClass, Mutation, Natomon, Rarity,
        Stats,
    },
};
use serde::Serialize;
use utoipa::{
    ToSchema,
    openapi::{self, ObjectBuilder},
};

/// A card's name, traits and stats. The other fields depend on `set`, and for a Natomon on `kind`
/// and `class`.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Face {
    pub name: String,
    #[serde(flatten)]
    pub traits: SetFace,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "set", rename_all = "snake_case")]
pub enum SetFace {
    Natomon(NatomonFace),
    Elemental(ElementalFace),
    Gabimon(GabimonFace),
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum NatomonFace {
    Monster(Box<MonsterFace>),
    #[serde(rename = "monster")]
    Polymorph(PolymorphFace),
    Item(ItemFace),
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MonsterFace {
    pub height: u32,
    pub dna: Dna,
    pub class: MonsterClass,
    pub gender: Gender,
    pub rarity: Rarity,
    pub element: Element,
    #[schema(required)]
    pub mutation: Option<Mutation>,
    pub albino: bool,
    /// How many items the monster can hold.
    pub slots: u8,
    pub starting_level: u8,
    /// The stats before the mutation or adjustment.
    pub base: Stats,
    /// The printed stats, which a duel uses before adding items.
    pub stats: MonsterStats,
    pub fame: u32,
    /// The element that does double damage to this monster.
    #[schema(required)]
    pub weakness: Option<Element>,
    pub level: u8,
}

/// Dodge, critical chance and critical damage are in percent.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MonsterStats {
    pub hp: u32,
    pub armor: u32,
    pub dodge: u32,
    pub crit_chance: u32,
    pub crit_damage: u32,
    #[schema(min_items = 2, max_items = 2)]
    pub attacks: [NamedAttack; 2],
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NamedAttack {
    #[serde(flatten)]
    pub attack: Attack,
    pub name: String,
}

/// A Polymorph becomes a different wild monster in each fight, so it has no stats.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PolymorphFace {
    #[schema(inline)]
    class: PolymorphClass,
    #[schema(schema_with = null)]
    rarity: (),
    pub height: u32,
    pub dna: Dna,
    pub gender: Gender,
    pub starting_level: u8,
    pub r#move: &'static str,
    pub level: u8,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum PolymorphClass {
    Polymorph,
}

fn null() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(openapi::Type::Null)
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ItemFace {
    pub height: u32,
    pub dna: Dna,
    pub class: ItemClass,
    pub rarity: Rarity,
    /// The major boost, then the minor.
    #[schema(min_items = 2, max_items = 2)]
    pub boosts: [Boost; 2],
    pub fame: u32,
    /// The fights that a new item lasts, or null if it never wears out.
    #[schema(required)]
    pub durability: Option<u8>,
    #[schema(required)]
    pub durability_left: Option<u8>,
}

/// `_bp` is basis points.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ElementalFace {
    pub tier: Tier,
    pub hp: u32,
    pub attack_hundredths: u32,
    pub weakness_bp: u32,
    pub strength_bp: u32,
    pub element_bonus_bp: u32,
    pub crit_chance_bp: u32,
    /// Two to four elements, of which the first is the primary.
    pub elements: Vec<elemental::Element>,
    pub spells: Vec<NamedSpell>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct NamedSpell {
    #[serde(flatten)]
    pub spell: Spell,
    pub name: &'static str,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GabimonFace {
    pub number: u16,
    pub species: u8,
    #[schema(schema_with = gabimon_types)]
    pub r#type: &'static str,
    pub versions: Vec<Version>,
    /// The percentage points that the card's versions add to its chance of winning.
    pub bonus: i32,
    pub species_name: &'static str,
}

/// The type of an Arenabot.
const EVERY_TYPE: &str = "all";

fn gabimon_types() -> ObjectBuilder {
    let names = Type::ALL.map(Type::name).into_iter().chain([EVERY_TYPE]);
    ObjectBuilder::new().schema_type(openapi::Type::String).enum_values(Some(names))
}

impl Face {
    /// `condition` gives a Natomon its level or durability.
    pub fn new(card: &Card, condition: Condition) -> Self {
        let traits = match *card {
            Card::Natomon(height) => SetFace::Natomon(natomon(height, condition)),
            Card::Elemental(origin) => SetFace::Elemental(elemental(origin)),
            Card::Gabimon(card) => SetFace::Gabimon(gabimon(card)),
        };
        Self { name: names::card(card), traits }
    }
}

fn natomon(height: u32, condition: Condition) -> NatomonFace {
    match Natomon::new::<Sha2>(height) {
        Natomon::Monster(monster) => {
            let Stats { hp, armor, dodge, crit_chance, crit_damage, attacks } = monster.stats;
            let [first, second] = names::attacks(&monster);
            let attacks = [
                NamedAttack { attack: attacks[0], name: first },
                NamedAttack { attack: attacks[1], name: second },
            ];
            NatomonFace::Monster(Box::new(MonsterFace {
                height,
                dna: monster.dna,
                class: monster.class,
                gender: monster.gender,
                rarity: monster.rarity,
                element: monster.element,
                mutation: monster.mutation,
                albino: monster.albino,
                slots: monster.slots,
                starting_level: monster.starting_level,
                base: monster.base,
                stats: MonsterStats { hp, armor, dodge, crit_chance, crit_damage, attacks },
                fame: monster.fame,
                weakness: monster.element.weakness(),
                level: condition.level(monster.starting_level),
            }))
        }
        Natomon::Polymorph(polymorph) => NatomonFace::Polymorph(PolymorphFace {
            class: PolymorphClass::Polymorph,
            rarity: (),
            height,
            dna: polymorph.dna,
            gender: polymorph.gender,
            starting_level: polymorph.starting_level,
            r#move: names::POLYMORPH_MOVE,
            level: condition.level(polymorph.starting_level),
        }),
        Natomon::Item(item) => NatomonFace::Item(ItemFace {
            height,
            dna: item.dna,
            class: item.class,
            rarity: item.rarity,
            boosts: item.boosts,
            fame: item.fame,
            durability: item.durability,
            durability_left: item.durability_left(condition),
        }),
    }
}

fn elemental(origin: Origin) -> ElementalFace {
    let card = origin.roll();
    let named = |&spell| NamedSpell { spell, name: names::spell(spell) };
    ElementalFace {
        tier: card.tier,
        hp: card.hp,
        attack_hundredths: card.attack_hundredths,
        weakness_bp: card.weakness_bp,
        strength_bp: card.strength_bp,
        element_bonus_bp: card.element_bonus_bp,
        crit_chance_bp: card.crit_chance_bp,
        elements: card.elements.to_vec(),
        spells: card.spells.iter().map(named).collect(),
    }
}

fn gabimon(card: Gabimon) -> GabimonFace {
    GabimonFace {
        number: card.number(),
        species: card.species(),
        r#type: card.kind().map_or(EVERY_TYPE, Type::name),
        versions: card.versions().list().to_vec(),
        bonus: card.versions().bonus(),
        species_name: names::species(card.species()),
    }
}
