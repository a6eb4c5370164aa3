use chimera_client::Signer;
use subxt_signer::DEV_PHRASE;

/// Written by polkadot.js's keyring for the seed of 32 sevens, with the password `open sesame`.
const EXPORT: &str = include_str!("account.json");

fn account(secret: &str) -> String {
    Signer::from_secret(secret).unwrap().account().to_string()
}

#[test]
fn a_mnemonic_restores_its_key_however_it_is_typed() {
    let (signer, phrase) = Signer::generate().unwrap();
    let sloppy = format!("\u{feff} {}\r\n", phrase.to_uppercase().replace(' ', " \n"));
    assert_eq!(account(&sloppy), signer.account().to_string());
    assert_ne!(account(&format!("{phrase}//game")), account(&format!("{phrase}//Game")));
    assert!(!signer.is_development());
    assert_eq!(format!("{signer:?}"), format!("Signer({})", signer.account()));
}

#[test]
fn a_development_key_is_known_in_any_spelling() {
    let alices_seed = "0xe5be9a5092b81bca64be81d212e7f2f9eba183bb7a90954f7b76361f6edb5c0a";
    for secret in ["//Alice", &format!("{DEV_PHRASE}//Alice"), alices_seed, &alices_seed[2..]] {
        let signer = Signer::from_secret(secret).unwrap();
        assert_eq!(signer.account(), Signer::dev(" ALICE").unwrap().account());
        assert!(signer.is_development());
    }
    assert!(Signer::from_secret("//Mallory").unwrap().is_development());
}

#[test]
fn a_bad_secret_is_told_its_cause_and_never_repeated() {
    for (secret, cause) in [
        (DEV_PHRASE.replace("lake", "lakke"), "Word 4"),
        (DEV_PHRASE.replace(" walk", ""), "not 11"),
        (DEV_PHRASE.replace("walk", "lake"), "checksum"),
        ("0xabcdef".into(), "64 hex digits"),
        (" ".into(), "not a secret key"),
    ] {
        let message = Signer::from_secret(&secret).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert!(secret.split_whitespace().all(|word| !message.contains(word)), "{message}");
    }
}

#[test]
fn a_polkadot_js_export_opens_with_its_password() {
    let signer = Signer::from_json(EXPORT, "open sesame").unwrap();
    assert_eq!(signer.account().to_string(), account(&"07".repeat(32)));
    assert!(
        Signer::from_json(EXPORT, "wrong").unwrap_err().to_string().contains("password does not")
    );

    let mut truncated: serde_json::Value = serde_json::from_str(EXPORT).unwrap();
    truncated["encoded"] = "AAAA".into();
    assert_eq!(
        Signer::from_json(&truncated.to_string(), "open sesame").unwrap_err().code(),
        "bad_key"
    );
}

#[test]
fn an_export_that_cannot_be_used_is_told_what_it_is() {
    use serde_json::json;
    for (field, value, cause) in [
        ("/encoding/content", json!(["pkcs8", "ed25519"]), "an ed25519 account"),
        ("/encoding/content", json!(["pkcs8", "ecdsa"]), "an ECDSA account"),
        ("/encoding/content", json!(["pkcs8", "ethereum"]), "an Ethereum account"),
        ("/encoding/content", json!(["batch-pkcs8"]), "several accounts"),
        ("/encoding/version", json!("2"), "old format"),
        ("/encoded", json!(format!("0x{}", "ab".repeat(200))), "old format"),
        ("/encoding/type", json!(["none"]), "not encrypted"),
        ("/meta", json!({ "isHardware": true }), "another device"),
    ] {
        let mut file: serde_json::Value = serde_json::from_str(EXPORT).unwrap();
        *file.pointer_mut(field).unwrap() = value;
        let refusal = Signer::check_json(&file.to_string()).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
        assert_eq!(Signer::from_json(&file.to_string(), "open sesame").unwrap_err(), refusal);
    }
}
