//! Which genes gave a card which trait. A test changes each gene, to check that this file agrees
//! with the formulas.

use super::{
    Dna, ItemClass, Monster, MonsterClass, Natomon, Polymorph, Rarity, Stat,
    class::{ITEM, ITEMS, MONSTERS, Row},
    dna::Patterns,
    monster::{LEGENDARY, RARE, adjustment, scale},
    stats::*,
};
use alloc::vec::Vec;
use core::ops::Range;

/// Which genes give which trait or stat. The formulas read these same ranges.
const GENE_RANGES: &[GeneRange] = &[
    ELEMENT,
    GENDER,
    DODGE,
    CRIT_CHANCE,
    CRIT_DAMAGE,
    MUTATION,
    ARMOR,
    HP,
    ACCURACY_1,
    ACCURACY_2,
    LEVEL,
    ADJUSTMENT,
    POWER_AND_SPEED,
    SLOTS,
];

impl Monster {
    /// The printed `stat` as a percentage of the base stat, after the monster's mutation or
    /// adjustment and before any limit.
    pub fn scale(&self, stat: Stat) -> u32 {
        scale(stat, self.mutation, adjustment(&self.dna, self.class == MonsterClass::God))
    }
}

impl Patterns {
    /// Where `dna` has the first of these patterns that it contains.
    fn find_in(&self, dna: &Dna) -> Option<Range<usize>> {
        self.runs.iter().take_while(|&&pattern| pattern != 0).find_map(|&pattern| {
            let length = pattern.ilog(16) as usize;
            let reads =
                |genes: &Range<usize>| genes.clone().fold(1, |run, at| run << 4 | dna.gene(at));
            (0..=64 - length)
                .map(|start| start..start + length)
                .find(|genes| reads(genes) == pattern)
        })
    }
}

