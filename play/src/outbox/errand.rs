//! A match's [`Duties`] for a caller whose transactions go through an outbox that others use too.

use super::{Duties, GREATEST_TIP, is_stuck};

/// What the account has that no block is known to hold.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, serde::Deserialize)]
pub struct Traffic {
    /// One of this match's transactions is being signed.
    pub is_signing: bool,
    /// One of this match's is in the pool.
    pub has_own: bool,
    /// Any of the account's is, behind which another would wait.
    pub has_any: bool,
}

/// Says when to sign the plan's duty, and when to replace a stuck transaction with it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Errand {
    duties: Duties,
    /// The block and the time at which the duty began to wait for the pool.
    waiting: Option<(u32, u64)>,
    tip: u8,
    is_held: bool,
}

impl Default for Errand {
    fn default() -> Self {
        Self { duties: Duties::Stale { until: 0 }, waiting: None, tip: 0, is_held: false }
    }
}

impl Errand {
    /// Call it after every input. With an answer, the caller must sign the duty now. An answer above
    /// 0 is the tip with which it replaces the account's oldest waiting transaction.
    pub fn next(&mut self, has_duty: bool, traffic: Traffic, block: u32, now: u64) -> Option<u8> {
        if traffic.is_signing || traffic.has_own {
            self.duties = Duties::Sending;
        } else if self.duties == Duties::Sending {
            self.duties.ended(true, now);
        }
        self.is_held &= has_duty;
        let waiting = self.waiting.take();
        if !has_duty || traffic.is_signing || self.is_held {
            return None;
        }
        if !traffic.has_any {
            self.tip = 0;
            return self.duties.begin().then_some(0);
        }
        let since @ (since_block, since_time) = waiting.unwrap_or((block, now));
        if !is_stuck(block.saturating_sub(since_block), now.saturating_sub(since_time) / 1000) {
            self.waiting = Some(since);
            return None;
        }
        (self.duties, self.tip) = (Duties::Sending, GREATEST_TIP.min(self.tip + 1));
        Some(self.tip)
    }

    /// The duty could not be signed, or was refused. If the player had to be asked, it is held, or
    /// their wallet would prompt them again and again.
    pub fn failed(&mut self, has_asked_player: bool, now: u64) {
        self.duties.ended(false, now);
        self.is_held = has_asked_player;
    }

    /// The player asks for another try.
    pub fn release(&mut self, now: u64) {
        self.duties.ended(true, now);
        self.is_held = false;
    }

    /// Whether it waits for the match to be read from the chain again.
    pub fn wants_look(&self, now: u64) -> bool {
        matches!(self.duties, Duties::Stale { until } if until <= now)
    }

    /// See [`Duties::looked`].
    pub fn looked(&mut self, began: u64) {
        self.duties.looked(began);
    }

    /// Whether a transaction is on its way, or no look has shown its effect yet.
    pub fn is_busy(&self) -> bool {
        self.duties != Duties::Ready
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }
}
