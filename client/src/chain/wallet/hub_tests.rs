//! Checks what a guest builds by itself against the real metadata of the Hubs that it may play on.

use super::*;
use crate::{
    PASEO_GENESIS, messages,
    runtime::{Call, Limits, Version},
};
use chimera_play::guest::Order;
use chimera_rules::protocol::TOKEN;
use serde_json::{from_value, json};
use std::path::PathBuf;

const WESTEND_GENESIS: &str = "0x67f9723393ef76214df0118c34bbbd3dbebc8ed46a10973a8c969d48fe7598c9";
const CONTRACT: Address = Address([7; 20]);
const GUEST: AccountId = AccountId([3; 32]);

#[test]
#[ignore = "needs the Hubs' metadata: name its folder in CHIMERA_HUB_METADATA"]
fn a_guest_signs_the_bytes_that_each_hub_expects() {
    let folder = std::env::var_os("CHIMERA_HUB_METADATA").map(PathBuf::from);
    let folder = folder.expect("CHIMERA_HUB_METADATA is not set, so nothing can be checked");
    for (file, genesis) in [
        ("paseo_asset_hub_2004002.scale", PASEO_GENESIS),
        ("paseo_asset_hub.scale", PASEO_GENESIS),
        ("westend_asset_hub.scale", WESTEND_GENESIS.parse().unwrap()),
    ] {
        let version = Version { spec_name: file.into(), spec_version: 9, transaction_version: 3 };
        let runtime = Runtime::new(version, &std::fs::read(folder.join(file)).unwrap()).unwrap();
        let signing = Signing { nonce: 70, tip: 63, born: 1234, born_hash: Hash([1; 32]), genesis };
        let token = TOKEN / runtime.constant("Revive", "NativeToEthRatio").unwrap();
        let call = |value, data| {
            let limits = Limits { deposit: token, ..Limits::default() };
            runtime.encode_call(&Call::message(CONTRACT, value, data), limits).unwrap()
        };
        let ids: Vec<_> = (1..=40).collect();
        for (action, method) in [
            (json!({ "type": "map_account" }), runtime.encode_mapping(GUEST).unwrap()),
            (
                json!({ "type": "sponsor", "amount": TOKEN.to_string() }),
                call(token, messages::sponsor(TOKEN).data),
            ),
            // This one is long enough to be hashed.
            (
                json!({ "type": "claim_many", "ids": ids }),
                call(0, messages::older::claim(&ids).data),
            ),
        ] {
            let expected = runtime.unsigned(&method, &signing).unwrap().bytes_to_sign();
            assert_eq!(expected.len() == 32, action["type"] == "claim_many");
            let payload = json!(SignerPayload::new(&runtime, GUEST, &signing, method));
            let custom_extensions = runtime.one_byte_extensions().len() as u8;
            let built = order(genesis, action).bytes_to_sign(
                GUEST.0,
                &from_value(payload).unwrap(),
                custom_extensions,
            );
            assert_eq!(built, Ok(expected), "{file}");
        }
    }
}

fn order(genesis: Hash, action: serde_json::Value) -> Order {
    let game = json!({ "genesis_hash": genesis, "contract": CONTRACT, "version": 2 });
    let prices = json!({
        "mint_base": "0", "mint_per_card": { "natomon": "0", "elemental": "0", "gabimon": "0" },
        "craft": "0", "challenge": "0", "open_duel": "0", "bond": "0",
    });
    from_value(json!({ "game": game, "action": action, "prices": prices })).unwrap()
}
