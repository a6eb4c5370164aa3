//! A transaction's life, from its signature to a final block: when to send it, when to send it again,
//! when to replace it, and when to give it up.
//!
//! The caller saves the signed bytes, reads the chain and talks to the node. A transaction's fate is
//! read from blocks and never from a node's reply, so a reload or a lost reply changes nothing.
//! Every `now` is in milliseconds, from any clock that does not go back.

mod delivery;
mod duties;
mod entry;
mod errand;
mod gist;
mod record;

pub use delivery::{Delivery, Look, Stage, Step};
pub use duties::Duties;
pub use entry::{Entry, Progress, Question, Reply};
pub use errand::{Errand, Traffic};
pub use gist::Gist;
pub use record::Record;

/// How many blocks a transaction stays valid: about eight minutes on the Hub, time enough to
/// approve it in a wallet. After that, one that is in no block is known never to take effect.
pub const LIFETIME: u32 = 256;
/// A transaction is stuck once this many blocks have passed it over. The Hub takes up to three.
pub const BLOCKS_TO_INCLUDE: u32 = 5;
/// How often a transaction that no block has is sent again, in case the node dropped it.
pub const RESEND_MS: u64 = 4000;
/// In the chain's smallest unit. A pool ranks by one more than the tip, over the weight, so one more
/// unit is enough to outbid a transaction that is no lighter. A tip this small also takes one byte.
pub const GREATEST_TIP: u8 = 63;
/// How often an action is signed before its sender gives up on winning a nonce.
const MOST_SIGNINGS: u32 = 10;

/// Whether a transaction has waited too long. Both must pass: nothing is stuck on a chain that has
/// halted, and an instant development chain makes many blocks in a moment.
pub fn is_stuck(blocks: u32, seconds: u64) -> bool {
    blocks >= BLOCKS_TO_INCLUDE && seconds >= RESEND_MS / 1000
}

/// How many milliseconds to wait before signing an action again, after its `signings`th transaction
/// was dropped, or `None` to give up. Programs that share a key all learn of a lost nonce at once,
/// so the `random` byte keeps them from clashing again.
pub fn pause_to_sign_again(signings: u32, random: u8) -> Option<u64> {
    (signings < MOST_SIGNINGS).then_some(u64::from(random) * u64::from(signings))
}
