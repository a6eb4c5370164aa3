//! What a program saves before it sends a transaction, and which later command picks that up.

use chimera_rules::protocol::Address;
use serde::{Deserialize, Serialize};

/// A signed transaction, and what it is for. The record is kept until the user has seen the result.
#[derive(Deserialize, Serialize)]
pub struct Record<T> {
    pub contract: Address,
    pub sender: Address,
    /// The text of a [`crate::Intent`], which is the same however the command was typed.
    pub intent: String,
    /// Whether the transaction pays any tokens besides the chain's fee.
    pub pays: bool,
    pub transaction: T,
}

impl<T> Record<T> {
    /// Whether a command must finish this interrupted transaction before it signs another. A command
    /// with no `intent` finishes all of its account's.
    pub fn is_resumed_by(&self, contract: Address, sender: Address, intent: Option<&str>) -> bool {
        (self.contract, self.sender) == (contract, sender)
            && intent.is_none_or(|intent| intent == self.intent)
    }

    /// Whether to forget this interrupted transaction now that a `later` one has taken effect. Else an
    /// old `sell` would answer for a new one after an `unsell`. A payment is never forgotten, since
    /// the user would then make it twice.
    pub fn is_superseded_by(&self, later: &Self) -> bool {
        !self.pays && self.is_resumed_by(later.contract, later.sender, None)
    }
}
