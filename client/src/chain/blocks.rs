//! Blocks and their events.

use super::{Chain, rpc_error};
use crate::{
    BlockEvents, BlockLog, Error, Hash, Result,
    hash::blake2,
    runtime::{EVENTS_KEY, Runtime},
};
use chimera_rules::protocol::Address;
use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use std::{sync::Arc, time::Duration};
use subxt::rpcs::client::rpc_params;

/// A block.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Head {
    /// Its number.
    pub number: u32,
    /// Its hash.
    pub hash: Hash,
}

/// The two ends of the chain that matter.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Tips {
    /// The latest block that can't be dropped.
    pub finalized: Head,
    /// The latest block.
    pub best: Head,
}

impl Chain {
    /// The latest finalized block.
    pub async fn finalized_head(&self) -> Result<Head> {
        self.head_of(self.finalized_hash().await?).await
    }

    /// The finalized block, and a best block that descends from it.
    pub async fn tips(&self) -> Result<Tips> {
        // In this order, since whatever is best later is built on what was final earlier.
        let finalized = self.finalized_hash().await?;
        let best = async { self.head_of(self.best_hash().await?).await };
        let (finalized, best) = tokio::try_join!(self.head_of(finalized), best)?;
        Ok(Tips { finalized, best })
    }

    async fn head_of(&self, hash: Hash) -> Result<Head> {
        let header = self.methods().chain_get_header(Some(hash)).await.map_err(rpc_error)?;
        Ok(Head { number: header.ok_or_else(|| missing(hash))?.number as u32, hash })
    }

    /// The latest finalized block, then each new one. Numbers jump when finality does. If the
    /// connection is lost it gives that error and ends: call this again to reconnect.
    pub async fn finalized_heads(&self) -> Result<BoxStream<'static, Result<Head>>> {
        let chain = self.clone();
        let with_hash = move |number| {
            let chain = chain.clone();
            async move { Ok(Head { number, hash: chain.block_hash(number).await? }) }
        };
        Ok(self.finalized_numbers().await?.and_then(with_hash).boxed())
    }

    /// The number of the latest finalized block, as soon as it is above `number` or after `patience`.
    pub async fn finalized_after(&self, number: u32, patience: Duration) -> Result<u32> {
        let mut numbers = self.finalized_numbers().await?;
        let deadline = tokio::time::Instant::now() + patience;
        while let Ok(Some(latest)) = tokio::time::timeout_at(deadline, numbers.next()).await {
            let latest = latest?;
            if latest > number {
                return Ok(latest);
            }
        }
        Ok(self.finalized_head().await?.number)
    }

    /// The hash of a block of the best chain.
    pub async fn block_hash(&self, number: u32) -> Result<Hash> {
        self.0.node.block_hash(Some(number)).await
    }

    /// As [`Chain::block_log`], with protocol 1's events alone.
    pub async fn block_events(&self, contract: Address, number: u32) -> Result<BlockEvents> {
        self.block_log(contract, number).await.map(BlockEvents::from)
    }

    /// What `contract` emitted in a block. That takes three RPC calls, or two if it emitted nothing.
    pub async fn block_log(&self, contract: Address, number: u32) -> Result<BlockLog> {
        let hashes = self.block_hashes(number.saturating_sub(1), number).await?;
        let (&parent, &hash) = hashes.first().zip(hashes.last()).ok_or_else(|| missing(number))?;
        // A block that upgrades the runtime was still run by the old one.
        self.read_events(contract, Head { number, hash }, self.runtime(Some(parent))).await
    }

    /// `runtime` is awaited only if the block's events name the contract.
    pub(super) async fn read_events(
        &self,
        contract: Address,
        Head { number, hash }: Head,
        runtime: impl Future<Output = Result<Arc<Runtime>>>,
    ) -> Result<BlockLog> {
        let mut block = BlockLog { number, hash, events: Vec::new() };
        if number == 0 {
            return Ok(block);
        }
        let bytes = self.event_bytes(hash).await?;
        if bytes.windows(contract.0.len()).any(|window| window == contract.0) {
            block.events = runtime.await?.contract_events(bytes, contract)?;
        }
        Ok(block)
    }

    /// The hashes of a block's transactions, which [`crate::EventRecord::extrinsic`] indexes.
    pub async fn extrinsic_hashes(&self, block: Hash) -> Result<Vec<Hash>> {
        Ok(self.transaction_hashes(block).await?.to_vec())
    }

    /// The hashes of the best chain's blocks from `first` to `last`, in one RPC call.
    pub(super) async fn block_hashes(&self, first: u32, last: u32) -> Result<Vec<Hash>> {
        let numbers: Vec<u32> = (first..=last).collect();
        let hashes = self.0.node.client.request("chain_getBlockHash", rpc_params![numbers]).await;
        let hashes: Vec<Option<Hash>> = hashes.map_err(rpc_error)?;
        hashes.into_iter().collect::<Option<_>>().ok_or_else(|| missing(last))
    }

    /// The hash of the latest finalized block, for one RPC call.
    pub async fn finalized_hash(&self) -> Result<Hash> {
        self.methods().chain_get_finalized_head().await.map_err(rpc_error)
    }

    /// The hash of the best block, which may yet be dropped.
    pub async fn best_hash(&self) -> Result<Hash> {
        self.0.node.block_hash(None).await
    }

    pub(super) async fn event_bytes(&self, block: Hash) -> Result<Vec<u8>> {
        // Every block has events, if only its timestamp's, so none means that the state is gone.
        self.storage(&EVENTS_KEY, Some(block)).await?.ok_or(Error::Pruned)
    }

    pub(super) async fn transaction_hashes(&self, block: Hash) -> Result<Arc<[Hash]>> {
        let fetch = async {
            let signed = self.methods().chain_get_block(Some(block)).await.map_err(rpc_error)?;
            let body = signed.ok_or_else(|| missing(block))?.block;
            Ok(body.extrinsics.iter().map(|bytes| Hash(blake2(&bytes.0))).collect())
        };
        self.0.node.transactions.get(block, fetch).await
    }

    async fn finalized_numbers(&self) -> Result<BoxStream<'static, Result<u32>>> {
        let headers = self.methods().chain_subscribe_finalized_heads().await.map_err(rpc_error)?;
        Ok(headers.map_ok(|header| header.number as u32).map_err(rpc_error).boxed())
    }
}

fn missing(block: impl ToString) -> Error {
    Error::NoSuchBlock(block.to_string())
}
