//! A chain that runs pallet-revive, reached through the legacy RPC methods, which serve any block.

mod block_range;
mod blocks;
mod choosing;
mod connection;
mod dry_run;
mod following;
mod happenings;
mod mapping;
mod node;
mod pace;
mod receipt;
mod sending;
mod socket;
mod state;
mod tip_watch;
mod transfers;
mod urgent;
mod wallet;

pub use block_range::BlockRange;
pub use blocks::{Head, Tips};
pub use dry_run::{Cost, DryRun, Prepared};
pub use following::Progress;
pub use happenings::Happenings;
pub use pace::Pace;
pub use receipt::{Inclusion, Receipt};
pub use sending::Transaction;
pub use tip_watch::NewBlocks;
pub use wallet::{SignerPayload, Wallets};

pub(crate) use crate::runtime::Call;
pub(crate) use following::Until;
pub(crate) use urgent::Urgent;

use crate::{Error, Hash, Result, Token, runtime::Runtime};
use codec::Decode;
use connection::{Connection, rpc_error};
use node::{Node, RpcTypes};
use prometheus_client::metrics::counter::Counter;
use serde::de::DeserializeOwned;
use serde_json::{Value, json, value::to_raw_value};
use std::{
    fmt,
    sync::{Arc, OnceLock},
};
use subxt::rpcs::LegacyRpcMethods;
use tip_watch::TipWatch;
use tokio::sync::Mutex;

const DEVELOPMENT_SPEC: &str = "chimera-devnet";

/// A connection to a chain, shared by its clones. It reconnects when next used after a loss, and
/// switches to another node if its node falls behind or keeps failing.
#[derive(Clone)]
pub struct Chain(Arc<Shared>, Reads);

#[derive(Clone, Copy, PartialEq)]
enum Reads {
    AskTheNode,
    OnceABlock,
}

struct Shared {
    node: Arc<Node>,
    tip_watch: OnceLock<TipWatch>,
    /// The runtime at the time of connecting.
    first_runtime: Arc<Runtime>,
    development: bool,
    token: Token,
    ss58_prefix: u16,
    /// Held from choosing a nonce until the node has the transaction.
    sending: Mutex<()>,
    urgent_nonces: urgent::UrgentNonces,
    /// Lets one search for an expired transaction run at a time. Each can read hundreds of blocks,
    /// and any visitor to the site can start one.
    long_searches: Mutex<()>,
}

impl Chain {
    pub async fn connect(url: &str) -> Result<Self> {
        Self::connect_any(vec![url.into()], None).await
    }

    /// Connects to the first node that answers, has this genesis and is behind none of the others.
    pub async fn connect_any(urls: Vec<String>, genesis_hash: Option<Hash>) -> Result<Self> {
        Self::connect_counting(urls, genesis_hash, Counter::default()).await
    }

    /// Connects like [`Chain::connect_any`], and counts in `failures` each failed call, even a
    /// retried one.
    pub async fn connect_counting(
        urls: Vec<String>,
        genesis_hash: Option<Hash>,
        failures: Counter,
    ) -> Result<Self> {
        let node = Arc::new(Node::new(Connection::open(urls, genesis_hash, failures).await?));
        let properties = async { node.methods.system_properties().await.map_err(rpc_error) };
        let (runtime, properties) = tokio::try_join!(node.runtime(None), properties)?;
        let symbol = properties.get("tokenSymbol").unwrap_or_default();
        // The symbol comes from an untrusted node, and is printed beside every amount.
        let is_a_word = |it: &&str| it.len() <= 16 && it.chars().all(char::is_alphanumeric);
        let symbol = symbol.as_str().or(symbol[0].as_str()).filter(is_a_word);
        let symbol = symbol.unwrap_or("tokens").into();
        let ratio = runtime.constant("Revive", "NativeToEthRatio")?.max(1);
        let shared = Shared {
            node,
            tip_watch: OnceLock::new(),
            development: runtime.version.spec_name == DEVELOPMENT_SPEC,
            token: Token { symbol, decimals: 18u32.saturating_sub(ratio.ilog10()), ratio },
            ss58_prefix: runtime.constant("System", "SS58Prefix")? as u16,
            sending: Mutex::default(),
            urgent_nonces: Default::default(),
            long_searches: Mutex::default(),
            first_runtime: runtime,
        };
        let chain = Self(Arc::new(shared), Reads::AskTheNode);
        if chain.0.node.connection.has_spare() {
            chain.tip_watch();
        }
        Ok(chain)
    }

