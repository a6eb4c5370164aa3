//! Checks against the real metadata of Paseo's and Westend's Asset Hubs, which is not kept here.

use super::*;
use crate::{AccountId, Hash, Signer, log::TOPICS, messages};
use chimera_play::outbox::LIFETIME;
use chimera_rules::{
    Set,
    protocol::{self, Address, Event},
};
use std::path::PathBuf;
use subxt::{
    config::DefaultExtrinsicParamsBuilder,
    ext::{scale_encode::EncodeAsType, scale_value::value},
    utils::{AccountId32, MultiSignature},
};
use subxt_signer::sr25519;

const CONTRACT: Address = Address([7; 20]);

#[test]
#[ignore = "needs the Hubs' metadata: name its folder in CHIMERA_HUB_METADATA"]
fn the_hubs_runtimes_are_understood() {
    let folder = std::env::var_os("CHIMERA_HUB_METADATA").map(PathBuf::from);
    let folder = folder.expect("CHIMERA_HUB_METADATA is not set, so nothing can be checked");
    for (file, revive_index, custom_extensions, mapping) in [
        ("paseo_asset_hub_2004002.scale", 100, 5, "batch_map_accounts"),
        ("paseo_asset_hub.scale", 100, 0, "map_account"),
        ("westend_asset_hub.scale", 60, 0, "map_account"),
    ] {
        let version = Version { spec_name: file.into(), spec_version: 9, transaction_version: 3 };
        let runtime = Runtime::new(version, &std::fs::read(folder.join(file)).unwrap()).unwrap();
        extrinsics_equal_subxts(&runtime, revive_index, mapping);
        wallets_can_sign(&runtime, custom_extensions);
        events_decode(&runtime);
        dry_runs_decode(&runtime, revive_index);
        constants_and_storage_exist(&runtime);
        if file == "paseo_asset_hub_2004002.scale" {
            // docs/performance.md gives deposits at these prices: 0.002 an item and 0.00001 a byte.
            let prices = [runtime.storage_deposit(1, 0), runtime.storage_deposit(0, 1)];
            assert_eq!(prices, [Ok(20_000_000), Ok(100_000)]);
        }
    }
}

fn mint() -> Call {
    Call::message(CONTRACT, 12_345, messages::mint(Set::Natomon, 3).data)
}

fn instantiate() -> Call {
    Call::instantiate(vec![9; 1000], [4; 32], 0, vec![1, 2, 3])
}

fn extrinsics_equal_subxts(runtime: &Runtime, revive_index: u8, mapping: &str) {
    let signer = Signer::dev("alice").unwrap();
    let signing = Signing {
        nonce: 70,
        tip: 63,
        born: 1234,
        born_hash: Hash([1; 32]),
        genesis: Hash([2; 32]),
    };
    let limits = Limits { weight: Weight { ref_time: 1 << 33, proof_size: 70_000 }, deposit: 999 };
    let message = runtime.encode_call(&mint(), limits).unwrap();
    assert_eq!(message[0], revive_index);
    assert_eq!(runtime.decode_call(&message), Some(mint()));

    let Version { spec_version, transaction_version, .. } = runtime.version;
    let range = SpecVersionForRange { block_range: 0..1, spec_version, transaction_version };
    let config = SubstrateConfig::builder()
        .set_metadata_for_spec_versions([(spec_version, runtime.metadata.clone())])
        .set_spec_version_for_block_ranges([range])
        .set_genesis_hash(signing.genesis.0.into());
    let subxt = OfflineClient::new_with_config(config.build()).at_block(0u64).unwrap().tx();

    for (name, call) in [
        ("call", message),
        ("instantiate_with_code", runtime.encode_call(&instantiate(), limits).unwrap()),
        (mapping, runtime.encode_mapping(signer.account()).unwrap()),
        ("remark", runtime.encode_nothing().unwrap()),
        ("transfer_keep_alive", runtime.encode_transfer(AccountId([3; 32]), 5).unwrap()),
    ] {
        let unsigned = runtime.unsigned(&call, &signing).unwrap();
        let signature = signer.sign(&unsigned.bytes_to_sign());
        let bare: [u8; 64] = signature[1..].try_into().unwrap();

        let payload = subxt.from_call_data_bytes(&call).unwrap();
        assert_eq!(subxt::transactions::Payload::call_name(&payload), name);
        let params = DefaultExtrinsicParamsBuilder::new()
            .mortal_from_unchecked(LIFETIME.into(), signing.born.into(), signing.born_hash.0.into())
            .nonce(signing.nonce.into())
            .tip(signing.tip.into());
        let params = match runtime.extension_names().iter().any(|name| name == "RestrictOrigins") {
            true => params.custom_extension("RestrictOrigins", false),
            false => params,
        };
        let mut theirs = subxt.create_v4_signable_offline(&payload, params.build()).unwrap();
        let key = sr25519::PublicKey(signer.account().0);
        assert!(sr25519::verify(&sr25519::Signature(bare), theirs.signer_payload().unwrap(), &key));
        let signature_type = MultiSignature::Sr25519(bare);
        let theirs = theirs.sign_with_account_and_signature(&AccountId32(key.0), &signature_type);
        assert_eq!(unsigned.signed(signer.account(), &signature), theirs.unwrap().encoded());
    }
}

