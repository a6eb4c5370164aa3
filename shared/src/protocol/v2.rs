//! What protocol 2 adds. Protocol 1's enums are exhaustive, so its new cases have types of their own.

use super::{Address, Amount, CardId, DuelId, Error, MatchEvent, MatchId, MatchStatus, Time};
use alloc::string::String;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// How long a cancelled duel or match can still be accepted, in seconds. An acceptance that is
/// already on its way lands within this time, so an opener can't cancel to dodge an opponent.
pub const CANCEL_NOTICE: u32 = 60;
/// The most cards in one `claim_many` or `offer_many`.
pub const MAX_BATCH: usize = 32;
/// The most records that one call of `duels` returns. At 416 bytes each, they fit ink!'s 16 KiB buffer.
pub const DUELS_PER_PAGE: u32 = 32;
/// The most characters in an account's name.
pub const MAX_NAME: usize = 16;
/// The most characters in the base of `tokenURI`, so that the base fits one stored value.
pub const MAX_BASE_URI: usize = 256;

/// The one field of the contract's `GameV2` event.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum EventV2 {
    /// Follows `Deployed`.
    Configured { version: u32, base_uri: String },
    /// The duel is still open, until the new deadline.
    DuelCancelled { duel: DuelId, deadline: Time },
    /// The recipient of the preceding `Withdrawn`.
    PaidTo { account: Address, to: Address, amount: Amount },
    /// An empty name removes the account's name.
    Named { account: Address, name: String },
    /// A `Credited` follows for each payout that the event causes.
    Match { id: MatchId, event: MatchEvent },
}

/// A refusal of one of the messages that protocol 2 adds. Its text says what to do.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo, thiserror::Error)]
pub enum ErrorV2 {
    #[error("{0}")]
    V1(Error),
    #[error("Only its opener may cancel it. Use the account that opened it.")]
    NotOpener,
    #[error("One transaction takes from 1 to {MAX_BATCH} cards.")]
    BadBatch,
    #[error("Tokens sent to that address would be lost. Check the recipient.")]
    BadRecipient,
    #[error(
        "A name is a letter, then letters, digits, - or _, up to {MAX_NAME} in all. Use no spaces or accents."
    )]
    BadName,
    #[error(
        "The base of the cards' URIs has at most {MAX_BASE_URI} characters, all ASCII and none a space."
    )]
    BadBaseUri,

    #[error("There is no such match. Check the id in the list of matches.")]
    NoSuchMatch,
    #[error("A match's window is from 2 minutes to 7 days. Choose another.")]
    BadWindow,
    #[error("A match's key can't be the zero address. Make a new key, and give its address.")]
    ZeroKey,
    #[error("The deck's fame is {fame}, and the match's cap is {cap}. Play cards of less fame.")]
    AboveFameCap { fame: u32, cap: u32 },
    #[error("That can't be done to a match whose status is {0}. Look at the match again.")]
    WrongStatus(MatchStatus),
    #[error("This match's deadline has passed. All that is left is to close it.")]
    MatchOverdue,
    #[error("No deadline of this match has passed. Close it once one has.")]
    MatchNotOverdue,
    #[error(
        "The contract has recorded a transcript that is at least as long. Go on from that one."
    )]
    NotLonger,
    #[error("The match's two keys did not sign that transcript. Send it with both signatures.")]
    BadProof,
    #[error(
        "Only the player who waits for the next message may hurry the other. Send yours first."
    )]
    NotWaiting,
    #[error("A clock is already running. Close the match if it runs out.")]
    ClockRunning,
}

impl From<Error> for ErrorV2 {
    fn from(error: Error) -> Self {
        Self::V1(error)
    }
}

/// One card of an `offer_many`.
#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
#[non_exhaustive]
pub struct Offer {
    pub id: CardId,
    /// `None` withdraws the offer.
    pub price: Option<Amount>,
    /// The most unclaimed prize that the seller will part with. Without this limit, an offer that
    /// lands just after a draw would sell a prize that the seller has never seen.
    pub prize: Amount,
}

impl Offer {
    /// Offers a card whose unclaimed prize the seller knows to be `prize`.
    pub const fn new(id: CardId, price: Amount, prize: Amount) -> Self {
        Self { id, price: Some(price), prize }
    }

    pub const fn withdrawn(id: CardId) -> Self {
        Self { id, price: None, prize: 0 }
    }
}

/// Checks an account's name. The empty name means that the account has none.
///
/// A name must start with a letter, so that it can pass for neither an address nor a spreadsheet's
/// formula.
pub fn check_name(name: &str) -> Result<(), ErrorV2> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
    let is_valid = name.len() <= MAX_NAME
        && name.bytes().next().is_none_or(|first| first.is_ascii_alphabetic())
        && name.bytes().all(is_allowed);
    if is_valid { Ok(()) } else { Err(ErrorV2::BadName) }
}

/// Checks the text that `tokenURI` puts before a card's id. An empty base means that cards have no
/// URI.
pub fn check_base_uri(base: &str) -> Result<(), ErrorV2> {
    let is_valid = base.len() <= MAX_BASE_URI && base.bytes().all(|byte| byte.is_ascii_graphic());
    if is_valid { Ok(()) } else { Err(ErrorV2::BadBaseUri) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_plain_text_that_starts_with_a_letter() {
        for name in ["", "a", "Alice", "x-ray_9", "SixteenLettersOk"] {
            assert_eq!(check_name(name), Ok(()), "{name}");
        }
        let look_alike = "\u{430}lice";
        for name in [
            "SeventeenLettersX",
            "0x12ab",
            "-1",
            "=A1",
            "a b",
            "a\n",
            "<b>",
            "a\x1b[0m",
            look_alike,
        ] {
            assert_eq!(check_name(name), Err(ErrorV2::BadName), "{name}");
        }
    }

    #[test]
    fn a_base_is_bounded_and_has_only_what_a_uri_may() {
        for base in ["", "https://chimera.example/v1/cards/", &"a".repeat(MAX_BASE_URI)] {
            assert_eq!(check_base_uri(base), Ok(()), "{base}");
        }
        for base in ["https://a b/", "https://é/", &"a".repeat(MAX_BASE_URI + 1)] {
            assert_eq!(check_base_uri(base), Err(ErrorV2::BadBaseUri), "{base}");
        }
    }
}
