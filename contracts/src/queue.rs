//! The first-in, first-out queue of requests that wait for the beacon's dice.

use crate::{
    game::{Config, Game, Stored},
    host,
};
use chimera_rules::protocol::{Address, Event, Purchase, Request, RequestId, Work};

impl Game {
    /// A request's round is never earlier than that of the request before it, since neither the
    /// time nor the verified round goes back.
    pub fn enqueue(
        &mut self,
        config: &Config,
        by: Address,
        purchase: Purchase,
        work: Work,
    ) -> RequestId {
        let fee = config.settings.fee(purchase);
        let request = Stored(Request { by, round: self.next_round(config), fee, work });
        self.status.requests += 1;
        let id = self.status.requests;
        self.requests.insert(id, &request);
        self.emit(Event::Requested { id, request: request.0 });
        id
    }

    /// The first round whose signature nobody can know yet.
    pub fn next_round(&self, config: &Config) -> u64 {
        let due = host::now() + u64::from(config.settings.delay);
        config.beacon.round_at(due).max(self.status.verified_round + 1)
    }

    #[inline(never)]
    pub fn request(&self, id: RequestId) -> Option<Request> {
        let mut request = self.requests.get(id)?.0;
        if id <= self.status.rebound_through {
            request.round = self.status.rebound_round;
        }
        Some(request)
    }

    pub fn head(&self) -> Option<Request> {
        let waiting = self.status.settled < self.status.requests;
        waiting.then(|| self.request(self.status.settled + 1)).flatten()
    }

    /// Removes the head, and returns its id.
    pub fn dequeue(&mut self) -> RequestId {
        self.status.settled += 1;
        self.requests.remove(self.status.settled);
        self.status.settled
    }
}