fn wallets_can_sign(runtime: &Runtime, custom_extensions: usize) {
    assert_eq!(runtime.one_byte_extensions().len(), custom_extensions);
    let padding = runtime.leading_unknown_bytes();
    assert_eq!(padding, (custom_extensions > 0).then(|| vec![0; custom_extensions]));

    let signing = Signing { nonce: 70, born: 1234, ..Signing::default() };
    let call = runtime.encode_call(&mint(), Limits::default()).unwrap();
    let account = AccountId([3; 32]);
    let mut extrinsic = runtime.unsigned(&call, &signing).unwrap().signed(account, &[1; 65]);
    // Ledger turns on `CheckMetadataHash`, whose byte is the last before the call.
    let mode = extrinsic.len() - call.len() - 1;
    extrinsic[mode] = 1;
    let signed = runtime.read_signed(&extrinsic).unwrap();
    assert_eq!((signed.account, signed.call), (account, &call[..]));
    assert!(signed.binds(&signing) && !signed.binds(&Signing { nonce: 71, ..signing }));
    runtime.mapping_deposit().unwrap();
}

fn bytes(bytes: impl AsRef<[u8]>) -> Dynamic {
    Dynamic::from_bytes(bytes)
}

fn weight(ref_time: u64) -> Dynamic {
    value!({ ref_time: ref_time, proof_size: 10u8 })
}

fn events_decode(runtime: &Runtime) {
    let event = Event::PotChanged { pot: 5 };
    let emitted = |by: Address| {
        let (contract, data, topic) = (bytes(by.0), bytes(event.encode()), bytes(TOPICS[0]));
        value!(Revive(ContractEmitted { contract: contract, data: data, topics: (topic) }))
    };
    let (who, used) = (bytes([1; 32]), weight(77));
    let info = value!({ weight: used, class: Normal(), pays_fee: Yes() });
    let also_info = info.clone();
    let records = [
        (2u32, emitted(Address([8; 20]))),
        (2, emitted(CONTRACT)),
        (
            2,
            value!(TransactionPayment(TransactionFeePaid { who: who, actual_fee: 41u8, tip: 0u8 })),
        ),
        (2, value!(System(ExtrinsicSuccess { dispatch_info: info }))),
        (
            3,
            value!(System(ExtrinsicFailed {
                dispatch_error: Token(FundsUnavailable()),
                dispatch_info: also_info
            })),
        ),
    ]
    .map(|(index, event)| value!({ phase: ApplyExtrinsic(index), event: event, topics: () }));
    let (key, events_type) = runtime.storage_key("System", "Events", ()).unwrap();
    assert_eq!(key, EVENTS_KEY);
    let block = records.encode_as_type(events_type, runtime.metadata.types()).unwrap();

    let event = chimera_play::Event::from(event);
    let records = runtime.contract_events(block.clone(), CONTRACT).unwrap();
    assert_eq!(records, [(2, event.clone())]);
    let success = runtime.effects(block.clone(), 2, Some(CONTRACT)).unwrap();
    assert_eq!((success.events, success.fee, success.failure), (vec![event], 41, None));
    assert_eq!(success.weight, Weight { ref_time: 77, proof_size: 10 });
    let failure = runtime.effects(block, 3, Some(CONTRACT)).unwrap().failure;
    assert_eq!(failure.as_deref(), Some("Token.FundsUnavailable"));
}

