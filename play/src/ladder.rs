//! A ladder with its decks, for foreseeing an entry and for replaying one.

use crate::Event;
use chimera_rules::{
    Seed, Set, Sha2,
    ladder::{Ladder, Seat, fight},
    protocol::{Address, Defence, Lineup, Player, RequestId},
};
use codec::{Decode, Encode};
use std::collections::BTreeMap;

/// A seat and its deck, as the contract's `ladder` gives them.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Seated {
    /// The request that entered the deck.
    pub id: RequestId,
    pub account: Address,
    pub lineup: Lineup,
}

/// The seats that one player may meet.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq)]
pub struct Field {
    player: Address,
    /// Newest first.
    pub(crate) seats: Vec<Seated>,
    /// The same seats. A search pairs thousands of decks, so each might is worked out once.
    ladder: Ladder,
}

impl Field {
    pub(crate) fn new(mut seats: Vec<Seated>, player: Address) -> Self {
        seats.retain(|seat| seat.account != player);
        let ladder = seats.iter().map(|it| Seat::new::<Sha2>(it.id, it.account, &it.lineup));
        Self { player, ladder: Ladder(ladder.collect()), seats }
    }

    /// The seats among which the dice would choose a rival for `lineup`, the nearest in might first.
    pub fn met_by(&self, lineup: &Lineup) -> Vec<&Seated> {
        let rivals = self.ladder.rivals(&Seat::new::<Sha2>(0, self.player, lineup));
        rivals.iter().filter_map(|&id| self.seats.iter().find(|seat| seat.id == id)).collect()
    }
}

/// A whole ladder, on which entries are settled as the contract settles them.
#[derive(Debug, Default)]
pub struct MemoryLadder {
    ladder: Ladder,
    decks: BTreeMap<RequestId, Player>,
}

impl MemoryLadder {
    /// Newest first.
    pub fn seats(&self) -> Vec<Seated> {
        let seated = |(&id, Player { account, lineup }): (_, &Player)| Seated {
            id,
            account: *account,
            lineup: lineup.clone(),
        };
        self.decks.iter().rev().map(seated).collect()
    }

    /// Settles the entry that `request` made, and gives the event that the contract emits for it.
    pub fn enter(&mut self, request: RequestId, set: Set, entrant: Player, seed: Seed) -> Event {
        let seat = Seat::new::<Sha2>(request, entrant.account, &entrant.lineup);
        let defence = self.ladder.rival::<Sha2>(&seat, seed).map(|seat| {
            let rival = self.decks[&seat].clone();
            let outcome = fight::<Sha2, _>([&entrant.lineup, &rival.lineup], seed, &mut ());
            Defence { seat, rival, outcome }
        });
        self.ladder.seat(seat, |vacated| _ = self.decks.remove(&vacated));
        self.decks.insert(request, entrant.clone());
        Event::LadderEntered { request, set, entrant, defence }
    }
}
