//! Where a game is, and the checks that the chain there has that game.

mod ancestors;
mod dev_beacon;
mod file;
mod probe;
mod trust;
mod urls;

pub use ancestors::Ancestor;
pub use dev_beacon::serve_dev_beacon;
pub use file::DeploymentFile;
pub(crate) use trust::LEAST_PUBLIC_DELAY;
pub use urls::{PASEO_GENESIS, PASEO_NODES, Urls};

use crate::{Api, Chain, Error, Game, Hash, Result, Successor, beacon::Relays, code_hash};
use chimera_rules::protocol::Address;
use serde::{Deserialize, Serialize};

/// Where a game is. A deployment is serialized as a [`DeploymentFile`], which leaves out private URLs.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(from = "DeploymentFile", into = "DeploymentFile")]
pub struct Deployment {
    /// The version of the file's format.
    pub format: u32,
    /// WebSocket URLs of the nodes that this program tries, in order. The URLs may be private.
    pub nodes: Vec<String>,
    /// The chain's first block.
    pub genesis_hash: Hash,
    /// The symbol of the chain's token, for programs that have no node to ask.
    pub symbol: String,
    pub contract: Address,
    pub code_hash: Hash,
    /// The block that made the contract.
    pub block: u32,
    /// URLs of the beacon's relays that this program tries, in order. The URLs may be private.
    pub relays: Vec<String>,
    /// An indexer's URL, if one is public.
    pub api: Option<String>,
    /// The URLs that players are told of. `None` means those of `nodes` and `relays` that can hold no key.
    pub public: Option<Urls>,
    /// Set once the game's cards have moved on.
    pub moved_to: Option<Successor>,
}

impl Deployment {
    /// Describes a game that this program deployed in `block`, from its own [`crate::CODE`].
    pub fn new(game: &Game, block: u32, relays: Vec<String>) -> Self {
        Self {
            format: file::FORMAT,
            nodes: game.chain().urls().to_vec(),
            genesis_hash: game.chain().genesis_hash(),
            symbol: game.chain().token().symbol.clone(),
            contract: game.address(),
            code_hash: code_hash(),
            block,
            relays,
            api: None,
            public: None,
            moved_to: None,
        }
    }

    /// The nodes and relays that this program uses.
    pub fn urls(&self) -> Urls {
        Urls { nodes: self.nodes.clone(), relays: self.relays.clone() }
    }

    /// The nodes and relays that anyone may be told of.
    pub fn public_urls(&self) -> Urls {
        self.public.clone().unwrap_or_else(|| self.urls().safe_to_publish(self.genesis_hash))
    }

    /// Uses these URLs, and tells nobody of them. An empty list changes nothing.
    pub fn with_private(self, private: Urls) -> Self {
        let (public, Urls { nodes, relays }) = (self.public_urls(), private.or(self.urls()));
        Self { nodes, relays, public: Some(public), ..self }
    }

    /// Tells players of these URLs, and uses them too where there are no private ones. An empty
    /// list changes nothing.
    pub fn with_public(self, public: Urls) -> Self {
        let (private, public) = (self.private_urls(), public.or(self.public_urls()));
        let Urls { nodes, relays } = private.or(public.clone());
        Self { nodes, relays, public: Some(public), ..self }
    }

    /// The nodes and relays that this program uses in place of the public ones.
    pub fn private_urls(&self) -> Urls {
        self.urls().differing_from(&self.public_urls())
    }

    pub fn relays(&self) -> Relays {
        Relays::new(self.relays.clone())
    }

    /// The indexer's API, if the file names one.
    pub fn api(&self) -> Option<Api> {
        self.api.as_deref().map(Api::new)
    }

    /// Connects, and checks the chain, the code, the protocol and, off the development chain and
    /// unless `allow_custom_beacon`, that its dice and its ancestors' come from drand's evmnet.
    pub async fn connect(&self, allow_custom_beacon: bool) -> Result<Game> {
        if self.nodes.is_empty() {
            let advice = "Give `chimera join` a node of its chain, with --node";
            return Err(Error::BadDeployment(format!("This game names no public node. {advice}.")));
        }
        let chain = Chain::connect_any(self.nodes.clone(), Some(self.genesis_hash)).await?;
        let game = Game::new(chain, self.contract).marked(self.moved_to.clone());
        // The reads run together to save time, and are checked in order so that the first fault is named.
        let (found, version, _) =
            tokio::join!(game.chain().code_hash(self.contract), game.version(), game.settings());
        let found = found?.ok_or(Error::NoContract(self.contract))?;
        if found != self.code_hash {
            return Err(Error::WrongCode { expected: self.code_hash, found });
        }
        version?;
        if !allow_custom_beacon && !game.chain().is_development() {
            trust::check_dice(&game).await?;
        }
        Ok(game)
    }
}
