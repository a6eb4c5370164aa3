//! What the page told the player that an action pays the contract.

use crate::{calls::Payment, json::Money};
use chimera_rules::{
    Set,
    protocol::{Amount, Purchase, Purse},
};
use serde::Deserialize;

/// The figures from which pages show prices: the `costs` of `/v1/deployment`, and two more.
#[derive(Clone, Debug, Deserialize)]
pub struct Prices {
    mint_base: Money,
    mint_per_card: PerCard,
    craft: Money,
    challenge: Money,
    /// Before the stake, and before any bond of a match.
    open_duel: Money,
    bond: Money,
    /// The stake of the duel or the match that is being accepted.
    #[serde(default)]
    pub(super) stake: Money,
}

#[derive(Clone, Debug, Deserialize)]
struct PerCard {
    natomon: Money,
    elemental: Money,
    gabimon: Money,
}

impl Prices {
    pub(super) fn amount(&self, payment: Payment) -> Amount {
        match payment {
            Payment::Exact(amount) => amount,
            Payment::Entry { kind, side, stake } => {
                Purse::new(kind, stake, self.bond.0, self.open_duel.0).payment(side)
            }
            Payment::Quoted(Purchase::Mint { set, count }) => {
                let Money(each) = match set {
                    Set::Natomon => self.mint_per_card.natomon,
                    Set::Elemental => self.mint_per_card.elemental,
                    Set::Gabimon => self.mint_per_card.gabimon,
                };
                each.saturating_mul(count.into()).saturating_add(self.mint_base.0)
            }
            Payment::Quoted(Purchase::Craft) => self.craft.0,
            Payment::Quoted(Purchase::Challenge) => self.challenge.0,
            Payment::Quoted(Purchase::OpenDuel { stake }) => stake.saturating_add(self.open_duel.0),
            Payment::Quoted(Purchase::Draw) => 0,
        }
    }
}
