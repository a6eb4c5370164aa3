//! Why the contract refuses a message.

use super::{Amount, CardId};
use crate::DeckError;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// A refusal, which changes nothing on the chain. Its text says what to do. Protocol 1's programs
/// can't decode a new variant, so later refusals go in [`ErrorV2`].
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo, thiserror::Error)]
pub enum Error {
    #[error(
        "The payment must be exactly {expected} (in units of 10^-18 token). Ask for a new quote."
    )]
    WrongPayment { expected: Amount },
    #[error("Mint from 1 to 20 cards at a time.")]
    BadCount,
    #[error("Only {left} cards of this set are left. Mint fewer, or buy one that is for sale.")]
    SoldOut { left: u16 },
    #[error("There is no card #{0}. Check the id: the card may have been burned.")]
    NoSuchCard(CardId),
    #[error("Card #{0} belongs to someone else. Use a card that you own.")]
    NotOwner(CardId),
    #[error("{0}")]
    IllegalDeck(DeckError),
    #[error("Fuse two Elementals of one tier whose primary elements differ.")]
    CannotFuse,
    #[error(
        "Evolve three different Elementals of one tier, below Legendary, with the same primary element."
    )]
    CannotEvolve,

    #[error("There is no such duel. Check the id in the list of duels.")]
    NoSuchDuel,
    #[error("A duel or a match stays open for 1 second to 30 days. Choose another expiry.")]
    BadLifetime,
    #[error("Only Elemental duels have a tier cap. Leave it out.")]
    TierCapNotAllowed,
    #[error("This commitment has been used. Open again with a new salt.")]
    CommitmentUsed,
    #[error("You can't play against yourself. Use another account for the other side.")]
    OwnDuel,
    #[error("It is reserved for another opponent. Accept a different one.")]
    NotInvited,
    #[error("This duel has already been accepted. Accept a different one.")]
    AlreadyAccepted,
    #[error("Nobody has accepted this duel yet. Reveal once someone has.")]
    NotAccepted,
    #[error("This duel has already been revealed. Look at it to see the result.")]
    AlreadyRevealed,
    #[error("This duel has been closed. Withdraw any credit that it left you.")]
    AlreadyClosed,
    #[error("This duel has expired. Accept a different one.")]
    DuelExpired,
    #[error("The time to reveal has passed. All that is left is to close the duel.")]
    RevealTooLate,
    #[error("This duel's deadline has not passed. Close it afterwards.")]
    CloseTooEarly,
    #[error(
        "That deck and salt are not what the opener committed to. Use the secret saved at opening."
    )]
    WrongSecret,
    #[error("Card #{0} was minted after the deck was sealed, so it can't play. Seal a new deck.")]
    CardTooNew(CardId),

    #[error("No request is waiting, so there is nothing to settle.")]
    NothingToSettle,
    #[error("The next request needs beacon round {expected}. Send that round's signature.")]
    WrongRound { expected: u64 },
    #[error("The signature is not a point on the curve. Fetch it again from a drand relay.")]
    MalformedSignature,
    #[error("The beacon did not sign this round with that signature. Try another relay.")]
    BadSignature,

    #[error("This card is not for sale. Look for another offer.")]
    NotForSale,
    #[error("This card is already yours. Withdraw the offer instead.")]
    OwnCard,
    #[error(
        "The card's price, prize or durability has changed. Look at it again before you trade."
    )]
    ListingChanged,
    #[error("The amount must be above zero.")]
    ZeroAmount,

    #[error(
        "A tournament is being drawn, which holds up other draws and sales of Gabimon. Try again once it is settled."
    )]
    DrawPending,
    #[error("A draw needs its period to be over, and two entrants. Request it then.")]
    DrawTooEarly,
    #[error("The pot can't pay for a draw. Sponsor it, or mint a Gabimon.")]
    PotTooSmall,
    #[error("This card has no prize to claim. Wait for it to place in a tournament.")]
    NoPrize,
    #[error("You have no credit to withdraw. Claim any prizes first.")]
    NoCredit,
    #[error("The recipient refused the payment, so the credit stays. Withdraw to another address.")]
    PaymentRefused,

    #[error(
        "Periods and the bond must be above zero, shares at most 100%, and amounts at most 10^9 tokens."
    )]
    BadSettings,
    #[error("A beacon needs a valid G2 key, a period above zero, and a genesis that has passed.")]
    BadBeacon,
    #[error("Only the deployment's owner may propose a beacon.")]
    NotDeploymentOwner,
    #[error(
        "The beacon can be replaced only when a request is an hour overdue. Settle it instead."
    )]
    BeaconNotOverdue,
    #[error("No beacon has been proposed, or a settlement has cancelled the proposal.")]
    NoProposal,
    #[error("The proposed beacon's 30 days have not passed. Adopt it afterwards.")]
    AdoptTooEarly,
}

impl From<DeckError> for Error {
    fn from(error: DeckError) -> Self {
        Self::IllegalDeck(error)
    }
}
