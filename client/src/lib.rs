//! Typed calls, events and signing for a Chimera deployment, and its keeper.
//!
//! ```no_run
//! use chimera_client::{Deployment, Signer, messages};
//! use chimera_rules::Set;
//!
//! # async fn mint() -> chimera_client::Result<()> {
//! let deployment = Deployment::load("deployment.json".as_ref())?;
//! let game = deployment.connect(false).await?;
//! let alice = Signer::dev("alice")?;
//!
//! let request = game.signed_by(&alice).send(messages::mint(Set::Natomon, 3)).await?.value;
//! let settlement = game.signed_by(&alice).wait_for_result(request, &deployment.relays()).await?;
//! for (id, card) in settlement.minted() {
//!     println!("#{id}: {card:?}");
//! }
//! # Ok(())
//! # }
//! ```
//!
//! A program that keeps a data [`folder`], as `chimera` does, makes a [`Client`]. With that it can pay
//! through a [`folder::outbox`], read the [`ledger`], and play as the [`house`].
//!
//! Every amount is in the contract's 18-decimal unit, whatever the chain's own decimals are.

mod account;
mod api;
pub mod beacon;
mod chain;
mod client;
mod code;
mod deployment;
mod error;
mod export;
pub mod folder;
mod game;
mod hash;
pub mod house;
pub mod http;
pub mod keeper;
pub mod ledger;
mod log;
mod matches;
mod memo;
mod message;
pub mod messages;
mod pricing;
mod private_url;
mod runtime;
mod signer;
mod succession;
mod tls;
mod token;
pub mod watch;

pub use account::{AccountId, parse_address};
pub use api::{Api, Drip, DripRefusal, IdList, Inbox};
pub use chain::{
    BlockRange, Chain, Cost, DryRun, Happenings, Head, Inclusion, NewBlocks, Pace, Prepared,
    Progress, Receipt, SignerPayload, Tips, Transaction, Wallets,
};
pub use client::{Client, Meter, Observer, Wait};
pub use code::{CODE, code_hash, is_known_code};
pub use deployment::{
    Ancestor, Deployment, DeploymentFile, PASEO_GENESIS, PASEO_NODES, Urls, serve_dev_beacon,
};
pub use error::{Error, FAUCET, Result, shortfall};
pub use game::{Game, Pending, Sender, Settlement};
pub use hash::Hash;
pub use log::{BlockLog, decode_event};
pub use matches::{MatchSession, SeatStore};
pub use message::Message;
pub use pricing::default_settings;
pub use runtime::Weight;
pub use signer::Signer;
pub use succession::{LeftBehind, Successor};
pub use token::Token;

/// Milliseconds on a clock that never goes back, which is the time that `chimera_play`'s machines take.
pub(crate) fn millis() -> u64 {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_millis() as u64
}

/// This machine's Unix time, in seconds.
pub fn now() -> chimera_rules::protocol::Time {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs())
}

/// Bytes from the system's secure source, for a salt, a key or a seed.
pub fn random() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::Io(format!("The system gave no randomness: {error}.")))?;
    Ok(bytes)
}
