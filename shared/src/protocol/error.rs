//! Why the contract refuses a message.

use super::{Amount, CardId, ContestStatus, MAX_BASE_URI, MAX_BATCH, MAX_NAME};
use crate::DeckError;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// A refusal, which changes nothing on the chain. Its text says what to do.
///
/// A variant's index is the same in every game that has the variant, so one decoder reads them all.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo, thiserror::Error)]
#[repr(u8)]
pub enum Error {
    #[error(
        "The payment must be exactly {expected} (in units of 10^-18 token). Ask for a new quote."
    )]
    WrongPayment { expected: Amount } = 0,
    #[error("Mint from 1 to 20 cards at a time.")]
    BadCount = 1,
    #[error("Only {left} cards of this set are left. Mint fewer, or buy one that is for sale.")]
    SoldOut { left: u16 } = 2,
    #[error("There is no card #{0}. Check the id: the card may have been burned.")]
    NoSuchCard(CardId) = 3,
    #[error("Card #{0} belongs to someone else. Use a card that you own.")]
    NotOwner(CardId) = 4,
    #[error("{0}")]
    IllegalDeck(DeckError) = 5,
    #[error("Fuse two Elementals of one tier whose primary elements differ.")]
    CannotFuse = 6,
    #[error(
        "Evolve three different Elementals of one tier, below Legendary, with the same primary element."
    )]
    CannotEvolve = 7,

    #[error("There is no such duel. Check the id in the list of duels.")]
    NoSuchDuel = 8,
    #[error("There is no such match. Check the id in the list of matches.")]
    NoSuchMatch = 48,
    #[error("A duel or a match stays open for 1 second to 30 days. Choose another expiry.")]
    BadLifetime = 9,
    #[error("Only Elemental duels have a tier cap. Leave it out.")]
    TierCapNotAllowed = 10,
    #[error("Gabimon have no might, so their duels take no might cap. Leave it out.")]
    MightCapNotAllowed = 59,
    #[error("Only Natomon play matches. Open a duel instead.")]
    MatchNotAllowed = 60,
    #[error("The deck's might is {might}, and the cap is {cap}. Play cards of less might.")]
    AboveMightCap { might: u32, cap: u32 } = 61,
    #[error("This fight takes {expected} Elementals a side. Bring exactly as many.")]
    WrongSquadSize { expected: u8 } = 62,
    #[error("Another offer now has that id. Look at it again before you accept.")]
    OfferChanged = 63,
    #[error("You can't play against yourself. Use another account for the other side.")]
    OwnDuel = 12,
    #[error("It is reserved for another opponent. Accept a different one.")]
    NotInvited = 13,
    #[error("Only its opener may cancel it. Use the account that opened it.")]
    NotOpener = 43,

    #[error("This duel has already been accepted. Look at it to see its fight.")]
    AlreadyAccepted = 14,
    #[error("This duel has been closed. Withdraw any credit that it left you.")]
    AlreadyClosed = 17,
    #[error("This duel has expired. Accept a different one.")]
    DuelExpired = 18,
    #[error("This duel's deadline has not passed. Close it afterwards.")]
    CloseTooEarly = 20,

    #[error("A match's window is from 2 minutes to 7 days. Choose another.")]
    BadWindow = 49,
    #[error("A match's key can't be the zero address. Make a new key, and give its address.")]
    ZeroKey = 50,
    #[error("You have opened a match with this key before. Make a new key for each match.")]
    KeyUsed = 64,
    #[error("That can't be done to a match whose status is {0}. Look at the match again.")]
    WrongStatus(ContestStatus) = 52,
    #[error("This match's deadline has passed. All that is left is to close it.")]
    MatchOverdue = 53,
    #[error("No deadline of this match has passed. Close it once one has.")]
    MatchNotOverdue = 54,
    #[error("This match's last call lasts until block {ends}. Close it then.")]
    LastCallRunning { ends: u32 } = 65,
    #[error(
        "The contract has recorded a transcript that is at least as long. Go on from that one."
    )]
    NotLonger = 55,
    #[error("The match's two keys did not sign that transcript. Send it with both signatures.")]
    BadProof = 56,
    #[error("The next message is not your opponent's, so they can't be hurried. Send yours first.")]
    NotWaiting = 57,
    #[error("Only a match's two players may start its clock. Use one of their accounts.")]
    NotPlaying = 66,
    #[error("A clock is already running. Close the match if it runs out.")]
    ClockRunning = 58,

    #[error("No request is waiting, so there is nothing to settle.")]
    NothingToSettle = 23,
    #[error("The next request needs beacon round {expected}. Send that round's signature.")]
    WrongRound { expected: u64 } = 24,
    #[error("The signature is not a point on the curve. Fetch it again from a drand relay.")]
    MalformedSignature = 25,
    #[error("The beacon did not sign this round with that signature. Try another relay.")]
    BadSignature = 26,
    #[error(
        "The oldest request has waited over an hour for its dice, so no more are taken. Settle it first, or refund it after 30 days."
    )]
    QueueStalled = 67,
    #[error("The queue has been voided, so its requests can't be settled. Refund them instead.")]
    QueueVoided = 68,
    #[error("No request is 30 days overdue, so there is nothing to refund.")]
    NothingToRefund = 69,

    #[error("This card is not for sale. Look for another offer.")]
    NotForSale = 27,
    #[error("This card is already yours. Withdraw the offer instead.")]
    OwnCard = 28,
    #[error("The card has changed since you saw its offer. Look at it again before you trade.")]
    ListingChanged = 29,
    #[error("The amount must be above zero.")]
    ZeroAmount = 30,
    #[error("One transaction takes from 1 to {MAX_BATCH} cards.")]
    BadBatch = 44,

    #[error(
        "A tournament is being drawn. Until it is settled there is no other draw, and only its holder can move a Gabimon. Try again then."
    )]
    DrawPending = 31,
    #[error("A draw needs its period to be over, and two entrants. Request it then.")]
    DrawTooEarly = 32,
    #[error("A draw needs a pot of five times its fee. Sponsor it, or mint a Gabimon.")]
    PotTooSmall = 33,
    #[error("You have no credit to withdraw.")]
    NoCredit = 35,
    #[error("The recipient refused the payment, so the credit stays. Withdraw to another address.")]
    PaymentRefused = 36,
    #[error("Tokens sent to that address would be lost. Check the recipient.")]
    BadRecipient = 45,
    #[error(
        "A name is a letter, then letters, digits, - or _, up to {MAX_NAME} in all. Use no spaces or accents."
    )]
    BadName = 46,

    #[error(
        "Periods and the bond must be above zero, shares at most 100%, and amounts at most 10^9 tokens."
    )]
    BadSettings = 37,
    #[error("A beacon needs a valid G2 key, a period above zero, and a genesis that has passed.")]
    BadBeacon = 38,
    #[error(
        "The base of the cards' URIs has at most {MAX_BASE_URI} characters, all ASCII and none a space."
    )]
    BadBaseUri = 47,
    #[error("The predecessor does not answer as a Chimera game does. Check its address.")]
    BadPredecessor = 70,
    #[error(
        "This game opens once it has copied its predecessor's cards. Wait for the move to finish."
    )]
    NotOpenYet = 71,
    #[error("This game has no cards left to copy.")]
    NothingToCopy = 72,

    #[error("Gabimon have no ladder. Enter Natomon or a squad of Elementals, or open a duel.")]
    NoLadder = 73,
}

impl From<DeckError> for Error {
    fn from(error: DeckError) -> Self {
        Self::IllegalDeck(error)
    }
}
