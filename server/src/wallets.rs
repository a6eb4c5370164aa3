//! A chain as wallets want it described.

use chimera_client::{Game, Hash, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;
use utoipa::ToSchema;

/// polkadot.js's `MetadataDef`, which teaches a wallet the extensions that it would leave out.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WalletChain {
    chain: String,
    genesis_hash: Hash,
    icon: &'static str,
    spec_version: u32,
    ss58_format: u16,
    token_decimals: u32,
    token_symbol: String,
    types: BTreeMap<String, String>,
    user_extensions: BTreeMap<String, WalletExtension>,
}

/// The fields that an extension adds, each with the name of its type.
#[derive(Serialize, ToSchema)]
struct WalletExtension {
    extrinsic: BTreeMap<String, String>,
    payload: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    spec_version: u32,
}

impl WalletChain {
    pub async fn read(game: &Game) -> Result<Self> {
        let chain = game.chain();
        let (name, Version { spec_version }, unknown) = tokio::try_join!(
            chain.rpc("system_chain", json!([])),
            chain.rpc("state_getRuntimeVersion", json!([])),
            game.wallets().extensions(),
        )?;
        // A field that the payload does not have is signed as zero, which is `false` and `None`.
        let one_zero_byte = |name: String| {
            let extrinsic = [(name.clone(), "u8".into())].into();
            (name, WalletExtension { extrinsic, payload: BTreeMap::new() })
        };
        Ok(Self {
            chain: name,
            genesis_hash: chain.genesis_hash(),
            icon: "substrate",
            spec_version,
            ss58_format: chain.ss58_prefix(),
            token_decimals: chain.token().decimals,
            token_symbol: chain.token().symbol.clone(),
            types: BTreeMap::new(),
            user_extensions: unknown.into_iter().map(one_zero_byte).collect(),
        })
    }
}
