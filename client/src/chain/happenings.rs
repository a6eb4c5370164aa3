//! Reading a block by its hash, for a caller that follows the best chain through its forks.

use super::{Chain, Head, rpc_error};
use crate::{BlockLog, Error, Hash, Result};
use chimera_rules::protocol::Address;

/// What a block did that a player could notice.
#[derive(Clone, Debug)]
pub struct Happenings {
    pub parent: Hash,
    pub log: BlockLog,
    /// The accounts that sent or were sent tokens.
    pub paid: Vec<Address>,
}

impl Chain {
    /// `head` must not be the genesis block.
    pub async fn happenings(&self, contract: Address, head: Head) -> Result<Happenings> {
        let Head { number, hash } = head;
        let header = async { self.methods().chain_get_header(Some(hash)).await.map_err(rpc_error) };
        let (header, bytes) = tokio::try_join!(header, self.event_bytes(hash))?;
        let header = header.ok_or_else(|| Error::NoSuchBlock(hash.to_string()))?;
        let parent = Hash(header.parent_hash.0);
        // A block that upgrades the runtime was still run by the old one.
        let runtime = self.runtime(Some(parent)).await?;
        let paid = runtime.parties_to_transfers(bytes.clone())?;
        let events = runtime.contract_events(bytes, contract)?;
        Ok(Happenings { parent, log: BlockLog { number, hash, events }, paid })
    }
}
