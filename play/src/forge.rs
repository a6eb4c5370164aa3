//! What a player's Elementals can be fused or evolved into.

use crate::Collection;
use chimera_rules::{
    Card,
    elemental::{Element, Elemental, Recipe, Tier},
    protocol::CardId,
};
use serde::Serialize;
use std::{cmp::Reverse, collections::BTreeMap};
use utoipa::ToSchema;

/// One way to use the forge. Cards of one tier and primary element do the same there.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Craft {
    /// The action's `type`.
    pub recipe: CraftKind,
    /// That of the cards that it burns.
    pub tier: Tier,
    /// What it needs. The new card has these elements, and the first card given sets its primary.
    pub inputs: Vec<CraftInput>,
    /// The new card's possible tiers. Its stats are rolled afresh.
    pub odds: Vec<TierOdds>,
}

/// Which of the two it is.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum CraftKind {
    Fuse,
    Evolve,
}

/// Any `count` of these cards.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct CraftInput {
    /// Their primary.
    pub element: Element,
    pub count: usize,
    /// Least HP first.
    #[schema(value_type = Vec<u32>)]
    pub cards: Vec<CardId>,
}

/// A tier's chance.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, ToSchema)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct TierOdds {
    pub tier: Tier,
    pub percent: u8,
}

type Pile = Vec<(CardId, Elemental)>;

impl Craft {
    fn new(kind: CraftKind, recipe: Recipe, piles: &[&Pile], count: usize) -> Self {
        let input = |pile: &&Pile| CraftInput {
            element: pile[0].1.primary(),
            count,
            cards: pile.iter().map(|&(id, _)| id).collect(),
        };
        let odds = recipe.tier_odds().into_iter().map(|(tier, percent)| TierOdds { tier, percent });
        let inputs = piles.iter().map(input).collect();
        Self { recipe: kind, tier: piles[0][0].1.tier, inputs, odds: odds.collect() }
    }

    /// The weakest cards that would do.
    pub fn example(&self) -> Vec<CardId> {
        self.inputs.iter().flat_map(|input| &input.cards[..input.count]).copied().collect()
    }
}

/// Every evolution and then every fusion that the cards allow, highest tier first.
pub fn crafts(cards: &Collection) -> Vec<Craft> {
    let mut piles = BTreeMap::<_, Pile>::new();
    for entrant in cards.cards() {
        let Card::Elemental(origin) = entrant.card else { continue };
        let card = origin.roll();
        piles.entry((Reverse(card.tier), card.primary())).or_default().push((entrant.id, card));
    }
    let mut piles: Vec<_> = piles.into_values().collect();
    piles.iter_mut().for_each(|pile| pile.sort_by_key(|(id, card)| (card.hp, *id)));

    let mut crafts = Vec::new();
    for pile in &piles {
        if let [first, second, third, ..] = &pile[..]
            && let Some(recipe) = Recipe::evolution([&first.1, &second.1, &third.1])
        {
            crafts.push(Craft::new(CraftKind::Evolve, recipe, &[pile], 3));
        }
    }
    for (place, first) in piles.iter().enumerate() {
        for second in &piles[place + 1..] {
            let recipe = Recipe::fusion(&first[0].1, &second[0].1);
            crafts.extend(recipe.map(|it| Craft::new(CraftKind::Fuse, it, &[first, second], 1)));
        }
    }
    crafts
}
