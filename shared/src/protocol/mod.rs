//! The contract's records, events and errors, and the exact bytes of each seed.
//!
//! The encodings of these types, and of the types inside them, are the contract's interface: never
//! reorder a field or a variant.

mod contest;
mod encoding;
mod error;
mod event;
mod payouts;
pub mod psp34;
mod queue;
mod records;
mod referee;
mod settings;
mod texts;

pub use contest::{
    ContestEvent, ContestId, ContestRecord, ContestStatus, Kind, Mode, Play, Player, Recorded,
    Stage, Terms,
};
pub use encoding::encode;
pub use error::Error;
pub use event::{Defence, Event};
pub use payouts::{Ending, Purse, timed_out_at};
pub use queue::{BUDGET_PER_CALL, Request, STALLED_AFTER, VOIDABLE_AFTER, Work};
pub use records::{Account, CardRecord, Entrant, Lineup, Listing, Offer, Predecessor, Status};
pub use referee::{
    CANCEL_NOTICE, DEFAULT_WINDOW, LAST_CALL_BLOCKS, MAX_LIFETIME, MAX_WINDOW, MIN_WINDOW, Moment,
    check_window,
};
pub use settings::{Beacon, Fees, Purchase, Settings};
pub use texts::{MAX_BASE_URI, MAX_NAME, check_base_uri, check_name};

use crate::{Hasher, Seed, beacon::Signature};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// What the newest contract's `version()` returns.
pub const VERSION: u32 = 3;
/// The most cards that one mint may ask for.
pub const MAX_MINT: u8 = 20;
/// The most cards in one `offer_many`.
pub const MAX_BATCH: usize = 32;
/// The most cards that one call of `cards` returns, so that the answer fits ink!'s 16 KiB buffer.
pub const CARDS_PER_PAGE: u32 = 128;
/// The most records that one call of `contests` returns. At 416 bytes each, they fit ink!'s buffer.
pub const CONTESTS_PER_PAGE: u32 = 32;
/// One token, in the contract's 18-decimal unit.
pub const TOKEN: Amount = 1_000_000_000_000_000_000;

const DAY: u32 = 24 * 60 * 60;

/// Money, in the contract's 18-decimal unit.
pub type Amount = u128;
/// Cards of all sets share one sequence, from 1.
pub type CardId = u32;
/// Duels count from 1.
pub type DuelId = u32;
/// Matches count from 1, apart from duels.
pub type MatchId = u32;
/// A request's place in the queue, from 1.
pub type RequestId = u32;
/// Unix time, in seconds.
pub type Time = u64;

/// A 20-byte account, as contracts see it. The text form is lower-case hex with `0x`.
#[derive(Clone, Copy, Decode, Default, Encode, Eq, Hash, Ord, PartialEq, PartialOrd, TypeInfo)]
pub struct Address(pub [u8; 20]);

/// The seed of a request, from the signature of its beacon round.
pub fn request_seed<H: Hasher>(
    signature: &Signature,
    contract: Address,
    request: RequestId,
) -> Seed {
    Seed::from_hash(H::sha256(&encode(&(signature, contract, request))))
}

/// The seed of the card at `index` (from 0) among those that a request makes.
pub fn card_seed<H: Hasher>(request_seed: Seed, index: u8) -> Seed {
    Seed::from_hash(H::sha256(&encode(&(request_seed, index))))
}

/// `amount × basis_points / 10,000`, rounded down, without overflow for shares up to the whole.
pub fn share(amount: Amount, basis_points: u16) -> Amount {
    let points = Amount::from(basis_points);
    amount / 10_000 * points + amount % 10_000 * points / 10_000
}
