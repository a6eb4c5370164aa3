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
/// Boxed, so that it is decoded in place and never moved.
pub type Chunk = Box<[u16; ENTRIES as usize]>;
/// Enough for the largest pool.
const CHUNKS: usize = Set::Gabimon.cap().div_ceil(ENTRIES) as usize;

/// The chunks that one request has touched, cached so that each is read and written once.
pub struct Pool {
    set: Set,
    chunks: [Option<Stored<Chunk>>; CHUNKS],
}

impl Pool {
    pub fn new(set: Set) -> Self {
        Self { set, chunks: [const { None }; CHUNKS] }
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

    pub fn save(&self, game: &mut Game) {
        for (index, chunk) in (0..).zip(&self.chunks) {
            if let Some(chunk) = chunk {
                game.pools.insert((self.set, index), chunk);
            }
        }
    }
}

struct Loader<'a> {
    pool: &'a mut Pool,
    game: &'a Game,
}

impl PoolStorage for Loader<'_> {
    fn entry(&mut self, position: u16) -> &mut u16 {
        let (index, Pool { set, chunks }) = (position / ENTRIES, &mut *self.pool);
        let chunk =
            chunks[usize::from(index)].get_or_insert_with(|| self.game.chunk(*set, index as u8));
        &mut chunk[usize::from(position % ENTRIES)]
    }
}

impl Game {
    /// The first `count` Gabimon, in mint order.
    pub fn minted_gabimon(&self, count: u16) -> Vec<Gabimon> {
        let mut cards = Vec::with_capacity(count.next_multiple_of(ENTRIES).into());
        for index in 0..count.div_ceil(ENTRIES) {
            pool::extend_minted(&mut cards, &self.chunk(Set::Gabimon, index as u8)[..]);
        }
        cards.truncate(count.into());
        cards
    }

    #[inline(never)]
    fn chunk(&self, set: Set, index: u8) -> Stored<Chunk> {
        self.pools.get((set, index)).unwrap_or_else(|| Stored(Box::new([0; _])))
    }
}
