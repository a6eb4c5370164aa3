//! The checks that duels and matches share, from the opening to the reveal.

use crate::host::{self, Precompiles};
use chimera_rules::{
    Deck,
    protocol::{Address, CardId, Error, MAX_DUEL_LIFETIME, Time, commitment},
};

/// Checks the terms of a new duel or match, and returns the last second at which it can be
/// accepted.
pub fn check_opening(opponent: Option<Address>, lifetime: u32) -> Result<Time, Error> {
    if !(1..=MAX_DUEL_LIFETIME).contains(&lifetime) {
        return Err(Error::BadLifetime);
    }
    if opponent == Some(host::caller()) {
        return Err(Error::OwnDuel);
    }
    Ok(host::now() + Time::from(lifetime))
}

/// Checks that `deck` is what `opener` sealed, and that its cards existed then.
pub fn check_secret(
    opener: Address,
    sealed: &[u8; 32],
    newest_card: CardId,
    deck: &Deck<CardId>,
    salt: &[u8; 32],
) -> Result<(), Error> {
    deck.check_size()?;
    if commitment::<Precompiles>(host::address(), opener, salt, deck) != *sealed {
        return Err(Error::WrongSecret);
    }
    match deck.cards().find(|&&card| card > newest_card) {
        Some(&card) => Err(Error::CardTooNew(card)),
        None => Ok(()),
    }
}
