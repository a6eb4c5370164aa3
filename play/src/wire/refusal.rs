use super::merged_enum;
use crate::amount;
use chimera_rules::{
    DeckError,
    protocol::{
        Amount, CardId, Error, ErrorV2, MatchStatus,
        psp34::{APPROVED_FOR_ALL, BAD_RECIPIENT, PSP34Error},
    },
};
use std::fmt;

merged_enum! {
    /// Why the contract refuses a message. It displays as a sentence that says what to do.
    #[derive(Clone, Debug, Eq, PartialEq)]
    pub enum Refusal {
        /// The card standard's own errors, from `transfer` and `approve`.
        Psp34(PSP34Error),
    }
    from Error {
        WrongPayment { expected: Amount }, BadCount, SoldOut { left: u16 }, NoSuchCard(id: CardId),
        NotOwner(id: CardId), IllegalDeck(cause: DeckError), CannotFuse, CannotEvolve,

        NoSuchDuel, BadLifetime, TierCapNotAllowed, CommitmentUsed, OwnDuel, NotInvited,
        AlreadyAccepted, NotAccepted, AlreadyRevealed, AlreadyClosed, DuelExpired, RevealTooLate,
        CloseTooEarly, WrongSecret, CardTooNew(id: CardId),

        NothingToSettle, WrongRound { expected: u64 }, MalformedSignature, BadSignature,

        NotForSale, OwnCard, ListingChanged, ZeroAmount,

        DrawPending, DrawTooEarly, PotTooSmall, NoPrize, NoCredit, PaymentRefused,

        BadSettings, BadBeacon, NotDeploymentOwner, BeaconNotOverdue, NoProposal, AdoptTooEarly,
    }
    from ErrorV2 unwrapping V1 {
        NotOpener, BadBatch, BadRecipient, BadName, BadBaseUri,

        NoSuchMatch, BadWindow, ZeroKey, AboveFameCap { fame: u32, cap: u32 },
        WrongStatus(status: MatchStatus), MatchOverdue, MatchNotOverdue, NotLonger, BadProof,
        NotWaiting, ClockRunning,
    }
}

impl Refusal {
    /// Whether a settlement, or a step of a match, was refused only because another came first.
    pub fn is_lost_race(&self) -> bool {
        matches!(
            self,
            Self::NothingToSettle
                | Self::WrongRound { .. }
                | Self::ClockRunning
                | Self::MatchNotOverdue
                | Self::MatchOverdue
                | Self::NotLonger
                | Self::NotWaiting
                | Self::WrongStatus(_)
        )
    }
}

impl From<DeckError> for Refusal {
    fn from(cause: DeckError) -> Self {
        Self::IllegalDeck(cause)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Psp34(error) => f.write_str(psp34_sentence(error)),
            Self::WrongPayment { expected } => {
                let expected = amount::format(*expected);
                write!(f, "The payment must be exactly {expected} tokens. Send that.")
            }
            refusal => (Error::try_from(refusal.clone()).map(ErrorV2::V1))
                .or_else(ErrorV2::try_from)
                .expect("every other refusal comes from one of the contract's enums")
                .fmt(f),
        }
    }
}

impl std::error::Error for Refusal {}

fn psp34_sentence(error: &PSP34Error) -> &str {
    match error {
        PSP34Error::SelfApprove => "You need no approval for your own cards. Name another account.",
        PSP34Error::NotApproved => "That card is not yours to move. Ask its owner to approve you.",
        PSP34Error::TokenExists => "That card already exists. Check the id.",
        PSP34Error::TokenNotExists => {
            "There is no such card. Check the id: it may have been burned."
        }
        PSP34Error::Custom(name) if name == BAD_RECIPIENT => {
            "A card sent to that address would be lost. Check the recipient."
        }
        PSP34Error::Custom(name) if name == APPROVED_FOR_ALL => {
            "That operator may move all your cards. Withdraw that approval instead."
        }
        PSP34Error::Custom(reason) | PSP34Error::SafeTransferCheckFailed(reason) => reason,
    }
}
