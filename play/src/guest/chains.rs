//! The chains on which a guest may play, and the shape of their transactions.
//!
//! A browser could learn that shape only from the site's server, which might pass off a transfer as
//! a contract's call. So it is written here.

use chimera_rules::protocol::Amount;
use hex_literal::hex;

pub const PASEO_GENESIS: [u8; 32] = PASEO_ASSET_HUB.genesis_hash;

/// A chain whose tokens have no value.
#[derive(Clone, Copy, Debug)]
pub struct TestChain {
    genesis_hash: [u8; 32],
    /// The place of pallet-revive among the chain's pallets.
    pub(super) revive_index: u8,
    /// The chain's smallest unit.
    pub(super) unit: Amount,
    /// Whether it has the Hubs' extensions for a fee's asset and for a metadata hash.
    pub(super) is_hub: bool,
}

const DEVELOPMENT: TestChain = TestChain {
    genesis_hash: hex!("f6b33f1a5adfe2ec889e019b0f12c3b4f4de580e6a1aedba9636105f0321d4dd"),
    revive_index: 4,
    unit: 100_000_000,
    is_hub: false,
};

const PASEO_ASSET_HUB: TestChain = TestChain {
    genesis_hash: hex!("d6eec26135305a8ad257a20d003357284c8aa03d0bdb2b357ab0a22371e11ef2"),
    revive_index: 100,
    unit: 100_000_000,
    is_hub: true,
};

const WESTEND_ASSET_HUB: TestChain = TestChain {
    genesis_hash: hex!("67f9723393ef76214df0118c34bbbd3dbebc8ed46a10973a8c969d48fe7598c9"),
    revive_index: 60,
    unit: 1_000_000,
    is_hub: true,
};

impl TestChain {
    /// The one with this first block, if any.
    pub fn find(genesis_hash: [u8; 32]) -> Option<Self> {
        [DEVELOPMENT, PASEO_ASSET_HUB, WESTEND_ASSET_HUB]
            .into_iter()
            .find(|chain| chain.genesis_hash == genesis_hash)
    }
}
