//! The first block. Changing it changes the genesis hash, which locks users out of their chains.

use crate::runtime::{BalancesConfig, RuntimeGenesisConfig, TOKEN};
use sc_service::{ChainSpec, ChainType, GenericChainSpec};
use sp_core::storage::well_known_keys::CODE;
use sp_keyring::Sr25519Keyring::{Alice, Bob, Charlie, Dave, Eve, Ferdie};
use sp_runtime::BuildStorage;

pub fn chain_spec(variant: u32) -> Result<Box<dyn ChainSpec>, String> {
    let balances = [Alice, Bob, Charlie, Dave, Eve, Ferdie]
        .map(|key| (key.to_account_id(), 1_000_000 * TOKEN))
        .to_vec();
    let mut storage = RuntimeGenesisConfig {
        balances: BalancesConfig { balances, ..Default::default() },
        ..Default::default()
    }
    .build_storage()?;
    // The client wants code to exist, though the executor never reads it.
    storage.top.insert(CODE.into(), format!("native runtime {variant}").into());

    let properties = [("tokenDecimals", 10.into()), ("tokenSymbol", "DEV".into())]
        .map(|(name, value): (&str, serde_json::Value)| (name.to_owned(), value));
    let mut spec = GenericChainSpec::<sc_service::NoExtension>::builder(&[], None)
        .with_name("Chimera Development")
        .with_id("chimera-dev")
        .with_chain_type(ChainType::Development)
        .with_properties(properties.into_iter().collect())
        .build();
    spec.set_storage(storage);
    Ok(Box::new(spec))
}
