//! Copying a predecessor's cards. The contract reads each card itself, so nobody can invent one.

use crate::{
    game::{Game, Stored},
    host::{Reentry, raw},
    ownership::Source,
    pools::Pool,
};
use alloc::{vec, vec::Vec};
use chimera_rules::{
    Set,
    protocol::{
        Address, Beacon, CARDS_PER_PAGE, CardId, CardRecord, Error, Event, Predecessor, encode,
    },
};
use ink::{scale::Decode, selector_bytes};

/// ink!'s limit on an answer.
const LONGEST_ANSWER: usize = 16 * 1024;

/// Reads a message that has the same bytes in every protocol, or at least starts with them.
fn ask<T: Decode>(contract: Address, input: &[u8]) -> Result<T, Error> {
    // ink! starts an answer with 0 for `Ok`. An address with no code succeeds and answers nothing,
    // which leaves these ones in place.
    let mut answer = vec![1; LONGEST_ANSWER];
    match (raw::call(contract, input, &mut answer, Reentry::Refused), &answer[..]) {
        (true, [0, value @ ..]) => T::decode(&mut &value[..]).map_err(|_| Error::BadPredecessor),
        _ => Err(Error::BadPredecessor),
    }
}

impl Game {
    pub fn name_predecessor(&mut self, contract: Address) -> Result<(), Error> {
        let [_latest_link, cards]: [u32; 2] = ask(contract, &selector_bytes!("status"))?;
        let beacon: Beacon = ask(contract, &selector_bytes!("beacon"))?;
        let predecessor = Stored(Predecessor { contract, beacon, cards });
        self.predecessor.set(&predecessor);
        self.inherited = cards;
        self.emit(Event::PredecessorNamed { predecessor: predecessor.0 });
        Ok(())
    }

    #[inline(never)]
    pub fn predecessor(&self) -> Option<Stored<Predecessor>> {
        self.predecessor.get()
    }

    /// A successor trades and plays only once it has every card. A mint before then could take the
    /// id or the place in the pool of a card that is still to come.
    #[inline(never)]
    pub fn require_open(&self) -> Result<(), Error> {
        if self.status.cards < self.inherited { Err(Error::NotOpenYet) } else { Ok(()) }
    }

    /// Copies the next ids, up to `limit`, and returns how many are left.
    #[inline(never)]
    pub fn copy_cards(&mut self, limit: u32) -> Result<u32, Error> {
        let count = self.inherited.saturating_sub(self.status.cards).min(limit).min(CARDS_PER_PAGE);
        let predecessor = self.predecessor().filter(|_| count > 0).ok_or(Error::NothingToCopy)?;
        let first: CardId = self.status.cards + 1;
        let input = encode(&(selector_bytes!("cards"), first, count));
        let page: Vec<Option<CardRecord>> = ask(predecessor.contract, &input)?;
        if page.len() != count as usize {
            return Err(Error::BadPredecessor);
        }

        let mut pools = Set::ALL.map(Pool::new);
        for record in page {
            self.status.cards += 1;
            let Some(record) = record else {
                self.status.burned += 1;
                continue;
            };
            let set = record.card.set();
            let supply = &mut self.status.supply[set as usize];
            *supply += 1;
            if *supply > set.cap() || !pools[set as usize].draw_exactly(self, &record.card) {
                return Err(Error::BadPredecessor);
            }
            let card = record.entrant(self.status.cards);
            self.change_owner(&[card], Source::Predecessor, Some(record.owner));
        }
        pools.iter().for_each(|pool| pool.save(self));
        self.emit(Event::CopiedThrough { newest: self.status.cards });
        Ok(self.inherited - self.status.cards)
    }
}
