//! Each set's pool of cards, stored in large chunks so that a tournament needs few reads.

use crate::game::{Game, Stored};
use alloc::{boxed::Box, vec::Vec};
use chimera_rules::{
    Card, Seed, Set,
    gabimon::Gabimon,
    pool::{self, PoolStorage},
};

/// As many entries as fit in a stored value of 416 bytes.
const ENTRIES: u16 = 208;
pub type Chunk = [u16; ENTRIES as usize];

/// The chunks that one request has touched, cached so that each is read and written once.
pub struct Pool {
    set: Set,
    chunks: Vec<(u8, Box<Stored<Chunk>>)>,
}

impl Pool {
    pub fn new(set: Set) -> Self {
        Self { set, chunks: Vec::new() }
    }

    pub fn draw(&mut self, game: &mut Game, seed: Seed) -> Card {
        let set = self.set;
        let card = pool::draw(
            set,
            game.status.drawn[set as usize],
            seed,
            &mut Loader { pool: self, game },
        );
        game.status.drawn[set as usize] += u16::from(set != Set::Elemental);
        card
    }

    /// Returns false if the card can't be in this game: it is not of the set, or is here already.
    pub fn draw_exactly(&mut self, game: &mut Game, card: &Card) -> bool {
        let set = self.set;
        if set == Set::Elemental {
            return true;
        }
        let drawn = game.status.drawn[set as usize];
        game.status.drawn[set as usize] += 1;
        pool::draw_exactly(card, drawn, &mut Loader { pool: self, game })
    }

    pub fn save(self, game: &mut Game) {
        for (index, chunk) in self.chunks {
            game.pools.insert((self.set, index), &*chunk);
        }
    }
}

struct Loader<'a> {
    pool: &'a mut Pool,
    game: &'a Game,
}

impl PoolStorage for Loader<'_> {
    fn entry(&mut self, position: u16) -> &mut u16 {
        let (index, chunks) = ((position / ENTRIES) as u8, &mut self.pool.chunks);
        let place = chunks.iter().position(|(loaded, _)| *loaded == index).unwrap_or_else(|| {
            chunks.push((index, self.game.chunk(self.pool.set, index)));
            chunks.len() - 1
        });
        &mut chunks[place].1[usize::from(position % ENTRIES)]
    }
}

impl Game {
    /// The first `count` Gabimon, in mint order.
    pub fn minted_gabimon(&self, count: u16) -> Vec<Gabimon> {
        let mut cards = Vec::with_capacity(count.into());
        for index in 0..count.div_ceil(ENTRIES) {
            let chunk = self.chunk(Set::Gabimon, index as u8);
            let entries = (index * ENTRIES..count).zip(chunk.iter());
            cards.extend(entries.map(|(position, &entry)| pool::minted_gabimon(position, entry)));
        }
        cards
    }

    #[inline(never)]
    fn chunk(&self, set: Set, index: u8) -> Box<Stored<Chunk>> {
        Box::new(self.pools.get((set, index)).unwrap_or(Stored([0; _])))
    }
}
