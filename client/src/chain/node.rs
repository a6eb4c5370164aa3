//! A connection, with caches of its answers.

use super::{Tips, connection::Connection, rpc_error};
use crate::{
    AccountId, BlockLog, Error, Hash, Result,
    memo::Memo,
    runtime::{Runtime, Version},
};
use chimera_rules::protocol::Address;
use codec::{Decode, Encode};
use std::{collections::HashMap, sync::Arc, time::Duration};
use subxt::{
    config::substrate::SubstrateHeader,
    rpcs::{LegacyRpcMethods, RpcClient, RpcConfig, client::rpc_params},
    utils::H256,
};
use tokio::{
    sync::{Mutex, OnceCell},
    time::Instant,
};

/// Twice the blocks in which a transaction can be included.
const BLOCKS_REMEMBERED: usize = 512;
const VALUES_REMEMBERED: usize = 4096;
const LOGS_REMEMBERED: usize = 128;
/// How long the best block's runtime is cached: one block of the Hub.
const BEST_RUNTIME_LASTS: Duration = Duration::from_secs(2);

pub enum RpcTypes {}

impl RpcConfig for RpcTypes {
    type Header = SubstrateHeader<H256>;
    type Hash = Hash;
    type AccountId = AccountId;
}

pub struct Node {
    pub connection: Arc<Connection>,
    /// Typed RPC methods. They go through `connection`, so they are retried.
    pub methods: LegacyRpcMethods<RpcTypes>,
    /// Untyped calls through `connection`, for RPC methods that `methods` lacks.
    pub client: RpcClient,
    /// The hashes of each block's transactions.
    pub transactions: Memo<Hash, Arc<[Hash]>>,
    /// Small values of a block's state, by their storage key or their runtime call.
    pub values: Memo<(Hash, Vec<u8>), Option<Vec<u8>>>,
    /// Keyed by contract, block number and best block, since a number means another block on
    /// another fork.
    pub logs: Memo<(Address, u32, Hash), BlockLog>,
    runtimes: Memo<Hash, Arc<Runtime>>,
    runtimes_by_version: Mutex<HashMap<u32, Arc<OnceCell<Arc<Runtime>>>>>,
    best_runtime: Mutex<Option<(Instant, Arc<Runtime>)>>,
}

impl Node {
    pub fn new(connection: Connection) -> Self {
        let connection = Arc::new(connection);
        let client = RpcClient::new(connection.clone());
        Self {
            connection,
            methods: LegacyRpcMethods::new(client.clone()),
            client,
            transactions: Memo::with_capacity(BLOCKS_REMEMBERED),
            values: Memo::with_capacity(VALUES_REMEMBERED),
            logs: Memo::with_capacity(LOGS_REMEMBERED),
            runtimes: Memo::with_capacity(BLOCKS_REMEMBERED),
            runtimes_by_version: Mutex::default(),
            best_runtime: Mutex::default(),
        }
    }

    pub async fn state_call(&self, name: &str, input: &[u8], at: Option<Hash>) -> Result<Vec<u8>> {
        self.methods.state_call(name, Some(input), at).await.map_err(rpc_error)
    }

    /// The hash of a block of the best chain, or of its best block.
    pub async fn block_hash(&self, number: Option<u32>) -> Result<Hash> {
        let hash = self.methods.chain_get_block_hash(number.map(Into::into)).await;
        let name = || number.map_or("best".into(), |number| number.to_string());
        hash.map_err(rpc_error)?.ok_or_else(|| Error::NoSuchBlock(name()))
    }

    /// The hashes of the best chain's blocks from `first` to `last`, in one RPC call.
    pub async fn block_hashes(&self, first: u32, last: u32) -> Result<Vec<Hash>> {
        let numbers: Vec<u32> = (first..=last).collect();
        let hashes = self.client.request("chain_getBlockHash", rpc_params![numbers]).await;
        let hashes: Vec<Option<Hash>> = hashes.map_err(rpc_error)?;
        hashes
            .into_iter()
            .collect::<Option<_>>()
            .ok_or_else(|| Error::NoSuchBlock(last.to_string()))
    }

    pub async fn tips(&self) -> Result<Tips> {
        Tips::read(&self.methods).await.map_err(rpc_error)
    }

    /// The runtime in the state of a block, or of the best one.
    pub async fn runtime(&self, at: Option<Hash>) -> Result<Arc<Runtime>> {
        if let Some(block) = at {
            return self.runtime_at(block).await;
        }
        if let Some((read_at, runtime)) = &*self.best_runtime.lock().await
            && read_at.elapsed() < BEST_RUNTIME_LASTS
        {
            return Ok(runtime.clone());
        }
        let best = self.block_hash(None).await?;
        let runtime = self.runtime_at(best).await?;
        *self.best_runtime.lock().await = Some((Instant::now(), runtime.clone()));
        Ok(runtime)
    }

    async fn runtime_at(&self, block: Hash) -> Result<Arc<Runtime>> {
        self.runtimes.get(block, Box::pin(self.fetch_runtime(block))).await
    }

    async fn fetch_runtime(&self, block: Hash) -> Result<Arc<Runtime>> {
        let version = self.methods.state_get_runtime_version(Some(block)).await;
        let version = Version::from(version.map_err(rpc_error)?);
        let cell =
            self.runtimes_by_version.lock().await.entry(version.spec_version).or_default().clone();
        let read = async || {
            // Version 15 is the first to describe runtime APIs, which dry runs need.
            let output = self
                .state_call("Metadata_metadata_at_version", &15u32.encode(), Some(block))
                .await?;
            let metadata =
                Option::<Vec<u8>>::decode(&mut &*output).ok().flatten().unwrap_or_default();
            Runtime::new(version, &metadata).map(Arc::new)
        };
        cell.get_or_try_init(read).await.cloned()
    }
}
