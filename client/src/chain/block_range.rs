//! Reading the events of many neighbouring blocks, for one RPC call each.

use super::{Chain, Head};
use crate::{BlockLog, Error, Hash, Result, runtime::Runtime};
use chimera_rules::protocol::Address;
use std::{fmt, future, sync::Arc};

/// Consecutive finalized blocks, whose hashes and runtime are looked up once.
pub struct BlockRange {
    chain: Chain,
    after: u32,
    /// Empty if the blocks may not share a runtime.
    blocks: Vec<(Hash, Arc<Runtime>)>,
}

impl Chain {
    /// The finalized blocks after `after`, up to and including `through`. It takes three RPC calls.
    pub async fn block_range(&self, after: u32, through: u32) -> Result<BlockRange> {
        let hashes = self.0.node.block_hashes(after, through).await?;
        let mut blocks = Vec::new();
        // Each block is run by its parent's runtime, and an upgrade only ever raises the version.
        if let [first_parent, .., last_parent, _] = hashes[..] {
            let (first, last) = (self.runtime(Some(first_parent)), self.runtime(Some(last_parent)));
            match tokio::try_join!(first, last) {
                Ok((first, last)) if Arc::ptr_eq(&first, &last) => {
                    blocks.extend(hashes[1..].iter().map(|&hash| (hash, first.clone())));
                }
                // Only the range's start may be pruned, so each block is left to be read by itself.
                Ok(_) | Err(Error::Pruned) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(BlockRange { chain: self.clone(), after, blocks })
    }
}

impl BlockRange {
    /// What `contract` emitted in a block. That takes one RPC call for a block of this range,
    /// unless the runtime was upgraded within the range.
    pub async fn block_log(&self, contract: Address, number: u32) -> Result<BlockLog> {
        let index = number.checked_sub(self.after).and_then(|offset| offset.checked_sub(1));
        let Some((hash, runtime)) = index.and_then(|index| self.blocks.get(index as usize)) else {
            return self.chain.block_log(contract, number).await;
        };
        let runtime = future::ready(Ok(runtime.clone()));
        self.chain.read_events(contract, Head { number, hash: *hash }, runtime).await
    }
}

impl fmt::Debug for BlockRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BlockRange").field("after", &self.after).finish_non_exhaustive()
    }
}
