//! A deployment on disk: a file that anyone may read, and beside it one for private URLs.

use super::{Deployment, Urls};
use crate::{
    Error, Hash, Result, Successor,
    folder::files::{self, Save, write_atomically},
};
use chimera_play::{json::AnyAddress, text};
use chimera_rules::protocol::Address;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_with::serde_as;
use std::{
    fs,
    io::{self, ErrorKind},
    os::unix::fs::{MetadataExt, fchown},
    path::{Path, PathBuf},
};
use utoipa::ToSchema;

pub(super) const FORMAT: u32 = 1;

/// Where a game is. It holds no secret.
#[serde_as]
#[derive(Deserialize, Serialize, ToSchema)]
#[schema(as = File)]
pub struct DeploymentFile {
    /// The version of this file's format.
    format: u32,
    /// WebSocket URLs of the chain's public nodes, tried in order. There may be none.
    nodes: Vec<String>,
    /// The chain's first block.
    genesis_hash: Hash,
    /// The symbol of the chain's token, for programs that have no node to ask.
    #[serde(default)]
    #[schema(required)]
    symbol: String,
    /// The contract.
    #[serde_as(as = "AnyAddress")]
    contract: Address,
    /// The hash of the contract's code.
    code_hash: Hash,
    /// The block that made the contract.
    block: u32,
    /// URLs of the beacon's public relays, tried in order.
    relays: Vec<String>,
    /// An indexer's URL, if one is public.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    api: Option<String>,
    /// Says that `nodes` and `relays` may be passed on. In a file without it, they may hold keys.
    #[serde(default)]
    #[schema(required)]
    public: bool,
    /// The game to which the cards have moved. Clients then don't mint, craft or buy in this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    moved_to: Option<Successor>,
}

impl From<Deployment> for DeploymentFile {
    fn from(deployment: Deployment) -> Self {
        let Urls { nodes, relays } = deployment.public_urls();
        Self {
            format: deployment.format,
            nodes,
            genesis_hash: deployment.genesis_hash,
            symbol: deployment.symbol,
            contract: deployment.contract,
            code_hash: deployment.code_hash,
            block: deployment.block,
            relays,
            api: deployment.api,
            public: true,
            moved_to: deployment.moved_to,
        }
    }
}

impl From<DeploymentFile> for Deployment {
    fn from(file: DeploymentFile) -> Self {
        let mut deployment = Self {
            format: file.format,
            nodes: file.nodes,
            genesis_hash: file.genesis_hash,
            symbol: file.symbol,
            contract: file.contract,
            code_hash: file.code_hash,
            block: file.block,
            relays: file.relays,
            api: file.api,
            public: None,
            moved_to: file.moved_to,
        };
        if file.public && deployment.public_urls() != deployment.urls() {
            deployment.public = Some(deployment.urls());
        }
        deployment
    }
}

impl Deployment {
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
        let json: Value = serde_json::from_str(text).map_err(|error| bad(error.to_string()))?;
        if let Some(format) = json["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            let problem = format!("The deployment file has the newer format {format}");
            return Err(Error::BadDeployment(format!("{problem}. Update Chimera.")));
        }
        serde_json::from_str(text).map_err(|error| bad(error.to_string()))
    }

    /// Reads a file, and any private URLs that [`Deployment::save`] put beside it.
    pub fn load(path: &Path) -> Result<Self> {
        let deployment = Self::load_alone(path)?;
        let path = &private_path(path);
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(deployment),
            bytes => bytes.map_err(|error| file_error("read", path, error))?,
        };
        // The parser's own complaint could quote a key.
        let private = text::decode(&bytes).ok().and_then(|text| serde_json::from_str(&text).ok());
        let private = private.ok_or_else(|| {
            let advice = "Delete it, and join again with your own nodes";
            Error::BadDeployment(format!("{} is damaged. {advice}.", path.display()))
        })?;
        Ok(deployment.with_private(private))
    }

    fn load_alone(path: &Path) -> Result<Self> {
        Self::from_bytes(&fs::read(path).map_err(|error| file_error("read", path, error))?)
    }

    /// The file's text, which names no private URL.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", json!(self))
    }

    /// Writes a file such as `deployment.json`. Any private URLs go in `deployment.private.json`,
    /// which only its owner can read. Each file is whole or absent, even after a crash.
    pub fn save(&self, path: &Path) -> Result<()> {
        // The private file is written first, so that a crash can't lose a URL that is moving there.
        let (private, beside) = (self.private_urls(), &private_path(path));
        let kept_apart = match private.is_empty() {
            true if beside.exists() => fs::remove_file(beside),
            true => Ok(()),
            false => write_atomically(beside, &private, Save::Private).map(drop),
        };
        kept_apart.map_err(|error| file_error("write", beside, error))?;
        write_atomically(path, self, Save::Public)
            .map(drop)
            .map_err(|error| file_error("write", path, error))
    }

    /// Sets `moved_to` in a deployment's file. The rest of the file, its owner and any private file
    /// stay as they are, since they may be a running service's.
    pub fn mark_file(path: &Path, moved_to: Option<&Successor>) -> Result<()> {
        let mut json: Map<String, Value> = serde_json::from_str(&files::read_text(path)?)
            .map_err(|error| file_error("read", path, error.into()))?;
        json.extend(moved_to.map(|successor| ("moved_to".into(), json!(successor))));
        let write = || {
            let how = if files::is_shared(path) { Save::Public } else { Save::Private };
            let before = fs::metadata(path)?;
            let file = write_atomically(&path.canonicalize()?, &json, how)?;
            // Only root may give a file away, and only root could lock its owner out.
            let _ = fchown(file, Some(before.uid()), Some(before.gid()));
            Ok(())
        };
        write().map_err(|error| file_error("write", path, error))
    }

    /// Moves any URL that may be private out of a file that an earlier release wrote.
    pub fn migrate(path: &Path) -> Result<()> {
        let deployment = Self::load_alone(path)?;
        if deployment.private_urls().is_empty() { Ok(()) } else { deployment.save(path) }
    }
}

fn private_path(path: &Path) -> PathBuf {
    path.with_extension("private.json")
}

fn file_error(verb: &str, path: &Path, error: io::Error) -> Error {
    Error::BadDeployment(format!("Can't {verb} {}: {error}. Check the path.", path.display()))
}
