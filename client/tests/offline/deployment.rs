use chimera_client::{Deployment, Hash};
use chimera_rules::protocol::Address;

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
        (Deployment { nodes: vec![], ..example() }.to_json(), "no node"),
    ] {
        let message = Deployment::parse(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
