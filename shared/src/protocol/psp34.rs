//! The types of the PSP34 standard for non-fungible tokens.

use super::CardId;
use alloc::{string::String, vec::Vec};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// A token's id. Cards use only `U32`.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum Id {
    U8(u8),
    U16(u16),
    U32(u32),
    U64(u64),
    U128(u128),
    Bytes(Vec<u8>),
}

impl Id {
    /// `None` for any form but `U32`.
    pub fn card(&self) -> Option<CardId> {
        match self {
            Self::U32(id) => Some(*id),
            _ => None,
        }
    }
}

/// Why `transfer` or `approve` was refused.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub enum PSP34Error {
    /// One of this module's constants.
    Custom(String),
    SelfApprove,
    NotApproved,
    TokenExists,
    TokenNotExists,
    SafeTransferCheckFailed(String),
}

/// Refuses a transfer to the zero address or to the contract, where the card would be lost.
pub const BAD_RECIPIENT: &str = "BadRecipient";
/// Refuses to withdraw one card's approval from an operator who may move all of the owner's cards.
pub const APPROVED_FOR_ALL: &str = "ApprovedForAll";
/// Refuses to let anyone but its holder move a Gabimon while a draw's winners may be known.
pub const DRAW_PENDING: &str = "DrawPending";
/// Refuses a transfer in a successor that has yet to copy all of its predecessor's cards.
pub const NOT_OPEN_YET: &str = "NotOpenYet";
