//! The contract's records, events and errors, and the exact bytes of each commitment and seed.
//!
//! The encodings of these types, and of the types inside them, are the contract's interface: never
//! reorder a field or a variant.

mod error;
mod event;
mod matches;
pub mod psp34;
mod records;
mod referee;
mod settings;
mod v2;

pub use error::Error;
pub use event::Event;
pub use matches::{
    Accepter, DEADLINE_BLOCKS, DEFAULT_WINDOW, MATCHES_PER_PAGE, MAX_WINDOW, MIN_WINDOW, Match,
    MatchEvent, MatchId, MatchStage, MatchStatus, MatchTerms, Moment, Play, Recorded,
};
pub use records::{
    Account, CardRecord, Duel, DuelStage, DuelStatus, Entrant, Lineup, Listing, Proposal, Request,
    Status, Terms, Work,
};
pub use referee::{check_fame, check_key, check_window};
pub use settings::{Beacon, Fees, Purchase, Settings};
pub use v2::{
    CANCEL_NOTICE, DUELS_PER_PAGE, ErrorV2, EventV2, MAX_BASE_URI, MAX_BATCH, MAX_NAME, Offer,
    check_base_uri, check_name,
};

use crate::{Deck, Hasher, Seed, beacon::Signature};
use codec::{Decode, Encode};
use scale_info::TypeInfo;

/// What the newest contract's `version()` returns. Each version only adds to the one before.
pub const VERSION: u32 = 2;
/// The most cards that one mint may ask for.
pub const MAX_MINT: u8 = 20;
/// The most cards that one call of `cards` or `prizes` returns, so that the answer fits ink!'s
/// buffer.
pub const CARDS_PER_PAGE: u32 = 128;
/// The longest that a duel or a match may stay open, in seconds.
pub const MAX_DUEL_LIFETIME: u32 = 30 * DAY;
/// How long after its round was due the oldest request must have waited before the owner may
/// propose another beacon, in seconds.
pub const BEACON_OVERDUE_AFTER: u32 = 60 * 60;
/// How long a proposed beacon waits before it can be adopted, in seconds.
pub const BEACON_NOTICE: u32 = 30 * DAY;
/// One token, in the contract's 18-decimal unit.
pub const TOKEN: Amount = 1_000_000_000_000_000_000;

const DAY: u32 = 24 * 60 * 60;

/// Money, in the contract's 18-decimal unit.
pub type Amount = u128;
/// Cards of all sets share one sequence, from 1.
pub type CardId = u32;
/// Duels count from 1.
pub type DuelId = u32;
/// A request's place in the queue, from 1.
pub type RequestId = u32;
/// Unix time, in seconds.
pub type Time = u64;

/// A 20-byte account, as contracts see it. The text form is lower-case hex with `0x`.
#[derive(Clone, Copy, Decode, Default, Encode, Eq, Hash, Ord, PartialEq, PartialOrd, TypeInfo)]
pub struct Address(pub [u8; 20]);

/// What an opener publishes in place of their deck.
pub fn commitment<H: Hasher>(
    contract: Address,
    opener: Address,
    salt: &[u8; 32],
    deck: &Deck<CardId>,
) -> [u8; 32] {
    H::sha256(&(contract, opener, salt, deck).encode())
}

/// Checks that `accepter` may take `opener`'s duel or match. With no `opponent`, anyone but the
/// opener may.
pub fn check_accepter(
    accepter: Address,
    opener: Address,
    opponent: Option<Address>,
) -> Result<(), Error> {
    if accepter == opener {
        return Err(Error::OwnDuel);
    }
    if opponent.is_some_and(|invited| invited != accepter) {
        return Err(Error::NotInvited);
    }
    Ok(())
}

/// The seed of a request, from the signature of its beacon round.
pub fn request_seed<H: Hasher>(
    signature: &Signature,
    contract: Address,
    request: RequestId,
) -> Seed {
    Seed::from_hash(H::sha256(&(signature, contract, request).encode()))
}

/// The seed of the card at `index` (from 0) among those that a request makes.
pub fn card_seed<H: Hasher>(request_seed: Seed, index: u8) -> Seed {
    Seed::from_hash(H::sha256(&(request_seed, index).encode()))
}

/// `amount × basis_points / 10,000`, rounded down, without overflow for shares up to the whole.
pub fn share(amount: Amount, basis_points: u16) -> Amount {
    let points = Amount::from(basis_points);
    amount / 10_000 * points + amount % 10_000 * points / 10_000
}
