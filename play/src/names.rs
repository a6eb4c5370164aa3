//! What cards, attacks, spells and species are called. The word lists are in `assets/names/`.

use chimera_rules::elemental::Spell;
use chimera_rules::gabimon::Version;
use chimera_rules::natomon::{ItemClass, Monster, MonsterClass, Natomon, Rarity};
use chimera_rules::{Card, Sha2};

const ATTACK_ELEMENTS: &str = include_str!("../assets/names/attack_elements.txt");
const ATTACK_MOVES: &str = include_str!("../assets/names/attack_moves.txt");
const SPECIES: &str = include_str!("../assets/names/species.txt");
const SPELLS: &str = include_str!("../assets/names/spells.txt");

/// The genes that name the first and second attack.
const ATTACK_GENES: [usize; 2] = [58, 59];
const UNKNOWN: &str = "Unknown";
pub(crate) const POLYMORPH_MOVE: &str = "DMTing";

/// A monster's two attacks, such as "Cinder Lash". They share a name if their genes are equal.
pub fn attacks(monster: &Monster) -> [String; 2] {
    let family = match monster.rarity {
        Rarity::Legendary => monster.rarity.name(),
        _ => monster.class.name(),
    };
    ATTACK_GENES.map(|position| {
        let gene = monster.dna.gene(position) as usize;
        // Each class starts elsewhere in the element's words, so classes don't sound alike.
        let stagger = if monster.rarity == Rarity::Legendary { 8 } else { monster.class as usize };
        let flavour = word(ATTACK_ELEMENTS, monster.element.name(), (gene + stagger) % 16);
        format!("{flavour} {}", word(ATTACK_MOVES, family, gene))
    })
}

/// An Elemental's spell, or "Unknown" if its rank isn't 1 to 4.
pub fn spell(spell: Spell) -> &'static str {
    word(SPELLS, spell.element.name(), usize::from(spell.rank).wrapping_sub(1))
}

/// A Gabimon species from 1 to 60, or 61 for the Arenabot. Any other is "Unknown".
pub fn species(species: u8) -> &'static str {
    SPECIES.lines().nth(usize::from(species).wrapping_sub(1)).unwrap_or(UNKNOWN)
}

/// A card's title, such as "Golden Fire Dragon", "Rare Water Elemental" or "Shiny Gold Purrkin".
pub fn card(card: &Card) -> String {
    match card {
        Card::Natomon(height) => natomon(&Natomon::new::<Sha2>(*height)),
        Card::Elemental(origin) => {
            let elemental = origin.roll();
            title([elemental.tier.name(), elemental.primary().name(), "elemental"])
        }
        Card::Gabimon(gabimon) => {
            // Every copy of a Legendary species is Legendary, so the word would not tell copies
            // apart.
            let versions = gabimon.versions().list().into_iter().rev();
            let versions = versions.filter_map(|version| match version {
                Version::Legendary => None,
                Version::Super => Some("Super+"),
                other => Some(other.name()),
            });
            title(versions.chain([species(gabimon.species())]))
        }
    }
}

fn natomon(card: &Natomon) -> String {
    let notable = |rarity: Rarity| (rarity != Rarity::Common).then_some(rarity.name());
    match card {
        Natomon::Polymorph(_) => "Polymorph".into(),
        Natomon::Monster(monster) if monster.class == MonsterClass::God => "GOD".into(),
        Natomon::Item(item) if item.class == ItemClass::Artefact => "ARTEFACT".into(),
        Natomon::Item(item) => title(notable(item.rarity).into_iter().chain([item.class.name()])),
        Natomon::Monster(monster) => {
            let albino = monster.albino.then_some("albino");
            let mutation = monster.mutation.map(|mutation| mutation.name());
            let marks = albino.into_iter().chain(mutation);
            title(marks.chain([monster.element.name(), monster.class.name()]))
        }
    }
}

/// Joins words, giving each a capital.
pub(crate) fn title<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
    };
    words.into_iter().map(capitalise).collect::<Vec<String>>().join(" ")
}

/// Looks in a list whose lines read `key: word, word, …`.
fn word(list: &'static str, key: &str, index: usize) -> &'static str {
    list.lines()
        .find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))
        .and_then(|words| words.split(", ").nth(index))
        .unwrap_or(UNKNOWN)
}
