use chimera_client::Signer;
use subxt_signer::{DEV_PHRASE, bip39::Language};

/// Written by polkadot.js's keyring for the seed of 32 sevens, with the password `open sesame`.
const EXPORT: &str = include_str!("account.json");

/// One of BIP-39's test vectors.
const WORDS: &str = "legal winner thank year wave sausage worth useful legal winner thank yellow";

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
fn words_may_be_numbered_in_any_layout_or_have_commas() {
    let numbered = |order: &[usize], mark: &str, gap: &str| {
        let entry =
            |&place: &usize| format!("{place}{mark}{}", WORDS.split(' ').nth(place - 1).unwrap());
        order.iter().map(entry).collect::<Vec<_>>().join(gap)
    };
    let in_order: Vec<_> = (1..=12).collect();
    for text in [
        numbered(&in_order, ". ", " "),
        numbered(&in_order, ".", "\r\n"),
        numbered(&in_order, ") ", ", "),
        numbered(&in_order, "\n", "\n"),
        numbered(&[1, 5, 9, 2, 6, 10, 3, 7, 11, 4, 8, 12], ". ", "\t"),
        WORDS.replace(' ', ","),
        WORDS.replace(' ', ", ").replace("worth", "\nworth"),
    ] {
        assert_eq!(Signer::secret_uri(&text).as_deref(), Ok(WORDS), "{text}");
    }
}

#[test]
fn a_derivation_and_a_password_are_kept_exactly() {
    for suffix in ["//game/0", "//my-game_2", "///two Words!", "//game///pä/ss#1"] {
        let uri = format!("{WORDS}{suffix}");
        assert_eq!(Signer::secret_uri(&format!("{uri} \r\n")), Ok(uri));
    }
}

#[test]
fn text_that_would_give_another_account_is_refused_with_its_cause() {
    let seed = format!("0x{}", "07".repeat(32));
    for (secret, cause) in [
        (format!("// my backup\n{WORDS}"), "Line 1 has a slash"),
        (format!("/// my backup\n{WORDS}"), "Line 1 has a slash"),
        (format!("//backup\n{seed}"), "Line 1 has a slash"),
        (format!("{WORDS} //backup"), "Line 1 has a slash"),
        (format!("{WORDS}\n\n//backup"), "Line 3 has a slash"),
        (format!("{WORDS}//game // backup"), "Line 1 has a slash"),
        (format!("{WORDS}//game\nbackup"), "Line 1 has a slash"),
        (format!("{WORDS}//game,,"), "Line 1 has a slash"),
        (format!("{WORDS}//game\u{200b}"), "Line 1 has a slash"),
        (format!("{WORDS}///hunter2 # backup"), "followed by a comment"),
        (format!("{WORDS}///hunter2\nbackup"), "another line"),
        (format!("{WORDS}///hunter2\u{200b}"), "hidden character"),
        (format!("{seed}///hunter2"), "nothing after a 0x seed"),
        (format!("{seed}//game///hunter2"), "nothing after a 0x seed"),
        (format!("# backup\n{WORDS}"), "Line 1 has more than words"),
        (format!("\"{WORDS}//game\""), "Line 1 has a slash"),
        (format!("1. {WORDS}"), "Numbered words"),
        (WORDS.split(' ').map(|word| format!("1. {word}\n")).collect(), "Numbered words"),
        ("/home/hunter2/backup".into(), "file's path"),
        ("./backup.txt".into(), "file's path"),
        ("C:\\backup".into(), "file's path"),
        ("//alice".into(), "no key before it"),
        ("///hunter2".into(), "no key before it"),
    ] {
        let message = Signer::from_secret(&secret).expect_err(&secret).to_string();
        assert!(message.contains(cause), "{secret}: {message}");
        let parts = ["legal", "backup", "hunter2", "0707"];
        assert!(parts.iter().all(|part| !message.contains(part)), "{message}");
    }
}

#[test]
fn a_title_of_known_words_is_not_taken_for_part_of_a_longer_mnemonic() {
    let mut titles = Language::English.word_list().iter().map(|word| format!("{word} game key"));
    let title =
        titles.find(|title| Signer::from_secret(&format!("{title} {WORDS}")).is_ok()).unwrap();
    for words in [WORDS.into(), WORDS.replace(' ', "\n")] {
        let refusal = Signer::from_secret(&format!("{title}\n{words}")).unwrap_err();
        assert!(refusal.to_string().contains("starts on line 2"), "{refusal}");
    }
}

#[test]
fn a_stored_key_is_private_only_if_it_holds_secret_words() {
    assert!(!Signer::from_uri(&format!("// my backup\n{WORDS}")).unwrap().is_development());
    assert!(Signer::from_uri("/home/ann/key.txt").unwrap().is_development());
}

#[test]
fn a_development_key_is_known_in_any_spelling() {
    let alices_seed = "0xe5be9a5092b81bca64be81d212e7f2f9eba183bb7a90954f7b76361f6edb5c0a";
    for secret in ["//Alice", &format!("{DEV_PHRASE}//Alice"), alices_seed, &alices_seed[2..]] {
        let signer = Signer::from_secret(secret).unwrap();
        assert_eq!(signer.account(), Signer::dev(" ALICE").unwrap().account());
        assert!(signer.is_development());
    }
    assert!(Signer::from_secret(&format!("{DEV_PHRASE}//Mallory")).unwrap().is_development());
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
