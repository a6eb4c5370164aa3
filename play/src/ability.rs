//! What a game can do. Programs ask here, and never compare protocol numbers themselves.

use crate::calls::{TOKEN_URI, selector};

/// Something that not every released contract can do.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Ability {
    /// Claiming, offering and reading many cards or duels in one call.
    Batches,
    CancellingDuels,
    Matches,
    Names,
    /// A Gabimon's offer lapses when the card wins a prize.
    OffersLapseOnPrizes,
    TokenUris,
    WithdrawingToOthers,
}

/// The messages that need each ability.
#[rustfmt::skip]
const MESSAGES: [(Ability, &[&str]); 6] = [
    (Ability::Batches, &["offer_many", "claim_many", "prizes", "duels"]),
    (Ability::CancellingDuels, &["cancel_duel"]),
    (Ability::Matches, &[
        "open_match", "cancel_match", "accept_match", "reveal_match", "advance_match", "hurry_match",
        "close_match", "match_count", "matches", "match_of",
    ]),
    (Ability::Names, &["set_name"]),
    (Ability::TokenUris, &["new_with_base_uri"]),
    (Ability::WithdrawingToOthers, &["withdraw_to"]),
];

impl Ability {
    /// Whether a contract whose `version()` is `protocol` has this ability.
    pub fn is_in(self, protocol: u32) -> bool {
        protocol >= 2
    }

    /// The ability that a call with this `data` needs, unless every contract takes the call.
    pub fn needed_by(data: &[u8]) -> Option<Self> {
        let is_called = |label: &&str| data.starts_with(&selector(label));
        let found = MESSAGES.iter().find(|(_, labels)| labels.iter().any(is_called));
        found
            .map(|&(ability, _)| ability)
            .or(data.starts_with(&TOKEN_URI).then_some(Self::TokenUris))
    }
}