fn patterns_of<T: PartialEq>(rows: &'static [(T, Row)], class: T) -> Option<&'static Patterns> {
    rows.iter().find(|row| row.0 == class).map(|row| &row.1.any_of)
}

impl Natomon {
    /// The name and the positions of each run of genes that this card reads.
    pub fn genes(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> {
        GENE_RANGES
            .iter()
            .filter_map(|range| Some((range.name, range.positions(self.rarity_for(range)?))))
    }

    /// The positions of the patterns that decided the card's `kind`, `class` and `rarity`. A trait
    /// is left out if the card has it by default, or because of its height.
    pub fn patterns(&self) -> Vec<(&'static str, Range<usize>)> {
        let (dna, kind, class, rarity) = match self {
            Self::Monster(it) if it.class != MonsterClass::God => {
                (it.dna, None, patterns_of(&MONSTERS, it.class), it.rarity)
            }
            Self::Item(it) if it.class != ItemClass::Artefact => {
                (it.dna, Some(&ITEM.any_of), patterns_of(&ITEMS, it.class), it.rarity)
            }
            _ => return Vec::new(),
        };
        let rarity = match rarity {
            Rarity::Common => None,
            Rarity::Rare => Some(&RARE),
            Rarity::Legendary => Some(&LEGENDARY),
        };
        let all = [("kind", kind), ("class", class), ("rarity", rarity)].into_iter();
        all.filter_map(|(name, patterns)| Some((name, patterns?.find_in(&dna)?))).collect()
    }

    /// The rarity that sets the length of `range` for this card, or `None` if the card ignores
    /// those genes.
    fn rarity_for(&self, range: &GeneRange) -> Option<Rarity> {
        match (self, *range) {
            (Self::Monster(monster), ELEMENT | SLOTS | MUTATION | ADJUSTMENT)
                if monster.class == MonsterClass::God =>
            {
                None
            }
            (Self::Monster(monster), ADJUSTMENT) if monster.mutation.is_some() => None,
            (Self::Monster(monster), _) => Some(monster.rarity),
            (Self::Polymorph(_), GENDER | LEVEL) => Some(Polymorph::READS_AS),
            (Self::Polymorph(_) | Self::Item(_), _) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Sha2,
        natomon::{ARTEFACT, GOD, heights},
    };
    use alloc::string::ToString;

    fn with_genes(mut dna: Dna, positions: Range<usize>, gene: u8) -> Dna {
        for position in positions {
            let shift = if position % 2 == 0 { 4 } else { 0 };
            dna.0[position / 2] = dna.0[position / 2] & !(15 << shift) | gene << shift;
        }
        dna
    }

    /// Whether other genes at `positions` would give a card of its class and rarity other traits.
    fn depends_on(card: &Natomon, positions: Range<usize>) -> bool {
        (0..16).any(|gene| match card {
            Natomon::Monster(old) => {
                let dna = with_genes(old.dna, positions.clone(), gene);
                let new = Monster::new(old.height, dna, old.class, old.rarity);
                // The genes that make an albino are scattered, so `genes` does not list them.
                Monster { dna: old.dna, albino: old.albino, fame: old.fame, ..new } != *old
            }
            Natomon::Polymorph(old) => {
                let new = Polymorph::new(old.height, with_genes(old.dna, positions.clone(), gene));
                Polymorph { dna: old.dna, ..new } != *old
            }
            Natomon::Item(_) => false,
        })
    }

    #[test]
    fn a_card_depends_on_the_genes_that_it_lists_and_on_no_others() {
        let cards: Vec<_> = heights().take(150).chain([GOD]).map(Natomon::new::<Sha2>).collect();
        let has = |wanted: fn(&Monster) -> bool| {
            cards.iter().any(|card| matches!(card, Natomon::Monster(monster) if wanted(monster)))
        };
        assert!(has(|monster| monster.mutation.is_some()));
        assert!(has(|monster| monster.class == MonsterClass::God));
        assert!(has(|monster| monster.rarity == Rarity::Rare));
        assert!(cards.iter().any(|card| matches!(card, Natomon::Polymorph(_))));

        for card in &cards {
            let is_listed = |position| card.genes().any(|(_, genes)| genes.contains(&position));
            for position in (0..64).filter(|&position| !is_listed(position)) {
                assert!(!depends_on(card, position..position + 1), "gene {position} of {card:?}");
            }
            // The GOD's accuracy is at its limit whatever its genes.
            for (name, genes) in card.genes().filter(|(name, _)| !name.starts_with("accuracy")) {
                assert!(depends_on(card, genes), "{name} of {card:?}");
            }
        }
    }

    #[test]
    fn the_patterns_that_made_a_class_and_a_rarity_are_found() {
        for height in heights() {
            let (card, dna) = (Natomon::new::<Sha2>(height), Dna::of::<Sha2>(height).to_string());
            let found =
                |name| card.patterns().iter().find(|it| it.0 == name).map(|it| &dna[it.1.clone()]);
            let Natomon::Monster(monster) = &card else {
                let is_made = matches!(card, Natomon::Item(_)) && height != ARTEFACT;
                assert_eq!(found("kind"), is_made.then_some("fe"));
                continue;
            };
            match (monster.class, monster.rarity) {
                (MonsterClass::God, _) => assert_eq!(card.patterns(), []),
                (_, Rarity::Common) => assert_eq!(found("rarity"), None),
                (_, Rarity::Rare) => assert_eq!(found("rarity"), Some("42")),
                _ => assert!(matches!(found("rarity"), Some("777" | "888" | "999"))),
            }
            match monster.class {
                MonsterClass::Phoenix => assert_eq!(found("class"), Some("0e")),
                class => assert_eq!(found("class").is_some(), class != MonsterClass::God),
            }
            assert_eq!(monster.base.hp * monster.scale(Stat::Hp) / 100, monster.stats.hp);
        }
    }

    #[test]
    fn items_list_no_genes() {
        assert_eq!(Natomon::new::<Sha2>(ARTEFACT).genes().count(), 0);
    }
}
