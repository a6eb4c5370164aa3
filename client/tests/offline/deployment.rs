use chimera_client::{
    Deployment, Hash, PASEO_GENESIS, PASEO_NODES, Urls, beacon::evmnet_relays, is_known_code,
};
use chimera_rules::protocol::Address;
use serde_json::{Value, json};
use sha3::{Digest, Keccak256};
use std::{fs, os::unix::fs::PermissionsExt};

fn example() -> Deployment {
    Deployment {
        format: 1,
        nodes: vec!["ws://127.0.0.1:9944".into()],
        genesis_hash: Hash([0xAB; 32]),
        symbol: "DEV".into(),
        contract: Address([0xCD; 20]),
        code_hash: Hash([3; 32]),
        block: 4,
        relays: vec![],
        api: None,
        public: None,
        moved_to: None,
    }
}

#[test]
fn a_saved_file_loads_even_after_a_windows_editor() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("deployment.json");
    example().save(&path).unwrap();
    assert_eq!(Deployment::load(&path), Ok(example()));

    let edited =
        example().to_json().replace('\n', "\r\n").replace("cd", "CD").replace("0xab", "AB");
    assert_eq!(Deployment::parse(&format!("\u{feff}{edited}")), Ok(example()));
}

#[test]
fn a_bad_file_is_told_its_cause() {
    for (text, cause) in [
        (r#"{"format": 2}"#.into(), "Update Chimera"),
        (example().to_json().replace("code_hash", "hash"), "missing field `code_hash`"),
        (example().to_json().replace("0xcd", "0x"), "has 38"),
    ] {
        let message = Deployment::parse(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

fn urls(nodes: &[&str], relays: &[&str]) -> Urls {
    let owned = |urls: &[&str]| urls.iter().map(|&url| url.into()).collect();
    Urls { nodes: owned(nodes), relays: owned(relays) }
}

/// The first release's file, whose fields the second one kept, with other URLs.
fn released_file(Urls { nodes, relays }: Urls) -> String {
    let file = include_str!("../../../tests/fixtures/v1/folder/deployment.json");
    let mut file: Value = serde_json::from_str(file).unwrap();
    (file["nodes"], file["relays"]) = (json!(nodes), json!(relays));
    file.to_string()
}

#[test]
fn only_a_bare_loopback_url_is_published_unasked() {
    let published = |node: &str| {
        let relay = node.replacen("ws", "http", 1);
        let deployment = Deployment { nodes: vec![node.into()], relays: vec![relay], ..example() };
        Deployment::parse(&deployment.to_json()).unwrap().urls()
    };
    for node in ["ws://127.0.0.1:9944", "ws://localhost:1/", "wss://[::1]:2", "ws://127.0.0.2"] {
        assert_eq!(published(node), urls(&[node], &[&node.replacen("ws", "http", 1)]));
    }
    for node in [
        "wss://key.node.example",
        "ws://10.0.0.1:9944",
        "ws://localhost.example",
        "ws://127.0.0.1:9944/key",
        "ws://127.0.0.1:9944/key/..",
        "ws://127.0.0.1:9944?key",
        "ws://127.0.0.1:9944#key",
        "ws://key@127.0.0.1:9944",
        "ws://:key@127.0.0.1:9944",
        "key",
    ] {
        assert_eq!(published(node), Urls::default(), "{node}");
    }
}

#[test]
fn paseos_nodes_and_drands_relays_are_public() {
    let own = urls(&["ws://127.0.0.1:9944"], &["http://127.0.0.1:1"]);
    let paseo = Deployment { genesis_hash: PASEO_GENESIS, relays: own.relays, ..example() };
    assert_eq!(paseo.public_urls(), urls(&PASEO_NODES, &[]));

    let usual = Deployment { nodes: vec![PASEO_NODES[0].into()], relays: evmnet_relays(), ..paseo };
    assert_eq!(usual.public_urls(), usual.urls());
}

#[test]
fn private_urls_are_kept_beside_the_file_for_its_owner_alone() {
    let dir = tempfile::tempdir().unwrap();
    let [path, beside] = ["game.json", "game.private.json"].map(|name| dir.path().join(name));
    let public = urls(&["wss://node.example/paseo"], &["https://relay.example/chain"]);
    let private = urls(&["wss://node.example/key"], &["https://relay.example/key"]);
    let deployment = example().with_private(private.clone()).with_public(public.clone());
    deployment.save(&path).unwrap();

    assert_eq!(Deployment::load(&path), Ok(deployment));
    assert_eq!(Deployment::load(&path).unwrap().urls(), private);
    assert_eq!(beside.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let joined = Deployment::parse(&fs::read_to_string(&path).unwrap()).unwrap();
    assert_eq!((joined.urls(), joined.public_urls()), (public.clone(), public));

    fs::write(&beside, r#"{"nodes": "wss://node.example/key"}"#).unwrap();
    let message = Deployment::load(&path).unwrap_err().to_string();
    assert!(message.contains("damaged") && !message.contains("/key"), "{message}");

    joined.save(&path).unwrap();
    assert!(!beside.exists());
}

#[test]
fn an_earlier_releases_file_keeps_its_urls_and_publishes_no_key() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("deployment.json");
    let local = released_file(urls(&["ws://127.0.0.1:1"], &[&evmnet_relays()[0]]));
    fs::write(&path, &local).unwrap();
    Deployment::migrate(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), local, "it has nothing to move");

    let used = urls(&["wss://node.example/key", "ws://127.0.0.1:1"], &["https://key.example"]);
    fs::write(&path, released_file(used.clone())).unwrap();
    for _ in 0..3 {
        let deployment = Deployment::load(&path).unwrap();
        assert_eq!(deployment.urls(), used);
        assert_eq!(deployment.public_urls(), urls(&["ws://127.0.0.1:1"], &[]));
        Deployment::migrate(&path).unwrap();
        assert!(!fs::read_to_string(&path).unwrap().contains("key"));
    }
}

#[test]
fn every_released_contract_is_known_code() {
    let releases = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures")).unwrap();
    let releases = releases.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let blobs = Vec::from_iter(releases.map(|release| release.join("chimera.polkavm")));
    assert!(!blobs.is_empty());
    for blob in blobs {
        let hash = Hash(Keccak256::digest(fs::read(&blob).unwrap()).into());
        assert!(is_known_code(hash), "{blob:?} has the hash {hash}");
    }
    assert!(!is_known_code(example().code_hash));
}
