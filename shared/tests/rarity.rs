//! The rarity score, checked against counts of whole sets.

use chimera_rules::{
    Card, Hasher, Seed, Sha2, TraitValue,
    elemental::{Origin, Recipe},
    gabimon::Gabimon,
    natomon,
};
use std::collections::BTreeMap;

fn by_traits(cards: &[Card]) -> BTreeMap<Vec<(&'static str, TraitValue)>, Vec<Card>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    cards.iter().for_each(|&card| groups.entry(card.traits::<Sha2>()).or_default().push(card));
    groups
}

fn surprise(count: usize, out_of: usize) -> u32 {
    (100.0 * (out_of as f64 / count as f64).log2()).round() as u32
}

#[test]
fn a_score_follows_from_how_many_cards_of_the_set_have_the_same_traits() {
    let natomon: Vec<_> = natomon::heights().map(Card::Natomon).collect();
    let gabimon = Gabimon::all().filter(|card| !card.is_arenabot()).map(Card::Gabimon).collect();
    for set in [natomon, gabimon] {
        for alike in by_traits(&set).values() {
            for card in alike {
                assert_eq!(card.joint_odds(), (alike.len() as u32, set.len() as u32), "{card}");
                assert_eq!(card.rarity_score(), surprise(alike.len(), set.len()), "{card}");
            }
        }
    }
}

#[test]
fn elementals_are_minted_at_their_joint_odds() {
    let mint = |number: u32| {
        let seed = Seed::from_hash(Sha2::sha256(&number.to_le_bytes()));
        Card::Elemental(Origin { seed, recipe: Recipe::Mint })
    };
    let minted: Vec<_> = (0..100_000).map(mint).collect();
    for (traits, alike) in by_traits(&minted) {
        let (count, out_of) = alike[0].joint_odds();
        let expected = minted.len() as f64 * f64::from(count) / f64::from(out_of);
        assert!((alike.len() as f64 - expected).abs() <= 4.0 * expected.sqrt() + 2.0, "{traits:?}");
        assert_eq!(alike[0].rarity_score(), surprise(count as usize, out_of as usize));
    }
}

#[test]
fn cards_that_no_mint_gives_have_a_score_too() {
    for card in [Card::Natomon(1), Card::Gabimon(Gabimon::new(10_000).unwrap())] {
        assert!((1..=1298).contains(&card.rarity_score()), "{card}");
    }
}
