//! A chain that runs pallet-revive, reached through the legacy RPC methods, which serve any block.

mod blocks;
mod connection;
mod dry_run;
mod following;
mod mapping;
mod node;
mod pace;
mod pulse;
mod receipt;
mod sending;
mod state;
mod stretch;
mod transfers;
mod wallet;

pub use blocks::{Head, Tips};
pub use dry_run::{Cost, DryRun, Prepared};
pub use following::Progress;
pub use pace::Pace;
pub use receipt::{Inclusion, Receipt};
pub use sending::Transaction;
pub use stretch::Stretch;
pub use wallet::SignerPayload;

pub(crate) use crate::runtime::Call;
pub(crate) use following::Until;
pub(crate) use pulse::Pulse;

use crate::{Error, Hash, Result, Token, runtime::Runtime};
use codec::Decode;
use connection::{Connection, rpc_error};
use node::{Node, Types};
use serde::de::DeserializeOwned;
use serde_json::{Value, json, value::to_raw_value};
use std::{fmt, sync::Arc};
use subxt::rpcs::LegacyRpcMethods;
use tokio::sync::Mutex;

const DEVELOPMENT_SPEC: &str = "chimera-devnet";

/// A connection to a chain. Clones share it, and it reconnects on the next use after a loss.
#[derive(Clone)]
pub struct Chain(Arc<Shared>);

struct Shared {
    node: Node,
    development: bool,
    token: Token,
    ss58_prefix: u16,
    /// Held from choosing a nonce until the node has the transaction.
    sending: Mutex<()>,
    /// Finding an expired transaction can take hundreds of blocks, and strangers may ask for that.
    long_searches: Mutex<()>,
}

impl Chain {
    /// Connects to a node's `ws://` or `wss://` URL.
    pub async fn connect(url: &str) -> Result<Self> {
        Self::connect_any(vec![url.into()], None).await
    }

    /// Connects to the first node that answers and has this genesis, and falls over to the others.
    pub async fn connect_any(urls: Vec<String>, genesis_hash: Option<Hash>) -> Result<Self> {
        let node = Node::new(Connection::open(urls, genesis_hash).await?);
        let properties = async { node.methods.system_properties().await.map_err(rpc_error) };
        let (runtime, properties) = tokio::try_join!(node.runtime(None), properties)?;
        let symbol = properties.get("tokenSymbol").unwrap_or_default();
        // It is the node's own word, and is printed beside every amount.
        let is_a_word = |it: &&str| it.len() <= 16 && it.chars().all(char::is_alphanumeric);
        let symbol = symbol.as_str().or(symbol[0].as_str()).filter(is_a_word);
        let symbol = symbol.unwrap_or("tokens").into();
        let ratio = runtime.constant("Revive", "NativeToEthRatio")?.max(1);
        Ok(Self(Arc::new(Shared {
            node,
            development: runtime.version.spec_name == DEVELOPMENT_SPEC,
            token: Token { symbol, decimals: 18u32.saturating_sub(ratio.ilog10()), ratio },
            ss58_prefix: runtime.constant("System", "SS58Prefix")? as u16,
            sending: Mutex::default(),
            long_searches: Mutex::default(),
        })))
    }

    /// The nodes that it may use.
    pub fn urls(&self) -> &[String] {
        &self.0.node.connection.urls
    }

    /// The hash of the first block.
    pub fn genesis_hash(&self) -> Hash {
        self.0.node.connection.genesis_hash
    }

    /// Whether this is Chimera's development chain.
    pub fn is_development(&self) -> bool {
        self.0.development
    }

    /// The chain's symbol, decimals and smallest unit.
    pub fn token(&self) -> &Token {
        &self.0.token
    }

    /// The prefix of this chain's SS58 addresses.
    pub fn ss58_prefix(&self) -> u16 {
        self.0.ss58_prefix
    }

    /// Calls any RPC method, with a JSON array of `params`. A lost call is not repeated.
    pub async fn rpc<T: DeserializeOwned>(&self, method: &str, params: Value) -> Result<T> {
        let unreadable =
            |error| Error::unreadable(format!("the node's answer to `{method}` ({error})"));
        let params = if params.is_array() { params } else { json!([params]) };
        let params = to_raw_value(&params).map_err(unreadable)?;
        let answer = Box::pin(self.0.node.connection.request_once(method, Some(params))).await?;
        serde_json::from_str(answer.get()).map_err(unreadable)
    }

    fn methods(&self) -> &LegacyRpcMethods<Types> {
        &self.0.node.methods
    }

    /// The runtime in the state of a block, or of the best one.
    pub(crate) async fn runtime(&self, at: Option<Hash>) -> Result<Arc<Runtime>> {
        self.0.node.runtime(at).await
    }

    pub(crate) async fn runtime_api<T: Decode>(&self, name: &str, input: &[u8]) -> Result<T> {
        self.runtime_api_at(name, input, None).await
    }

    async fn runtime_api_at<T: Decode>(
        &self,
        name: &str,
        input: &[u8],
        at: Option<Hash>,
    ) -> Result<T> {
        let output = self.0.node.state_call(name, input, at).await?;
        T::decode(&mut &*output).map_err(|_| Error::unreadable(format!("the answer to {name}")))
    }
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Chain").field(&self.genesis_hash()).finish()
    }
}
