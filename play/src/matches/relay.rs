//! What clients and a relay say to each other, as JSON over a WebSocket.
//!
//! A relay is not trusted. Only signed proofs affect a match, and everything else is only displayed.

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
pub enum ToRelay {
    /// The first message. A spectator has no `pass`.
    Join {
        #[serde_as(as = "Option<Scale>")]
        pass: Option<Pass>,
    },
    /// The client's longest transcript.
    Proof {
        #[serde_as(as = "Scale")]
        proof: Proof,
    },
    /// The player has chosen in this step. The side that moves second sends nothing until the
    /// other's move is sealed, so this is the only sign that it is ready.
    Chosen { step: u16 },
}

/// What a relay sends.
#[serde_as]
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromRelay {
    /// The longest transcript that the relay has.
    Proof {
        #[serde_as(as = "Scale")]
        proof: Proof,
    },
    Presence(Presence),
    /// The relay closes the connection after this message.
    Refused {
        code: String,
        message: String,
    },
}

/// Who is there, as far as the relay knows.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct Presence {
    /// Whether each side is connected.
    pub connected: [bool; 2],
    /// The latest step in which each side has said that it chose.
    pub chosen: [Option<u16>; 2],
    pub spectators: u32,
}

/// Proves to a relay that a connection is a player's. A relay keeps room for players, however many
/// watch.
#[derive(Clone, Copy, Debug, codec::Decode, codec::Encode, Eq, PartialEq)]
pub struct Pass {
    pub side: Side,
    /// A signature of [`Pass::digest`] by the side's match key.
    pub signature: Signature,
}

impl Pass {
    /// The prefix differs from a transcript's, so that a pass can't be used as a signed message.
    pub fn digest(verifier: &Verifier, side: Side) -> [u8; 32] {
        Native::keccak256(&[&b"chimera/pass"[..], &verifier.context.0, &[side as u8]].concat())
    }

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
