//! Blocks and their events.

use super::{Chain, NewBlocks, RpcTypes, connection::into_subxt_error, rpc_error};
use crate::{
    BlockLog, Error, Hash, Result,
    hash::blake2,
    runtime::{EVENTS_KEY, Runtime},
};
use chimera_rules::protocol::Address;
use codec::Encode;
use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use std::{sync::Arc, time::Duration};
use subxt::{
    config::substrate::SubstrateHeader,
    rpcs::{self, LegacyRpcMethods},
    utils::H256,
};
use tokio::time::timeout;

/// How often a wait for finality polls while no block is announced.
const BETWEEN_LOOKS: Duration = Duration::from_secs(5);

/// A block's number and hash.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Head {
    pub number: u32,
    pub hash: Hash,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Tips {
    /// The latest block that can't be dropped.
    pub finalized: Head,
    /// The latest block, which may yet be dropped.
    pub best: Head,
}

impl Head {
    pub(super) fn of(header: &SubstrateHeader<H256>) -> Self {
        Self { number: header.number as u32, hash: Hash(blake2(&header.encode())) }
    }

    async fn read(methods: &LegacyRpcMethods<RpcTypes>, hash: Hash) -> Result<Self, rpcs::Error> {
        let header = methods.chain_get_header(Some(hash)).await?;
        let header = header.ok_or_else(|| into_subxt_error(missing(hash)))?;
        Ok(Self { number: header.number as u32, hash })
    }
}

impl Tips {
    pub(super) async fn read(methods: &LegacyRpcMethods<RpcTypes>) -> Result<Self, rpcs::Error> {
        // The finalized block is read first, so that the best block is sure to descend from it.
        let finalized = methods.chain_get_finalized_head().await?;
        let best = async {
            let hash = methods.chain_get_block_hash(None).await?;
            Head::read(methods, hash.ok_or_else(|| into_subxt_error(missing("best")))?).await
        };
        let (finalized, best) = tokio::try_join!(Head::read(methods, finalized), best)?;
        Ok(Self { finalized, best })
    }
}

impl Chain {
    pub async fn finalized_head(&self) -> Result<Head> {
        match self.shared_tips().await? {
            Some(tips) => Ok(tips.finalized),
            None => {
                Head::read(self.methods(), self.finalized_hash().await?).await.map_err(rpc_error)
            }
        }
    }

    /// The finalized block, and a best block that descends from it.
    pub async fn tips(&self) -> Result<Tips> {
        match self.shared_tips().await? {
            Some(tips) => Ok(tips),
            None => self.0.node.tips().await,
        }
    }

    /// A stream of finalized blocks from the latest on, which skips some when several are finalized
    /// at once. A lost connection ends it with an error: call this again to reconnect.
    pub async fn finalized_heads(&self) -> Result<BoxStream<'static, Result<Head>>> {
        let headers = self.methods().chain_subscribe_finalized_heads().await.map_err(rpc_error)?;
        Ok(headers.map_ok(|header| Head::of(&header)).map_err(rpc_error).boxed())
    }

    /// The number of the latest finalized block, as soon as it is above `number` or after `patience`.
    pub async fn finalized_after(&self, number: u32, patience: Duration) -> Result<u32> {
        let mut new_blocks = NewBlocks::new(self);
        let passed = async {
            while !self.finalized_head().await.is_ok_and(|head| head.number > number) {
                new_blocks.wait(BETWEEN_LOOKS).await;
            }
        };
        let _ = timeout(patience, passed).await;
        Ok(self.finalized_head().await?.number)
    }

    /// The hash of a block of the best chain.
    pub async fn block_hash(&self, number: u32) -> Result<Hash> {
        self.0.node.block_hash(Some(number)).await
    }

    /// What `contract` emitted in a block. That takes three RPC calls, or two if it emitted nothing.
    pub async fn block_log(&self, contract: Address, number: u32) -> Result<BlockLog> {
        let fetch = self.fetch_log(contract, number);
        match self.shared_tips().await? {
            Some(tips) => self.0.node.logs.get((contract, number, tips.best.hash), fetch).await,
            None => fetch.await,
        }
    }

    async fn fetch_log(&self, contract: Address, number: u32) -> Result<BlockLog> {
        let hashes = self.0.node.block_hashes(number.saturating_sub(1), number).await?;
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

    /// The latest finalized block's hash. It takes one RPC call, where [`Chain::finalized_head`]
    /// takes two.
    pub async fn finalized_hash(&self) -> Result<Hash> {
        match self.shared_tips().await? {
            Some(tips) => Ok(tips.finalized.hash),
            None => self.methods().chain_get_finalized_head().await.map_err(rpc_error),
        }
    }

    /// The hash of the best block, which may yet be dropped.
    pub async fn best_hash(&self) -> Result<Hash> {
        match self.shared_tips().await? {
            Some(tips) => Ok(tips.best.hash),
            None => self.0.node.block_hash(None).await,
        }
    }

    pub(super) async fn event_bytes(&self, block: Hash) -> Result<Vec<u8>> {
        // Every block has events, if only its timestamp's, so none means that the state is gone.
        let bytes = self.methods().state_get_storage(&EVENTS_KEY, Some(block)).await;
        bytes.map_err(rpc_error)?.ok_or(Error::Pruned)
    }

    pub(super) async fn transaction_hashes(&self, block: Hash) -> Result<Arc<[Hash]>> {
        let fetch = async {
            let signed = self.methods().chain_get_block(Some(block)).await.map_err(rpc_error)?;
            let body = signed.ok_or_else(|| missing(block))?.block;
            Ok(body.extrinsics.iter().map(|bytes| Hash(blake2(&bytes.0))).collect())
        };
        self.0.node.transactions.get(block, fetch).await
    }
}

fn missing(block: impl ToString) -> Error {
    Error::NoSuchBlock(block.to_string())
}
