//! The state machine of one signed transaction.

use super::{BLOCKS_TO_INCLUDE, GREATEST_TIP, LIFETIME, RESEND_MS, is_stuck};

/// How long the node may be unreachable, or finalize nothing, before a wait is abandoned.
const PATIENCE_MS: u64 = 120_000;

/// How far a transaction has come. Only `Final` and `Dropped` are for good.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Stage {
    /// No node is known to have been given it.
    Signed,
    /// A node may hold it, but no block of the best chain does.
    Sent,
    /// Its block may yet be dropped. In another block its outcome and its ids may differ.
    Included,
    Final,
    /// It will never be in a block, and nothing was paid.
    Dropped,
}

/// What the caller has read from the chain.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub best: u32,
    pub finalized: u32,
    /// The account's next nonce, at the best block.
    pub awaited_nonce: u32,
    /// The block that holds the transaction. See [`Delivery::must_search`].
    pub found_in: Option<u32>,
    /// Whether a final block has used the transaction's nonce. It matters only after a search
    /// that found nothing.
    pub is_nonce_final: bool,
}

/// What the caller should do after a look.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Step {
    Wait,
    /// Send it for the first time, and then call [`Delivery::handed_over`] or [`Delivery::refused`].
    HandOver,
    /// Send it again. Another node may hold it, so a refusal decides nothing.
    Resend,
    /// Blocks keep passing over the account's transaction with this `nonce`, which is this one or an
    /// earlier one. The node may be losing transactions, so change nodes. Then resend, or if the
    /// transaction is urgent, send another with that nonce and this `tip`.
    Stuck {
        nonce: u32,
        tip: u8,
    },
}

/// One signed transaction on its way. Give it each [`Look`], and do the [`Step`] that it answers.
#[derive(Clone, Debug)]
pub struct Delivery {
    nonce: u32,
    /// The block at which its lifetime starts.
    born: u32,
    stage: Stage,
    /// `None` until this run of the program has sent it.
    sent_at: Option<u64>,
    /// The highest finalized block so far, and when it was first seen.
    finality: (u32, u64),
    wait: Option<Wait>,
}

/// Since when blocks have passed over a nonce, with nothing done about that.
#[derive(Clone, Copy, Debug)]
struct Wait {
    nonce: u32,
    since_block: u32,
    since: u64,
    /// The tip of the nonce's last replacement.
    tip: u8,
}

impl Delivery {
    /// Starts on a transaction, or picks a saved one up. `may_be_sent` is false only if the caller
    /// knows that no node has been given the transaction.
    pub fn new(nonce: u32, born: u32, may_be_sent: bool, now: u64) -> Self {
        let stage = if may_be_sent { Stage::Sent } else { Stage::Signed };
        Self { nonce, born, stage, sent_at: None, finality: (0, now), wait: None }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn is_sent_by_this_run(&self) -> bool {
        self.sent_at.is_some()
    }

    /// The last block that can include the transaction.
    pub fn last_chance(&self) -> u32 {
        self.born.saturating_add(LIFETIME)
    }

    /// Whether a look needs a search of the blocks up to [`Delivery::last_chance`]. While the nonce
    /// is unused, no block can hold the transaction. An account that is emptied forgets its nonce,
    /// though, so an expired transaction is always searched for.
    pub fn must_search(&self, look: &Look) -> bool {
        look.awaited_nonce > self.nonce || look.finalized >= self.last_chance()
    }

    /// Whether a node could take the transaction. Outside its lifetime, as a node that lags can be,
    /// a node calls its signature bad.
    fn is_valid_after(&self, best: u32) -> bool {
        (self.born..self.last_chance()).contains(&best)
    }

    pub fn see(&mut self, look: &Look, now: u64) -> Step {
        if look.finalized > self.finality.0 {
            self.finality = (look.finalized, now);
        }
        // A rival may have the nonce, but until its block is final this transaction has a chance.
        let is_lost = look.is_nonce_final || look.finalized >= self.last_chance();
        self.stage = match (self.stage, look.found_in) {
            (ended @ (Stage::Final | Stage::Dropped), _) => ended,
            (_, Some(block)) if block <= look.finalized => Stage::Final,
            (_, Some(_)) => Stage::Included,
            (_, None) if is_lost => Stage::Dropped,
            (Stage::Signed, None) if self.is_valid_after(look.best) => return Step::HandOver,
            (Stage::Signed, None) => return Step::Wait,
            (Stage::Sent | Stage::Included, None) => Stage::Sent,
        };
        if self.stage != Stage::Sent {
            self.wait = None;
            return Step::Wait;
        }
        let is_due = self.sent_at.is_none_or(|then| now.saturating_sub(then) >= RESEND_MS);
        let step = match self.stuck(look, now) {
            Some(stuck) => stuck,
            None if is_due && self.is_valid_after(look.best) => Step::Resend,
            None => return Step::Wait,
        };
        self.sent_at = Some(now);
        step
    }

    /// The node took the transaction, or its reply was lost.
    pub fn handed_over(&mut self, now: u64) {
        (self.stage, self.sent_at) = (Stage::Sent, Some(now));
    }

    /// The node refused the transaction. `free_nonce` is the account's first nonce that neither the
    /// node's best chain nor its pool has used.
    pub fn refused(&mut self, free_nonce: u32, now: u64) {
        // A node also refuses a transaction that has had its turn, and then only blocks can tell.
        match free_nonce > self.nonce {
            true => self.handed_over(now),
            false => self.stage = Stage::Dropped,
        }
    }

    /// The pool has taken another transaction, with this lifetime, for the same nonce.
    pub fn replaced(&mut self, born: u32) {
        self.born = born;
    }

    /// Whether to stop waiting. The fate is then unknown, so the saved bytes must be kept.
    pub fn is_out_of_patience(&self, now: u64) -> bool {
        now.saturating_sub(self.finality.1) >= PATIENCE_MS
    }

    fn stuck(&mut self, look: &Look, now: u64) -> Option<Step> {
        let nonce = look.awaited_nonce.min(self.nonce);
        let afresh = Wait { nonce, since_block: look.best, since: now, tip: 0 };
        let wait = self.wait.filter(|wait| wait.nonce == nonce).unwrap_or(afresh);
        // An earlier transaction's own sender, which may be another program, gets its chance first.
        let grace = if nonce == self.nonce { 0 } else { BLOCKS_TO_INCLUDE };
        let blocks = look.best.saturating_sub(wait.since_block.saturating_add(grace));
        if !is_stuck(blocks, now.saturating_sub(wait.since) / 1000) {
            self.wait = Some(wait);
            return None;
        }
        let tip = (wait.tip + 1).min(GREATEST_TIP);
        self.wait = Some(Wait { tip, ..afresh });
        Some(Step::Stuck { nonce, tip })
    }
}
