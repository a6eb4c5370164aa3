//! Finding out, before a game is deployed, whether a chain's runtime can run it.

use crate::{AccountId, Chain, Error, Message, Result, random};

/// Its source is `contracts/probe/`.
const PROBE: &[u8] = include_bytes!("../../../contracts/probe/probe.polkavm");
/// The game's longest event, which holds a match's transcript, fits in this many bytes.
const EVENT_BYTES: u32 = 4096;

impl Chain {
    /// Refuses a runtime that lacks what the contract needs. The check is a dry run, so it costs
    /// nothing, but `deployer` must be mapped and have tokens.
    pub async fn check_runtime(&self, deployer: AccountId) -> Result<()> {
        let constructor = Message::raw(EVENT_BYTES.to_le_bytes().into(), 0);
        let lack = match self.prepare_instantiate(deployer, PROBE, constructor, random()?).await {
            Err(Error::Dispatch(name)) if name == "Revive.ValueTooLarge" => "emit an event of 4 KB",
            Err(Error::Dispatch(name)) if name == "Revive.ContractTrapped" => REMOVAL,
            Err(Error::Reverted(_)) => REMOVAL,
            other => return other.map(drop),
        };
        Err(Error::UnfitRuntime(lack))
    }
}

const REMOVAL: &str = "remove a stored value";
