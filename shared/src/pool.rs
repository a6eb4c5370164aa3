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
    let displaced = *storage.entry(drawn) ^ drawn;
    let index = core::mem::replace(storage.entry(position), displaced ^ position) ^ position;
    *storage.entry(drawn) = index ^ drawn;
    match set {
        Set::Natomon => Card::Natomon(natomon::height(index)),
        _ => Card::Gabimon(Gabimon::at_index(index)),
    }
}

/// The Gabimon that was minted after `position` others, given the entry stored there.
pub fn minted_gabimon(position: u16, entry: u16) -> Gabimon {
    Gabimon::at_index(entry ^ position)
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
}

impl PoolStorage for MemoryPool {
    fn entry(&mut self, position: u16) -> &mut u16 {
        let position = usize::from(position);
        self.entries.resize(self.entries.len().max(position + 1), 0);
        &mut self.entries[position]
    }
}
