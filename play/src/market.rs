//! What a player should know before making offers, or spending the pot on a draw.

use crate::Ability;
use chimera_rules::{
    Set,
    protocol::{Amount, Error, MAX_BATCH},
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

/// The prize money that is left once the pot has paid a draw's `fee`.
pub fn pot_after_draw(entrants: u16, pot: Amount, fee: Amount) -> Result<Amount, NoDraw> {
    if entrants < MIN_ENTRANTS {
        return Err(NoDraw::TooFewEntrants);
    }
    pot.checked_sub(fee).ok_or(NoDraw::PotTooSmall)
}

/// The risk of offering a card of `set`, in a game whose contract has this protocol `version`.
pub fn listing_warning(version: u32, set: Set) -> Option<&'static str> {
    (set == Set::Gabimon && !Ability::OffersLapseOnPrizes.is_in(version)).then_some(
        "This game's contract keeps a Gabimon on sale when it wins a prize, so anyone can then buy \
         it at your price and claim that. Withdraw the offer before each draw.",
    )
}

/// The most cards that one transaction can claim for or offer, under this protocol `version`.
pub fn batch_size(version: u32) -> usize {
    if Ability::Batches.is_in(version) { MAX_BATCH } else { 1 }
}
