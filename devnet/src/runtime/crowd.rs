//! Stands in for other people's work, which can leave a public chain's blocks little room.

use super::{System, Weights};
use frame_support::{dispatch::DispatchClass, traits::PostInherents, weights::Weight};
use std::sync::atomic::{AtomicU64, Ordering};

/// The bytes of proof that each block has for transactions.
static ROOM: AtomicU64 = AtomicU64::new(u64::MAX);

pub struct Crowd;

impl Crowd {
    /// With `None`, the crowd is gone.
    pub fn leave(room: Option<u64>) {
        ROOM.store(room.unwrap_or(u64::MAX), Ordering::Relaxed);
    }
}

impl PostInherents for Crowd {
    fn post_inherents() {
        let whole = Weights::get().get(DispatchClass::Normal).max_total.unwrap_or_default();
        if let taken @ 1.. = whole.proof_size().saturating_sub(ROOM.load(Ordering::Relaxed)) {
            let weight = Weight::from_parts(0, taken);
            System::register_extra_weight_unchecked(weight, DispatchClass::Normal);
        }
    }
}
