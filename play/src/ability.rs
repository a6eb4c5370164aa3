//! What a game can do. Programs ask here, and never compare protocol numbers themselves.

use crate::calls::{TOKEN_URI, is_call_to};

/// Something that not every released contract can do.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Ability {
    /// Claiming, offering and reading many cards or duels in one call.
    Batches,
    CancellingDuels,
    Ladders,
    Matches,
    Names,
    TokenUris,
    WithdrawingToOthers,

    /// Opening and accepting duels and matches. An older game's can cost an honest player their
    /// stake, so clients only finish those.
    NewContests,
    /// In an older game a Gabimon's prize goes with the card, so an offer can give a prize away.
    ListingGabimon,
    /// Having a predecessor.
    Succeeding,
    Voiding,

    ClaimingPrizes,
    ReplacingBeacon,
    RevealingDecks,
}

/// The messages that need each ability. A message may need several.
#[rustfmt::skip]
const MESSAGES: [(Ability, &[&str]); 13] = [
    (Ability::NewContests, &[
        "open_contest", "accept_contest", "contests", "match_with_key", "unfinished_matches",
    ]),
    (Ability::Ladders, &["enter_ladder", "ladder"]),
    (Ability::Succeeding, &["copy_cards", "predecessor"]),
    (Ability::Voiding, &["refund", "voided"]),
    (Ability::ClaimingPrizes, &["claim", "claim_many", "prize", "prizes"]),
    (Ability::ReplacingBeacon, &["proposal"]),
    (Ability::RevealingDecks, &[
        "reveal_duel", "reveal_match", "duel", "duels", "duel_of", "matches", "match_of",
    ]),
    (Ability::Batches, &["offer_many", "claim_many", "prizes", "duels"]),
    (Ability::CancellingDuels, &["cancel_duel"]),
    (Ability::Matches, &[
        "cancel_match", "reveal_match", "advance_match", "hurry_match", "close_match", "match_count",
        "matches", "match_of",
    ]),
    (Ability::Names, &["set_name"]),
    (Ability::TokenUris, &["new_with_base_uri"]),
    (Ability::WithdrawingToOthers, &["withdraw_to"]),
];

impl Ability {
    /// Whether a contract whose `version()` is `protocol` has this ability.
    pub fn is_in(self, protocol: u32) -> bool {
        use Ability::*;
        match self {
            Batches | CancellingDuels | Matches | Names | TokenUris | WithdrawingToOthers => {
                protocol >= 2
            }
            Ladders | NewContests | ListingGabimon | Succeeding | Voiding => protocol >= 3,
            ClaimingPrizes | ReplacingBeacon | RevealingDecks => protocol < 3,
        }
    }

    /// Why today's game does without this ability, if only older games have it.
    pub fn why_retired(self) -> Option<&'static str> {
        match self {
            Self::ClaimingPrizes => Some(
                "There is nothing to claim in this game: a draw credits each prize to the card's \
                 holder. Withdraw your credit.",
            ),
            Self::ReplacingBeacon => Some("This game's beacon can't be replaced."),
            Self::RevealingDecks => Some("No deck is sealed in this game, so none is revealed."),
            _ => None,
        }
    }

    /// The abilities that a call with this `data` needs. Every contract takes a call that needs none.
    pub fn needed_by(data: &[u8]) -> Vec<Self> {
        let listed = MESSAGES.iter().filter(|(_, labels)| is_call_to(data, labels));
        let token_uri = data.starts_with(&TOKEN_URI).then_some(Self::TokenUris);
        listed.map(|&(ability, _)| ability).chain(token_uri).collect()
    }
}
