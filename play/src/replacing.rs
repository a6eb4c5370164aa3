//! When a transaction is stuck, and the tip for which a pool takes another in its place.

/// A transaction is stuck once this many blocks have passed it over. The Hub takes up to three.
pub const BLOCKS_TO_INCLUDE: u32 = 5;
/// An instant development chain makes that many blocks in a moment.
const LEAST_SECONDS: u64 = 4;
/// In the chain's smallest unit. A pool ranks by one more than the tip, over the weight, so one more
/// unit is enough to outbid a transaction that is no lighter. A tip this small also takes one byte.
pub const GREATEST_TIP: u8 = 63;

/// Whether a transaction has waited too long. Nothing is stuck on a chain that has halted.
pub fn is_stuck(blocks: u32, seconds: u64) -> bool {
    blocks >= BLOCKS_TO_INCLUDE && seconds >= LEAST_SECONDS
}
