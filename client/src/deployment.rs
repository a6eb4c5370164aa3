//! The small file that tells players where a game is, and the checks that it is what it says.

use crate::{Api, Chain, Error, Game, Hash, Result, beacon::Relays, code_hash, messages};
use chimera_play::{json::AnyAddress, text};
use chimera_rules::{
    beacon::EVMNET,
    protocol::{Address, Beacon},
};
use serde::{Deserialize, Serialize};
use serde_with::serde_as;
use std::{io::Write, path::Path};
use utoipa::ToSchema;

/// A public node of Polkadot Hub's testnet.
pub const PASEO_NODE: &str = "wss://asset-hub-paseo-rpc.n.dwellir.com";

/// The public nodes of that testnet, in the order in which they are tried.
pub const PASEO_NODES: [&str; 2] = [PASEO_NODE, "wss://sys.turboflakes.io/asset-hub-paseo"];
/// Its first block. A node that is advertised for it has been seen to serve another chain.
pub const PASEO_GENESIS: Hash = Hash([
    0xd6, 0xee, 0xc2, 0x61, 0x35, 0x30, 0x5a, 0x8a, 0xd2, 0x57, 0xa2, 0x0d, 0x00, 0x33, 0x57, 0x28,
    0x4c, 0x8a, 0xa0, 0x3d, 0x0b, 0xdb, 0x2b, 0x35, 0x7a, 0xb0, 0xa2, 0x23, 0x71, 0xe1, 0x1e, 0xf2,
]);

const FORMAT: u32 = 1;
/// With less, a collator whose clock is a little slow could pick a round that is already public.
pub(crate) const LEAST_PUBLIC_DELAY: u32 = 60;

/// Where a game is. It holds no secret.
#[serde_as]
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize, ToSchema)]
#[schema(as = File)]
pub struct Deployment {
    /// The version of this file's format.
    pub format: u32,
    /// WebSocket URLs of the chain's nodes, tried in order.
    pub nodes: Vec<String>,
    /// The chain's first block.
    pub genesis_hash: Hash,
    /// The symbol of the chain's token, for programs that have no node to ask.
    #[serde(default)]
    #[schema(required)]
    pub symbol: String,
    /// The contract.
    #[serde_as(as = "AnyAddress")]
    pub contract: Address,
    /// The hash of the contract's code.
    pub code_hash: Hash,
    /// The block that made the contract.
    pub block: u32,
    /// URLs of the beacon's relays, tried in order.
    pub relays: Vec<String>,
    /// An indexer's URL, if one is public.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub api: Option<String>,
}

impl Deployment {
    /// Describes a game that this program deployed in `block`, from its own [`crate::CODE`].
    pub fn new(game: &Game, block: u32, relays: Vec<String>) -> Self {
        Self {
            format: FORMAT,
            nodes: game.chain().urls().to_vec(),
            genesis_hash: game.chain().genesis_hash(),
            symbol: game.chain().token().symbol.clone(),
            contract: game.address(),
            code_hash: code_hash(),
            block,
            relays,
            api: None,
        }
    }

    /// Reads the file's text, which may have a byte-order mark and CRLF line ends.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_bytes(text.as_bytes())
    }

    /// Reads the file's bytes, in UTF-8 or UTF-16.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let bad = |problem: String| {
            let advice = "Get the file that `chimera deploy` wrote";
            Error::BadDeployment(format!("That is not a deployment file: {problem}. {advice}."))
        };
        let text = &*text::decode(bytes).map_err(|_| bad("it is not text".into()))?;
        let json: serde_json::Value =
            serde_json::from_str(text).map_err(|error| bad(error.to_string()))?;
        if let Some(format) = json["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            let problem = format!("The deployment file has the newer format {format}");
            return Err(Error::BadDeployment(format!("{problem}. Update Chimera.")));
        }
        let deployment: Self =
            serde_json::from_str(text).map_err(|error| bad(error.to_string()))?;
        if deployment.nodes.is_empty() {
            return Err(bad("it names no node".into()));
        }
        Ok(deployment)
    }

    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(&std::fs::read(path).map_err(|error| file_error("read", path, error))?)
    }

    /// The file's text.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    /// Writes a file, which is whole or absent even after a crash.
    pub fn save(&self, path: &Path) -> Result<()> {
        let write = || {
            let draft = path.with_added_extension("draft");
            let mut file = std::fs::File::create(&draft)?;
            file.write_all(self.to_json().as_bytes())?;
            file.sync_all()?;
            std::fs::rename(draft, path)
        };
        write().map_err(|error| file_error("write", path, error))
    }

    /// The beacon's relays.
    pub fn relays(&self) -> Relays {
        Relays::new(self.relays.clone())
    }

    /// The indexer's API, if the file names one.
    pub fn api(&self) -> Option<Api> {
        self.api.as_deref().map(Api::new)
    }

    /// Connects, and checks the chain, the code, the protocol and, off the development chain and
    /// unless `allow_custom_beacon`, that the dice come from drand's evmnet.
    pub async fn connect(&self, allow_custom_beacon: bool) -> Result<Game> {
        let chain = Chain::connect_any(self.nodes.clone(), Some(self.genesis_hash)).await?;
        let game = Game::new(chain, self.contract);
        // Asked together to save time, and judged in order so that the first fault is the one named.
        let (found, version, _) =
            tokio::join!(game.chain().code_hash(self.contract), game.version(), game.settings());
        let found = found?.ok_or(Error::NoContract(self.contract))?;
        if found != self.code_hash {
            return Err(Error::WrongCode { expected: self.code_hash, found });
        }
        version?;
        if !allow_custom_beacon && !game.chain().is_development() {
            check_beacon(&game.read(messages::beacon()).await?, game.settings().await?.delay)?;
        }
        Ok(game)
    }
}

fn check_beacon(beacon: &Beacon, delay: u32) -> Result<()> {
    if *beacon != EVMNET {
        return Err(Error::UntrustedBeacon("its beacon is not drand's evmnet"));
    }
    if delay < LEAST_PUBLIC_DELAY {
        return Err(Error::UntrustedBeacon("its requests wait less than 60 s for their round"));
    }
    Ok(())
}

fn file_error(verb: &str, path: &Path, error: std::io::Error) -> Error {
    Error::BadDeployment(format!("Can't {verb} {}: {error}. Check the path.", path.display()))
}
