//! What pages need to know of guests before their keys' module is loaded.

use chimera_play::guest::TestChain;
use chimera_rules::parse_hex;
use wasm_bindgen::prelude::wasm_bindgen;

/// Whether guests may play on the chain with this genesis hash.
#[wasm_bindgen(js_name = isTestChain)]
pub fn is_test_chain(genesis_hash: &str) -> bool {
    parse_hex(genesis_hash).is_ok_and(|hash| TestChain::find(hash).is_some())
}
