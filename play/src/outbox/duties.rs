//! When a match's next transaction may be sent.

/// A failure that would repeat must not cost a fee several times a second.
const AFTER_FAILURE_MS: u64 = 3000;

/// Sends a match's transactions one at a time, and none on the strength of a stale look at the chain.
///
/// Nothing here needs saving. A match's plan asks for a transaction for as long as the best block
/// lacks its effect, so a reload, a failure and a dropped block all lead to another try.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Duties {
    #[default]
    Ready,
    Sending,
    /// Only a look that begins at `until` or later can show what the last transaction did.
    Stale {
        until: u64,
    },
}

impl Duties {
    /// Whether the caller may send now. If so, it must, and later call [`Duties::ended`].
    pub fn begin(&mut self) -> bool {
        let is_ready = *self == Self::Ready;
        if is_ready {
            *self = Self::Sending;
        }
        is_ready
    }

    /// The transaction is in a block, or has been given up.
    pub fn ended(&mut self, succeeded: bool, now: u64) {
        *self = Self::Stale { until: if succeeded { now } else { now + AFTER_FAILURE_MS } };
    }

    /// The match has been read from the chain, by a look that began at `began`.
    pub fn looked(&mut self, began: u64) {
        if matches!(*self, Self::Stale { until } if until <= began) {
            *self = Self::Ready;
        }
    }
}
