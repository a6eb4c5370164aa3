//! What a player should know before making offers, or spending the pot on a draw.

use crate::Ability;
use chimera_rules::{
    protocol::{Amount, Error, MAX_BATCH, Purchase, Settings},
    tournament::MIN_ENTRANTS,
};

/// Why a draw is not worth requesting. Protocol 1's contract would accept a draw with too few
/// entrants, and the pot would lose the fee.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum NoDraw {
    #[error("A draw needs two entrants. Mint a Gabimon first: the pot carries over.")]
    TooFewEntrants,
    #[error("{}", Error::PotTooSmall)]
    PotTooSmall,
}

/// The prize money that is left once the pot has paid a draw's fee. An older game would take a
/// smaller pot than today's, and spend most of it on the fee.
pub fn pot_after_draw(entrants: u16, pot: Amount, settings: &Settings) -> Result<Amount, NoDraw> {
    if entrants < MIN_ENTRANTS {
        return Err(NoDraw::TooFewEntrants);
    }
    if pot < settings.least_pot() {
        return Err(NoDraw::PotTooSmall);
    }
    Ok(pot - settings.fee(Purchase::Draw))
}

/// The most cards that one transaction can claim for or offer, under this protocol `version`.
pub fn batch_size(version: u32) -> usize {
    if Ability::Batches.is_in(version) { MAX_BATCH } else { 1 }
}
