//! The refusals that only an older game gives.

use crate::calls::is_call_to;
use chimera_rules::protocol::CardId;
use codec::Decode;

/// The variants fill the gaps among the indices of today's error. Those that only opening a contest
/// or replacing the beacon could cause are left out, since no client sends either.
#[derive(Clone, Debug, Decode, Eq, PartialEq, thiserror::Error)]
#[repr(u8)]
pub enum OlderRefusal {
    #[error("Nobody has accepted this duel yet. Reveal once someone has.")]
    NotAccepted = 15,
    #[error("This duel has already been revealed. Look at it to see the result.")]
    AlreadyRevealed = 16,
    #[error("The time to reveal has passed. All that is left is to close the duel.")]
    RevealTooLate = 19,
    #[error(
        "That deck and salt are not what the opener committed to. Use the secret saved at opening."
    )]
    WrongSecret = 21,
    #[error("Card #{0} was minted after the deck was sealed, so it can't play.")]
    CardTooNew(CardId) = 22,
    #[error("This card has no prize to claim. Wait for it to place in a tournament.")]
    NoPrize = 34,
    #[error("The deck's fame is {fame}, and the match's cap is {cap}, so it can't be revealed.")]
    AboveFameCap { fame: u32, cap: u32 } = 51,
}

/// Whether protocol 2 refuses the call with this `data` in an enum of its own.
#[rustfmt::skip]
pub fn is_added_by_v2(data: &[u8]) -> bool {
    is_call_to(data, &[
        "offer_many", "claim_many", "cancel_duel", "set_name", "withdraw_to", "open_match",
        "accept_match", "cancel_match", "reveal_match", "advance_match", "hurry_match", "close_match",
    ])
}

/// Gives an error of protocol 2's own enum the index that it has today. That enum's first variant
/// wraps protocol 1's errors, and today's error lists the others after those.
pub fn renumber_v2_error(bytes: &[u8]) -> Vec<u8> {
    const V1_ERRORS: u8 = 43;
    match bytes {
        [] => Vec::new(),
        [0, wrapped @ ..] => wrapped.to_vec(),
        [index, fields @ ..] => [&[index.saturating_add(V1_ERRORS - 1)], fields].concat(),
    }
}
