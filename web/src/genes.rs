//! Which genes gave a Natomon which trait.

use crate::error::Error;
use axum::{Json, extract::Path};
use chimera_rules::{
    Sha2,
    natomon::{Dna, GENE_RANGES, GOD, Natomon, Rarity},
    parse_id,
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Genes {
    dna: String,
    traits: Vec<Trait>,
}

#[derive(Serialize)]
struct Trait {
    name: &'static str,
    genes: Vec<usize>,
}

pub async fn get(Path(height): Path<String>) -> Result<Json<Genes>, Error> {
    Ok(Json(genes(parse_id(&height).map_err(Error::bad_request)?)))
}

fn genes(height: u32) -> Genes {
    let card = Natomon::new::<Sha2>(height);
    let traits = GENE_RANGES.iter().filter_map(|range| {
        let rarity = reading(&card, height, range.name)?;
        Some(Trait { name: range.name, genes: range.positions(rarity).collect() })
    });
    Genes { dna: Dna::of::<Sha2>(height).to_string(), traits: traits.collect() }
}

/// The rarity at which `card` reads the range of this name, if it reads it at all.
fn reading(card: &Natomon, height: u32, range: &str) -> Option<Rarity> {
    match (card, range) {
        (_, "element" | "slots" | "mutation" | "adjustment") if height == GOD => None,
        (Natomon::Monster(monster), "adjustment") if monster.mutation.is_some() => None,
        (Natomon::Monster(monster), _) => Some(monster.rarity),
        (Natomon::Polymorph(_), "gender" | "starting_level") => Some(Rarity::Rare),
        (Natomon::Polymorph(_) | Natomon::Item(_), _) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chimera_rules::natomon::{ARTEFACT, heights};

    fn of_first(wanted: impl Fn(&Natomon) -> bool) -> Genes {
        genes(heights().find(|&height| wanted(&Natomon::new::<Sha2>(height))).unwrap())
    }

    #[test]
    fn rarer_monsters_read_more_genes() {
        for (rarity, last) in [(Rarity::Common, 41), (Rarity::Legendary, 45)] {
            let found =
                of_first(|card| matches!(card, Natomon::Monster(it) if it.rarity == rarity));
            let hp = found.traits.iter().find(|found| found.name == "hp").unwrap();
            assert_eq!(hp.genes, Vec::from_iter(40..=last));
        }
    }

    #[test]
    fn cards_without_stats_list_only_what_they_read() {
        let polymorph = of_first(|card| matches!(card, Natomon::Polymorph(_)));
        let names: Vec<_> = polymorph.traits.iter().map(|found| found.name).collect();
        assert_eq!(names, ["gender", "starting_level"]);
        assert!(genes(ARTEFACT).traits.is_empty());
    }
}
