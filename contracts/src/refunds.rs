//! Voiding a queue whose beacon has stopped, and giving back what its requests paid.

use crate::{
    game::{Config, Game},
    ownership::Source,
    queue::Queued,
};
use chimera_rules::protocol::{
    BUDGET_PER_CALL, Error, Event, Request, RequestId, VOIDABLE_AFTER, Work,
};

impl Game {
    /// The first call voids every waiting request. From then on none of them can be settled, so
    /// nobody can keep the results that they like and have the others refunded.
    #[inline(never)]
    pub fn refund(&mut self, limit: u32) -> Result<u32, Error> {
        let config = self.config();
        let head = self.head().filter(|_| limit > 0).ok_or(Error::NothingToRefund)?;
        if !self.is_head_voided() {
            if config.overdue(head.request.round) < VOIDABLE_AFTER.into() {
                return Err(Error::NothingToRefund);
            }
            self.voided = self.status.requests;
            self.emit(Event::QueueVoided { through: self.voided });
        }

        let (mut next, mut count, mut spent) = (Some(head), 0, 0);
        while let Some(queued) = next {
            spent += queued.request.work.budget_units();
            if spent > BUDGET_PER_CALL {
                break;
            }
            let id = self.dequeue();
            self.forget_request(id);
            self.emit(Event::Refunded { request: id });
            self.give_back(&config, id, queued);
            count += 1;
            next = if count < limit && self.is_head_voided() { self.head() } else { None };
        }
        Ok(count)
    }

    pub fn is_head_voided(&self) -> bool {
        self.status.settled < self.voided
    }

    fn give_back(&mut self, config: &Config, id: RequestId, Queued { request, burned }: Queued) {
        let Request { by, fee, work, .. } = request;
        match work {
            Work::Mint { set, count } => {
                self.status.supply[set as usize] -= u16::from(count);
                self.credit(by, fee + config.settings.price(set, count));
            }
            Work::Craft { .. } => {
                self.status.burned -= burned.len() as u32;
                self.change_owner(&burned, Source::Refund(id), Some(by));
                self.credit(by, fee);
            }
            Work::Duel { duel } => self.void_duel(duel),
            Work::Challenge { .. } | Work::Ladder { .. } => self.credit(by, fee),
            Work::Draw { pot, .. } => self.add_to_pot(pot + fee),
        }
    }
}
