//! The deck and salt behind a sealed duel. Without them, its opener forfeits.

use super::commitment;
use crate::json::{DeckText, Hex32, version_of};
use chimera_rules::{
    Deck, Set,
    protocol::{Address, CardId, DuelId},
};
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

const VERSION: u32 = 1;

/// What earlier releases of the command line and the site saved and exported, as JSON.
#[serde_as]
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Secret {
    version: u32,
    pub contract: Address,
    pub opener: Address,
    /// The duel's set.
    #[serde_as(as = "DisplayFromStr")]
    pub set: Set,
    /// What is sealed. Nothing here says that it is legal.
    #[serde_as(as = "DeckText")]
    pub deck: Deck<CardId>,
    /// What keeps others from trying every deck against the commitment.
    #[serde_as(as = "Hex32")]
    pub salt: [u8; 32],
    /// For people. The contract finds the duel by its commitment.
    pub duel: Option<DuelId>,
}

/// Why a file is not the secret that is wanted. It displays as what follows the file's name.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum SecretError {
    #[error("is not a duel's secret: {}.", .0.trim_end_matches('.'))]
    Malformed(String),
    #[error("has version {0}, not {VERSION}. Update Chimera.")]
    Version(u64),
    #[error("is for the game at {theirs}, and this one is at {ours}.")]
    OtherGame { theirs: Address, ours: Address },
    #[error("is the secret of duel {found}, not of duel {wanted}.")]
    OtherDuel { found: DuelId, wanted: DuelId },
    #[error("does not hold the deck and salt that duel {0} was opened with.")]
    WrongCommitment(DuelId),
}

impl Secret {
    pub fn parse(text: &str) -> Result<Self, SecretError> {
        let malformed = |error: serde_json::Error| SecretError::Malformed(error.to_string());
        let version = version_of(text).map_err(malformed)?;
        if version != u64::from(VERSION) {
            return Err(SecretError::Version(version));
        }
        serde_json::from_str(text).map_err(malformed)
    }

    /// What the opener published in place of the deck.
    pub fn commitment(&self) -> [u8; 32] {
        commitment(self.contract, self.opener, &self.salt, &self.deck)
    }

    /// Refuses a secret of another deployment than `contract`.
    pub fn check_game(&self, contract: Address) -> Result<(), SecretError> {
        match self.contract == contract {
            true => Ok(()),
            false => Err(SecretError::OtherGame { theirs: self.contract, ours: contract }),
        }
    }

    /// Refuses a secret that would not reveal `duel`, which was opened with `commitment`.
    pub fn check_duel(&self, duel: DuelId, commitment: [u8; 32]) -> Result<(), SecretError> {
        match self.duel {
            _ if self.commitment() == commitment => Ok(()),
            Some(found) if found != duel => Err(SecretError::OtherDuel { found, wanted: duel }),
            _ => Err(SecretError::WrongCommitment(duel)),
        }
    }
}