fn dry_runs_decode(runtime: &Runtime, revive_index: u8) {
    let run = |call: &Call, result: Dynamic| {
        let (name, input) = runtime.dry_run(call, AccountId::READER);
        let method = name.trim_start_matches("ReviveApi_");
        let api = runtime.metadata.runtime_api_trait_by_name("ReviveApi").unwrap();
        let mut input = &input[..];
        for parameter in api.method_by_name(method).unwrap().inputs() {
            Dynamic::decode_as_type(&mut input, parameter.id, runtime.metadata.types()).unwrap();
        }
        assert!(input.is_empty());

        let (consumed, required) = (weight(1), weight(2));
        let report = value!({
            weight_consumed: consumed, weight_required: required, gas_consumed: 3u8,
            storage_deposit: Charge(4u8), max_storage_deposit: Charge(5u8), result: result
        });
        let answer = report.encode_as_type(
            runtime.output_type(&runtime.revive_api(method)).unwrap(),
            runtime.metadata.types(),
        );
        runtime.execution(call, &answer.unwrap()).unwrap()
    };
    let returned = |flags: u32, data: &[u8]| {
        let data = bytes(data);
        value!({ flags: { bits: flags }, data: data })
    };

    let output = returned(0, &[0, 0, 9]);
    let minted = run(&mint(), value!(Ok(output)));
    assert_eq!(minted.output, Ok(vec![0, 0, 9]));
    assert_eq!((minted.consumed.ref_time, minted.required.ref_time), (1, 2));
    assert_eq!((minted.deposit, minted.peak_deposit), (4, 5));

    let refusal = (0u8, 1u8, protocol::Error::BadCount).encode();
    let output = returned(1, &refusal);
    assert_eq!(run(&mint(), value!(Ok(output))).output, Err(Error::Reverted(refusal)));

    let errors = runtime.metadata.pallet_by_name("Revive").unwrap().error_variants().unwrap();
    let error =
        bytes([errors.iter().find(|error| error.name == "OutOfGas").unwrap().index, 0, 0, 0]);
    let failed = run(&mint(), value!(Err(Module({ index: revive_index, error: error }))));
    assert_eq!(failed.output, Err(Error::Dispatch("Revive.OutOfGas".into())));

    let (output, address) = (returned(0, &[]), bytes([6; 20]));
    let made = run(&instantiate(), value!(Ok({ result: output, addr: address })));
    assert_eq!((made.output, made.contract), (Ok(vec![]), Address([6; 20])));
}

fn constants_and_storage_exist(runtime: &Runtime) {
    assert!(runtime.constant("Revive", "NativeToEthRatio").unwrap() >= 1_000_000);
    assert!(runtime.storage_deposit(1, 0).unwrap() > runtime.storage_deposit(0, 1).unwrap());
    assert!(runtime.greatest_weight().unwrap().proof_size > 2 << 20);
    runtime.constant("System", "SS58Prefix").unwrap();
    runtime.constant("Balances", "ExistentialDeposit").unwrap();
    assert_eq!(runtime.storage_key("Timestamp", "Now", ()).unwrap().0, TIME_KEY);
    runtime.storage_key("System", "Account", ([1u8; 32],)).unwrap();
    for name in ["AccountInfoOf", "OriginalAccount"] {
        assert!(
            runtime.storage_key("Revive", name, (CONTRACT.0,)).unwrap().0.ends_with(&CONTRACT.0)
        );
    }
}
