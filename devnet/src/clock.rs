//! The time that blocks carry: the machine's or a frozen one, plus what tests have added.

use sp_timestamp::Timestamp;
use std::sync::atomic::{AtomicU64, Ordering};

pub struct Clock {
    frozen_at_ms: Option<u64>,
    advanced_ms: AtomicU64,
}

impl Clock {
    pub fn new(frozen_at: Option<u64>) -> Self {
        let frozen_at_ms = frozen_at.map(|seconds| seconds.saturating_mul(1000));
        Self { frozen_at_ms, advanced_ms: AtomicU64::new(0) }
    }

    /// The runtime raises this to just after the parent block's time where it must.
    pub fn now(&self) -> Timestamp {
        let base = self.frozen_at_ms.unwrap_or_else(|| Timestamp::current().as_millis());
        base.saturating_add(self.advanced_ms.load(Ordering::Relaxed)).into()
    }

    pub fn advance(&self, seconds: u32) {
        self.advanced_ms.fetch_add(u64::from(seconds) * 1000, Ordering::Relaxed);
    }
}
