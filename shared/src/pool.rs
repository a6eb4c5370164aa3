//! Minting without replacement: a Fisher–Yates shuffle, one step for each card.
//!
//! A pool is an array of a set's cards, and starts with those drawn so far, in mint order. Each
//! entry is stored XORed with its position, so the unshuffled pool is all zeros and costs no
//! storage.

use crate::{
    Card, Dice, Seed, Set,
    elemental::{Origin, Recipe},
    gabimon::Gabimon,
    natomon,
};
use alloc::vec::Vec;

/// Where a set's pool is kept: in the contract's storage, or in memory.
pub trait PoolStorage {
    /// The entry at `position`, which is 0 until it is written.
    fn entry(&mut self, position: u16) -> &mut u16;
}

/// The card that a mint makes from `seed`, after `drawn` cards of the set. Elementals have no pool,
/// and don't touch `storage`. The caller keeps `drawn` below [`Set::cap`].
pub fn draw(set: Set, drawn: u16, seed: Seed, storage: &mut impl PoolStorage) -> Card {
    if set == Set::Elemental {
        return Card::Elemental(Origin { seed, recipe: Recipe::Mint });
    }
    let position = drawn + Dice::new(seed).below(set.cap().saturating_sub(drawn).into()) as u16;
    let index = swap_to_front(drawn, position, storage);
    match set {
        Set::Natomon => Card::Natomon(natomon::height(index)),
        _ => Card::Gabimon(Gabimon::at_index(index.into())),
    }
}

/// Draws this very Natomon or Gabimon, as a successor does when it copies one. Returns false if the
/// card is not in the pool, or has been drawn already.
pub fn draw_exactly(card: &Card, drawn: u16, storage: &mut impl PoolStorage) -> bool {
    let index = match *card {
        Card::Natomon(height) => natomon::index(height).map(|index| index as u16),
        Card::Gabimon(gabimon) if !gabimon.is_arenabot() => Some(gabimon.number() - 1),
        _ => None,
    };
    let Some(index) = index else { return false };
    // Read as a permutation, the pool has at most one undrawn position in each of its cycles, since
    // every draw joins two cycles or closes one. So following the card's cycle finds its position.
    let mut position = index;
    loop {
        let next = *storage.entry(position) ^ position;
        if position >= drawn {
            return next == index && swap_to_front(drawn, position, storage) == index;
        }
        if next == index {
            return false;
        }
        position = next;
    }
}

/// Swaps the card at `position` with the first undrawn one, and returns its index in the set.
fn swap_to_front(drawn: u16, position: u16, storage: &mut impl PoolStorage) -> u16 {
    let displaced = *storage.entry(drawn) ^ drawn;
    let index = core::mem::replace(storage.entry(position), displaced ^ position) ^ position;
    *storage.entry(drawn) = index ^ drawn;
    index
}

/// Adds the next Gabimon in mint order to `minted`, given the entries that are stored for them. It is
/// here, and not in the contract's crate, so that it is compiled for speed.
#[inline(never)]
pub fn extend_minted(minted: &mut Vec<Gabimon>, entries: &[u16]) {
    let entries = (minted.len()..minted.len() + entries.len()).zip(entries);
    minted
        .extend(entries.map(|(position, entry)| Gabimon::at_index(position ^ usize::from(*entry))));
}

/// A set's pool in memory, for replaying its mints.
#[derive(Clone, Debug)]
pub struct MemoryPool {
    set: Set,
    drawn: u16,
    entries: Vec<u16>,
}

impl MemoryPool {
    pub fn new(set: Set) -> Self {
        Self { set, drawn: 0, entries: Vec::new() }
    }

    pub fn draw(&mut self, seed: Seed) -> Card {
        let card = draw(self.set, self.drawn, seed, self);
        self.drawn = self.drawn.saturating_add(1);
        card
    }

    /// See [`draw_exactly`].
    pub fn draw_exactly(&mut self, card: &Card) -> bool {
        let is_drawn = draw_exactly(card, self.drawn, self);
        self.drawn += u16::from(is_drawn);
        is_drawn
    }
}

impl PoolStorage for MemoryPool {
    fn entry(&mut self, position: u16) -> &mut u16 {
        let position = usize::from(position);
        self.entries.resize(self.entries.len().max(position + 1), 0);
        &mut self.entries[position]
    }
}
