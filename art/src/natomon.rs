//! Gathers what the templates in `assets/natomon` show of a Natomon.

use std::sync::LazyLock;

use chimera_rules::Condition;
use chimera_rules::natomon::{
    Boost, Element, Gender, Item, Monster, Mutation, Natomon, Polymorph, Rarity, Stats,
    in_generation_1,
};
use serde::Serialize;

use crate::template;
use chimera_play::names;

/// Region `i` of a monster takes the colour that gene `FIRST_COLOUR_GENE + i` picks.
const FIRST_COLOUR_GENE: usize = 24;
const PALETTE_GENE: usize = 39;
const REGIONS: usize = 15;
/// Every monster's last region is its eyes.
const EYES: usize = REGIONS - 1;
const ALBINO_EYES: &str = "#ff3d6e";

/// Each line of the file is a name and 16 colours. The first eight are two for each element, in the
/// order of [`Element`].
static PALETTES: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    include_str!("../assets/natomon/palettes.txt")
        .lines()
        .map(|line| line.split_whitespace().skip(1).collect())
        .collect()
});
const ALBINO_PALETTE: usize = 8;
const GOLDEN_PALETTE: usize = 9;

/// The templates' variables. What a kind of card lacks is left empty.
#[derive(Default, Serialize)]
struct Face {
    class: &'static str,
    drawing: String,
    height: u32,
    origin: &'static str,
    #[serde(rename = "c")]
    colours: [&'static str; REGIONS],
    rarity: Option<Rarity>,
    element: Option<Element>,
    weakness: Option<Element>,
    gender: Option<Gender>,
    mutation: Option<Mutation>,
    albino: bool,
    slots: u8,
    level: u8,
    fame: Option<u32>,
    stats: Option<Stats>,
    attack_names: [String; 2],
    boosts: Vec<(&'static str, u32)>,
    durability: Option<u8>,
    full_durability: Option<u8>,
}

pub(crate) fn svg(natomon: &Natomon, condition: Condition) -> String {
    template::render("natomon/card.svg", Face::of(natomon, condition))
}

pub(crate) fn portrait(natomon: &Natomon) -> String {
    template::render("natomon/portrait.svg", Face::of(natomon, Condition::default()))
}

impl Face {
    fn of(natomon: &Natomon, condition: Condition) -> Self {
        match natomon {
            Natomon::Monster(monster) => Self::monster(monster, condition),
            Natomon::Polymorph(polymorph) => Self::polymorph(polymorph, condition),
            Natomon::Item(item) => Self::item(item, condition),
        }
    }

    fn blank(folder: &str, class: &'static str, height: u32) -> Self {
        Self {
            class,
            drawing: format!("natomon/{folder}/{class}.svg"),
            height,
            origin: if in_generation_1(height) { "Elemental" } else { "Wild" },
            ..Self::default()
        }
    }

    fn monster(monster: &Monster, condition: Condition) -> Self {
        Self {
            colours: colours(monster),
            rarity: Some(monster.rarity),
            element: Some(monster.element),
            weakness: monster.element.weakness(),
            gender: Some(monster.gender),
            mutation: monster.mutation,
            albino: monster.albino,
            slots: monster.slots,
            level: condition.level(monster.starting_level),
            fame: Some(monster.fame),
            stats: Some(monster.stats),
            attack_names: names::attacks(monster),
            ..Self::blank("monsters", monster.class.name(), monster.height)
        }
    }

    fn polymorph(polymorph: &Polymorph, condition: Condition) -> Self {
        Self {
            gender: Some(polymorph.gender),
            slots: Polymorph::SLOTS,
            level: condition.level(polymorph.starting_level),
            ..Self::blank("monsters", "polymorph", polymorph.height)
        }
    }

    fn item(item: &Item, condition: Condition) -> Self {
        Self {
            rarity: Some(item.rarity),
            fame: Some(item.fame),
            boosts: item.boosts.map(|Boost { stat, amount }| (stat.name(), amount)).into(),
            durability: item.durability_left(condition),
            full_durability: item.durability,
            ..Self::blank("items", item.class.name(), item.height)
        }
    }
}

fn colours(monster: &Monster) -> [&'static str; REGIONS] {
    let palette = &PALETTES[if monster.albino {
        ALBINO_PALETTE
    } else if monster.mutation == Some(Mutation::Golden) {
        GOLDEN_PALETTE
    } else {
        2 * monster.element as usize + usize::from(monster.dna.gene(PALETTE_GENE) > 7)
    }];
    std::array::from_fn(|region| match region {
        EYES if monster.albino => ALBINO_EYES,
        _ => palette[monster.dna.gene(FIRST_COLOUR_GENE + region) as usize],
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use chimera_rules::Sha2;
    use chimera_rules::natomon::{MonsterClass, heights};

    use super::*;

    fn draw(face: Face) -> String {
        template::render("natomon/portrait.svg", face)
    }

    #[test]
    fn each_basic_monster_paints_all_fifteen_regions() {
        for class in MonsterClass::ALL.into_iter().filter(|&class| class != MonsterClass::God) {
            for region in 0..REGIONS {
                let mut face = Face::blank("monsters", class.name(), 0);
                face.colours[region] = "marker";
                assert!(draw(face).contains(r#"="marker""#), "{class} lacks region {region}");
            }
        }
    }

    #[test]
    fn each_mutation_changes_the_figure_in_its_own_way() {
        let mutations = Mutation::ALL.map(Some).into_iter().chain([None]);
        let figures: HashSet<_> = mutations
            .map(|mutation| draw(Face { mutation, ..Face::blank("monsters", "dragon", 0) }))
            .collect();
        assert_eq!(figures.len(), Mutation::ALL.len() + 1);
    }

    #[test]
    fn genes_pick_from_eight_palettes_of_sixteen_colours() {
        let mut used: [HashSet<&str>; 8] = Default::default();
        for height in heights() {
            if let Natomon::Monster(monster) = Natomon::new::<Sha2>(height)
                && !monster.albino
                && monster.mutation != Some(Mutation::Golden)
            {
                let palette = 2 * monster.element as usize + monster.dna.gene(39) as usize / 8;
                let picked = (24..=38).map(|at| PALETTES[palette][monster.dna.gene(at) as usize]);
                assert!(picked.eq(colours(&monster)));
                used[palette].extend(colours(&monster));
            }
        }
        assert_eq!(used.map(|colours| colours.len()), [16; 8]);
    }
}