    /// A caching handle on this connection, for servers and other programs that repeat their reads.
    /// It reads each value once a block. Its tips come from a subscription, so they lag the node's
    /// by a moment.
    pub fn sharing_reads(&self) -> Self {
        Self(self.0.clone(), Reads::OnceABlock)
    }

    pub async fn url(&self) -> String {
        self.0.node.connection.url().await
    }

    pub fn urls(&self) -> &[String] {
        &self.0.node.connection.urls
    }

    pub fn genesis_hash(&self) -> Hash {
        self.0.node.connection.genesis_hash
    }

    pub fn is_development(&self) -> bool {
        self.0.development
    }

    pub fn token(&self) -> &Token {
        &self.0.token
    }

    pub fn ss58_prefix(&self) -> u16 {
        self.0.ss58_prefix
    }

    /// Calls any RPC method, with a JSON array of `params`. A lost call is not repeated.
    pub async fn rpc<T: DeserializeOwned>(&self, method: &str, params: Value) -> Result<T> {
        let unreadable =
            |error| Error::unreadable(format!("the node's answer to `{method}` ({error})"));
        let params = if params.is_array() { params } else { json!([params]) };
        let params = to_raw_value(&params).map_err(unreadable)?;
        let answer = Box::pin(self.0.node.connection.write(method, Some(params))).await?;
        serde_json::from_str(answer.get()).map_err(unreadable)
    }

    fn methods(&self) -> &LegacyRpcMethods<RpcTypes> {
        &self.0.node.methods
    }

    /// Started on first use, so that a short-lived program with one node needs no subscription.
    fn tip_watch(&self) -> &TipWatch {
        self.0.tip_watch.get_or_init(|| TipWatch::start(self.0.node.clone()))
    }

    /// How far the node is known to have come. It never waits, even while the node is down.
    pub fn known_tips(&self) -> Option<Tips> {
        self.tip_watch().known()
    }

    /// The watched tips, or `None` unless this handle shares its reads.
    pub(crate) async fn shared_tips(&self) -> Result<Option<Tips>> {
        match self.1 {
            Reads::OnceABlock => self.tip_watch().tips().await.map(Some),
            Reads::AskTheNode => Ok(None),
        }
    }

    /// The block to read at. A handle that shares its reads turns `None` into the best block's
    /// hash, since its cache is keyed by block.
    async fn block_to_read(&self, at: Option<Hash>) -> Result<Option<Hash>> {
        match at {
            None => Ok(self.shared_tips().await?.map(|tips| tips.best.hash)),
            block => Ok(block),
        }
    }

    /// Runs `fetch`, or reuses its answer for this `name` and block if this handle shares its reads.
    async fn cached_value(
        &self,
        name: Vec<u8>,
        at: Option<Hash>,
        fetch: impl Future<Output = Result<Option<Vec<u8>>>>,
    ) -> Result<Option<Vec<u8>>> {
        match at.filter(|_| self.1 == Reads::OnceABlock) {
            Some(block) => self.0.node.values.get((block, name), fetch).await,
            None => fetch.await,
        }
    }

    /// The runtime in the state of a block, or of the best one.
    pub(crate) async fn runtime(&self, at: Option<Hash>) -> Result<Arc<Runtime>> {
        self.0.node.runtime(self.block_to_read(at).await?).await
    }

    pub(crate) async fn runtime_api<T: Decode>(&self, name: &str, input: &[u8]) -> Result<T> {
        let output = self.0.node.state_call(name, input, None).await?;
        T::decode(&mut &*output).map_err(|_| Error::unreadable(format!("the answer to {name}")))
    }
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Chain").field(&self.genesis_hash()).finish()
    }
}
