use super::merged_enum;
use crate::{amount, calls::is_call_to, older::OlderRefusal};
use chimera_rules::{
    DeckError,
    protocol::{
        Amount, CardId, ContestStatus, Error,
        psp34::{APPROVED_FOR_ALL, BAD_RECIPIENT, DRAW_PENDING, NOT_OPEN_YET, PSP34Error},
    },
};
use codec::DecodeAll;
use std::fmt;

merged_enum! {
    /// Why the contract refuses a message. It displays as a sentence that says what to do.
    #[derive(Clone, Debug, Eq, PartialEq)]
    pub enum Refusal {
        /// The card standard's own errors, from `transfer` and `approve`.
        Psp34(PSP34Error),
        Older(OlderRefusal),
    }
    from Error {
        WrongPayment { expected: Amount }, BadCount, SoldOut { left: u16 }, NoSuchCard(id: CardId),
        NotOwner(id: CardId), IllegalDeck(cause: DeckError), CannotFuse, CannotEvolve,

        NoSuchDuel, NoSuchMatch, BadLifetime, TierCapNotAllowed, MightCapNotAllowed, MatchNotAllowed,
        AboveMightCap { might: u32, cap: u32 }, WrongSquadSize { expected: u8 }, OfferChanged,
        OwnDuel, NotInvited, NotOpener, AlreadyAccepted, AlreadyClosed, DuelExpired, CloseTooEarly,

        BadWindow, ZeroKey, KeyUsed, WrongStatus(status: ContestStatus), MatchOverdue,
        MatchNotOverdue, LastCallRunning { ends: u32 }, NotLonger, BadProof, NotWaiting, NotPlaying,
        ClockRunning,

        NothingToSettle, WrongRound { expected: u64 }, MalformedSignature, BadSignature,
        QueueStalled, QueueVoided, NothingToRefund,

        NotForSale, OwnCard, ListingChanged, ZeroAmount, BadBatch,

        DrawPending, DrawTooEarly, PotTooSmall, NoCredit, PaymentRefused, BadRecipient, BadName,

        BadSettings, BadBeacon, BadBaseUri, BadPredecessor, NotOpenYet, NothingToCopy,
        NoLadder,
    }
}

impl Refusal {
    /// Reads the `error` with which the call with this `data` was refused.
    pub fn decode(data: &[u8], error: &[u8]) -> Option<Self> {
        if is_call_to(data, &["PSP34::transfer", "PSP34::approve"]) {
            return PSP34Error::decode_all(&mut &*error).map(Self::Psp34).ok();
        }
        let today = Error::decode_all(&mut &*error).map(Self::from);
        today.or_else(|_| OlderRefusal::decode_all(&mut &*error).map(Self::Older)).ok()
    }

    /// Whether a settlement, or a step of a match, was refused only because another came first.
    pub fn is_lost_race(&self) -> bool {
        matches!(
            self,
            Self::NothingToSettle
                | Self::WrongRound { .. }
                | Self::ClockRunning
                | Self::MatchNotOverdue
                | Self::LastCallRunning { .. }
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
            Self::Psp34(PSP34Error::Custom(name)) if name == DRAW_PENDING => {
                Error::DrawPending.fmt(f)
            }
            Self::Psp34(PSP34Error::Custom(name)) if name == NOT_OPEN_YET => {
                Error::NotOpenYet.fmt(f)
            }
            Self::Older(refusal) => refusal.fmt(f),
            Self::Psp34(error) => f.write_str(psp34_sentence(error)),
            Self::WrongPayment { expected } => {
                let expected = amount::format(*expected);
                write!(f, "The payment must be exactly {expected} tokens. Send that.")
            }
            refusal => Error::try_from(refusal.clone())
                .expect("every other refusal is one of the contract's errors")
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
