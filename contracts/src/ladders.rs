//! Entering a ladder, and settling an entry. The rules crate pairs and seats the entrant.
//!
//! A seat's deck stays where the entrant paid to store it: in its request, which is kept until the
//! seat goes. So a settlement copies no deck, and reads only the rival's.

use crate::{
    game::{Game, Stored},
    host::{self, Precompiles},
    money::require_payment,
};
use alloc::vec::Vec;
use chimera_rules::{
    Deck, Seed, Set,
    ladder::{self, Ladder, SEATS, Seat},
    protocol::{CardId, Defence, Error, Event, Player, Purchase, RequestId, Work},
};

/// A seat takes 44 bytes, and a stored value has at most 416.
const SEATS_PER_PAGE: usize = 8;

impl Game {
    #[inline(never)]
    pub fn enter_ladder(&mut self, set: Set, deck: &Deck<CardId>) -> Result<RequestId, Error> {
        let (config, caller, limits) = (self.config(), host::caller(), ladder::limits(set)?);
        require_payment(config.settings.fee(Purchase::Challenge))?;
        let lineup = self.enter_deck(&caller, deck, limits)?;
        let might = lineup.might::<Precompiles>().unwrap_or(0);
        let work = Work::Ladder { set, lineup, might };
        self.enqueue(&config, caller, Purchase::Challenge, work, Vec::new())
    }

    #[inline(never)]
    pub fn settle_entry(
        &mut self,
        request: RequestId,
        set: Set,
        entrant: Player,
        might: u32,
        seed: Seed,
    ) {
        let mut ladder = self.ladder(set);
        let newest = Seat::with_might(request, entrant.account, &entrant.lineup, might);
        let defence = ladder.rival::<Precompiles>(&newest, seed).and_then(|seat| {
            let rival = self.seated(seat)?;
            let decks = [&entrant.lineup, &rival.lineup];
            let outcome = ladder::fight::<Precompiles, _>(decks, seed, &mut ());
            Some(Defence { seat, rival, outcome })
        });
        self.emit(Event::LadderEntered { request, set, entrant, defence });

        let seats_before = ladder.0.len();
        ladder.seat(newest, |vacated| self.forget_request(vacated));
        self.save_ladder(set, &ladder, seats_before);
    }

    /// Each seat's id, holder and deck, newest first.
    pub fn seats(&self, set: Set) -> Vec<Stored<(RequestId, Player)>> {
        let seats = self.ladder(set).0;
        seats.iter().filter_map(|seat| Some(Stored((seat.id, self.seated(seat.id)?)))).collect()
    }

    #[inline(never)]
    fn seated(&self, seat: RequestId) -> Option<Player> {
        let request = self.stored_request(seat)?.request;
        let Work::Ladder { lineup, .. } = request.work else { return None };
        Some(Player { account: request.by, lineup })
    }

    #[inline(never)]
    fn ladder(&self, set: Set) -> Ladder {
        let mut seats = Vec::with_capacity(SEATS);
        for page in 0..SEATS / SEATS_PER_PAGE {
            let Some(stored) = self.ladders.get((set, page as u8)) else { break };
            seats.extend_from_slice(&stored);
        }
        Ladder(seats)
    }

    /// A page is first written when it is needed, so that no one settlement pays for several.
    fn save_ladder(&mut self, set: Set, Ladder(seats): &Ladder, seats_before: usize) {
        let mut pages = seats.chunks(SEATS_PER_PAGE);
        for page in 0..seats.len().max(seats_before).div_ceil(SEATS_PER_PAGE) {
            let seats = pages.next().unwrap_or_default();
            self.ladders.insert((set, page as u8), &Stored(seats.to_vec()));
        }
    }
}
