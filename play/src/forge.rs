//! What a player's Elementals can be fused or evolved into.

use crate::{Collection, text::listed};
use chimera_rules::{
    Card,
    elemental::{Element, Elemental, Recipe, Tier},
    protocol::{CardId, Entrant},
};
use serde::Serialize;
use std::{cmp::Reverse, collections::BTreeMap};
use utoipa::ToSchema;

/// One possible fusion or evolution. Cards of the same tier and primary element are interchangeable
/// in it.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Craft {
    /// The `type` of the action that performs it.
    pub recipe: CraftKind,
    /// The tier of the cards that are burned.
    pub tier: Tier,
    /// The cards to burn. The new card inherits their primary elements, and the first card given
    /// sets its own primary.
    pub inputs: Vec<CraftInput>,
    /// The new card's possible tiers. Its stats are rolled afresh.
    pub odds: Vec<TierOdds>,
}

/// A fusion or an evolution.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CraftKind {
    Fuse,
    Evolve,
}

/// Any `count` of these cards.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CraftInput {
    /// The primary element of these cards.
    pub element: Element,
    pub count: usize,
    /// Card ids, lowest HP first.
    #[schema(value_type = Vec<u32>)]
    pub cards: Vec<CardId>,
}

/// The chance that the new card has this tier.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize, ToSchema)]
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

    /// The cards with the least HP that satisfy `inputs`.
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
            crafts.extend(
                recipe.map(|recipe| Craft::new(CraftKind::Fuse, recipe, &[first, second], 1)),
            );
        }
    }
    crafts
}

/// A sentence that says which rule the cards break, and names them.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct CraftFault(String);

/// What fusing two cards or evolving three would give, in words.
pub fn outlook(cards: &[Entrant]) -> Result<String, CraftFault> {
    let mut pile = Pile::new();
    for &Entrant { id, card, .. } in cards {
        let Card::Elemental(origin) = card else {
            return Err(CraftFault(format!("#{id} is no Elemental, and only those are forged.")));
        };
        if pile.iter().any(|&(seen, _)| seen == id) {
            return Err(CraftFault(format!("#{id} is named twice. Name each card once.")));
        }
        pile.push((id, origin.roll()));
    }
    let recipe = match &pile[..] {
        [first, second] => Recipe::fusion(&first.1, &second.1),
        [first, second, third] => Recipe::evolution([&first.1, &second.1, &third.1]),
        _ => return Err(CraftFault("A fusion takes two cards, and an evolution three.".into())),
    };
    let recipe = recipe.ok_or_else(|| CraftFault(broken_rule(&pile)))?;

    let tiers = match recipe.tier_odds()[..] {
        [(lower, stays), (higher, rises)] => format!("{lower} ({stays}%) or {higher} ({rises}%)"),
        ref certain => certain[0].0.to_string(),
    };
    let (first, primary) = (pile[0].0, pile[0].1.primary());
    let elements = match recipe {
        Recipe::Fusion { primaries: [_, other], .. } => {
            format!("{primary}, as #{first} comes first, and it also has {other}")
        }
        _ => primary.to_string(),
    };
    Ok(format!(
        "The new card will be {tiers}. Its primary element is {elements}. Its stats and spells \
         are rolled afresh, and may be worse."
    ))
}

/// Why the rules give these cards no recipe.
fn broken_rule(pile: &Pile) -> String {
    let each = |name: fn(&Elemental) -> &'static str| {
        let told: Vec<_> =
            pile.iter().map(|(id, card)| format!("#{id} is {}", name(card))).collect();
        listed(&told)
    };
    let (tiers, primaries) = (each(|card| card.tier.name()), each(|card| card.primary().name()));
    let tier = pile[0].1.tier;
    if pile.iter().any(|(_, card)| card.tier != tier) {
        format!("The cards must be of one tier, but {tiers}.")
    } else if pile.len() == 2 {
        format!("A fusion takes different primary elements, but {primaries}.")
    } else if tier == Tier::Legendary {
        "Legendary is the highest tier, so these cards can't evolve.".into()
    } else {
        format!("An evolution takes one primary element, but {primaries}.")
    }
}
