//! The first-in, first-out queue of requests that wait for the beacon's dice.

use crate::{
    game::{Config, Game, Stored},
    host,
};
use alloc::vec::Vec;
use chimera_rules::protocol::{
    Address, Entrant, Error, Event, Purchase, Request, RequestId, STALLED_AFTER, Time, Work,
};

#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Queued {
    pub request: Request,
    /// The cards that a fusion or an evolution burned, for a refund to restore.
    pub burned: Vec<Entrant>,
}

impl Config {
    /// The seconds since `round` was due, or 0 before then.
    pub fn overdue(&self, round: u64) -> Time {
        host::now().saturating_sub(self.beacon.time_of(round))
    }
}

impl Game {
    /// Binds a request to the first round whose signature nobody can know yet. That is never earlier
    /// than the round of the request before it, since neither the time nor the verified round goes
    /// back.
    pub fn enqueue(
        &mut self,
        config: &Config,
        by: Address,
        purchase: Purchase,
        work: Work,
        burned: Vec<Entrant>,
    ) -> Result<RequestId, Error> {
        self.require_open()?;
        if self.is_stalled(config) {
            return Err(Error::QueueStalled);
        }
        let due = host::now() + Time::from(config.settings.delay);
        let round = config.beacon.round_at(due).max(self.status.verified_round + 1);
        let request = Request { by, round, fee: config.settings.fee(purchase), work };
        let queued = Stored(Queued { request, burned });
        self.status.requests += 1;
        let id = self.status.requests;
        self.requests.insert(id, &queued);
        self.emit(Event::Requested { id, request: queued.0.request });
        Ok(id)
    }

    /// A draw counts on the mints that are ahead of it, so nothing may queue behind voided ones.
    fn is_stalled(&self, config: &Config) -> bool {
        let is_late = |round| config.overdue(round) > STALLED_AFTER.into();
        // The head's round is not before the verified one, so a busy game need not read the head.
        self.is_head_voided()
            || is_late(self.status.verified_round)
                && self.head().is_some_and(|head| is_late(head.request.round))
    }

    pub fn queued(&self, id: RequestId) -> Option<Queued> {
        let is_waiting = self.status.settled < id && id <= self.status.requests;
        if is_waiting { self.stored_request(id) } else { None }
    }

    #[inline(never)]
    pub fn stored_request(&self, id: RequestId) -> Option<Queued> {
        self.requests.get(id).map(|stored| stored.0)
    }

    pub fn head(&self) -> Option<Queued> {
        self.queued(self.status.settled + 1)
    }

    /// Moves the queue past its head, and returns the head's id. The request is still stored.
    pub fn dequeue(&mut self) -> RequestId {
        self.status.settled += 1;
        self.status.settled
    }

    #[inline(never)]
    pub fn forget_request(&mut self, id: RequestId) {
        self.requests.remove(id);
    }
}
