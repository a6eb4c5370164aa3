//! What clients and a relay say to each other, as JSON over a WebSocket.
//!
//! A relay is trusted for nothing. Only proofs count, and all else is a hint for people.

use crate::json::Scale;
use chimera_rules::{
    Side,
    protocol::MatchId,
    transcript::{Cryptography, Native, Proof, Signature, Verifier},
};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use utoipa::ToSchema;

/// The most bytes in one message, either way. The longest proof takes half of it.
pub const MAX_MESSAGE_BYTES: usize = 16 * 1024;

/// What a client sends.
#[serde_as]
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ToRelay {
    /// The first message. A spectator has no `pass`.
    Join {
        #[serde_as(as = "Option<Scale>")]
        pass: Option<Pass>,
    },
    /// The client's longest.
    Proof {
        #[serde_as(as = "Scale")]
        proof: Proof,
    },
    /// The player has chosen in this step. An answerer has no other way to say so before the seal.
    Chosen { step: u16 },
}

/// What a relay sends.
#[serde_as]
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum FromRelay {
    /// The relay's longest.
    Proof {
        #[serde_as(as = "Scale")]
        proof: Proof,
    },
    Presence(Presence),
    /// The relay closes the connection after it.
    Refused {
        code: String,
        message: String,
    },
}

/// Who is there, as far as the relay knows.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Presence {
    /// Each side.
    pub connected: [bool; 2],
    /// The latest step in which each side has said that it chose.
    pub chosen: [Option<u16>; 2],
    /// How many others listen.
    pub spectators: u32,
}

/// Shows a relay that a listener is a player, for whom it keeps room however many watch.
#[derive(Clone, Copy, Debug, codec::Decode, codec::Encode, Eq, PartialEq)]
pub struct Pass {
    /// The side that it claims.
    pub side: Side,
    /// By that side's key, on [`Pass::digest`].
    pub signature: Signature,
}

impl Pass {
    /// Its tag is not a transcript's, so a pass proves no message.
    pub fn digest(verifier: &Verifier, side: Side) -> [u8; 32] {
        Native::keccak256(&[&b"chimera/pass"[..], &verifier.context.0, &[side as u8]].concat())
    }

    /// Whether its side's key signed it.
    pub fn is_valid(&self, verifier: &Verifier) -> bool {
        self.signature
            .is_by::<Native>(verifier.keys[self.side.index()], &Self::digest(verifier, self.side))
    }
}

/// A match whose fight is over, which anyone may settle for its fee.
#[serde_as]
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
pub struct FinishedMatch {
    /// The match.
    #[schema(value_type = u32)]
    pub id: MatchId,
    /// The hex of its SCALE bytes.
    #[serde_as(as = "Scale")]
    #[schema(value_type = String)]
    pub proof: Proof,
}
