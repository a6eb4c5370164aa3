//! Which genes gave a Natomon which trait.

use chimera_rules::{
    Sha2,
    natomon::{Dna, Natomon},
};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Genes {
    pub dna: Dna,
    /// Items have none: they follow from patterns anywhere in the DNA.
    pub traits: Vec<TraitGenes>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct TraitGenes {
    pub name: &'static str,
    /// Positions in `dna`, from 0.
    pub genes: Vec<usize>,
}

impl Genes {
    /// Those of the card of any height.
    pub fn of(height: u32) -> Self {
        let card = Natomon::new::<Sha2>(height);
        let traits = card.genes().map(|(name, genes)| TraitGenes { name, genes: genes.collect() });
        Self { dna: Dna::of::<Sha2>(height), traits: traits.collect() }
    }
}
