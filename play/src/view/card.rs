//! A minted card: on the ledger, and in a lineup.

use super::Face;
use crate::json::{Encoded, Money};
use chimera_rules::{
    Tactic,
    protocol::{self, Address, Amount, CardRecord, Lineup},
};
use serde::Serialize;
use serde_with::serde_as;
use utoipa::ToSchema;

/// A minted card. In a lineup, its level and durability are those with which it entered the fight.
#[serde_as]
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Entrant {
    pub id: u32,
    #[serde(flatten)]
    pub face: Face,
    /// The id, card and condition as SCALE bytes in hex: all that the rules need to fight with this
    /// card.
    #[serde_as(as = "Encoded")]
    #[schema(value_type = String)]
    pub encoded: protocol::Entrant,
}

impl From<protocol::Entrant> for Entrant {
    fn from(entrant: protocol::Entrant) -> Self {
        Self { id: entrant.id, face: Face::new(&entrant.card, entrant.condition), encoded: entrant }
    }
}

/// What the ledger says of a card.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Holding {
    /// Null once the card is burned.
    #[schema(required)]
    pub owner: Option<Address>,
    /// An account that may transfer the card for its owner.
    #[schema(required)]
    pub approved: Option<Address>,
    /// Null unless the card is for sale.
    #[schema(required)]
    pub price: Option<Money>,
    /// The card's unclaimed prize. Only an older game's cards hold one.
    pub prize: Money,
    /// The fights that an item has entered.
    pub wear: u8,
    /// A card whose traits, taken together, are half as likely scores 100 more.
    pub rarity_score: u32,
}

impl Holding {
    pub fn new(record: &CardRecord, prize: Amount) -> Self {
        Self {
            owner: Some(record.owner),
            approved: record.approved,
            price: record.price.map(Money),
            prize: Money(prize),
            wear: record.condition.wear,
            rarity_score: record.card.rarity_score(),
        }
    }
}

/// A fighter, its items and its tactic.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Slot {
    pub card: Entrant,
    pub items: Vec<Entrant>,
    pub tactic: Tactic,
}

pub fn slots(lineup: &Lineup) -> Vec<Slot> {
    let slots = lineup.0.iter().map(|slot| Slot {
        card: slot.card.into(),
        items: slot.items.iter().copied().map(Entrant::from).collect(),
        tactic: slot.tactic,
    });
    slots.collect()
}
