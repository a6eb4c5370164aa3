//! Which genes gave a card which trait. A test changes each gene, to hold this to `monster.rs`.

use super::{
    GENE_RANGES, GeneRange, MonsterClass, Natomon, Polymorph, Rarity,
    stats::{ADJUSTMENT, ELEMENT, GENDER, LEVEL, MUTATION, SLOTS},
};
use core::ops::Range;

impl Natomon {
    /// The name of each of [`GENE_RANGES`] that this card reads, and the positions that it reads.
    pub fn genes(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> {
        GENE_RANGES
            .iter()
            .filter_map(|range| Some((range.name, range.positions(self.reads(range)?))))
    }

    /// The rarity at which it reads `range`, if it reads it at all.
    fn reads(&self, range: &GeneRange) -> Option<Rarity> {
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
        natomon::{ARTEFACT, Dna, GOD, Monster, heights},
    };
    use alloc::vec::Vec;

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
                // Being albino takes scattered genes, and is not listed.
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
    fn items_list_no_genes() {
        assert_eq!(Natomon::new::<Sha2>(ARTEFACT).genes().count(), 0);
    }
}
