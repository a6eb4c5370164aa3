use chimera_client::{AccountId, Deployment, Signer, Token, decode_event, parse_address};
use chimera_play::amount;
use chimera_rules::protocol::{Address, TOKEN};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

const ALICE: &str = "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY";
const ALICE_ON_POLKADOT: &str = "15oF4uVJwmo4TdGW7VfQxNLavjCXviqxT9S1MgbjMNHr6Sp5";
const ALICE_HEX: &str = "0x9621dde636de098b43efb0fa9b61facfe328f99d";

#[test]
fn amounts_are_read_as_people_write_them() {
    for (text, thousandths) in [
        ("1.5", 1500),
        (" 1,5 ", 1500),
        (".5", 500),
        ("2.", 2000),
        ("0,125", 125),
        ("1.000", 1000),
        ("1 000,25", 1_000_250),
        ("1\u{202f}000", 1_000_000),
        ("1_000", 1_000_000),
        ("0", 0),
    ] {
        assert_eq!(amount::parse(text), Ok(thousandths * TOKEN / 1000), "{text}");
    }
}

#[test]
fn a_bad_amount_is_told_its_cause() {
    for (text, cause) in [
        ("1,000", "could mean 1000 or 1.000"),
        ("1,000.5", "more than one separator"),
        ("-1", "negative"),
        ("", "not an amount"),
        (".", "not an amount"),
        ("1 5", "not an amount"),
        ("1e3", "not an amount"),
        ("0.0000000000000000001", "more than 18 decimals"),
        ("999999999999999999999", "too large"),
    ] {
        let message = amount::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

fn token() -> Token {
    Token { symbol: "PAS".into(), decimals: 10, ratio: 100_000_000 }
}

#[test]
fn a_token_allows_its_symbol_and_only_its_decimals() {
    assert_eq!(token().parse("1,5 pas"), Ok(15 * TOKEN / 10));
    assert_eq!(token().format(15 * TOKEN / 10), "1.5 PAS");
    assert!(
        token().parse("0.00000000001").unwrap_err().to_string().contains("at most 10 decimals")
    );
}

#[test]
fn every_form_of_an_address_names_one_account() {
    let alice = Signer::dev("alice").unwrap().account();
    assert_eq!((alice.to_string(), alice.to_ss58(0)), (ALICE.into(), ALICE_ON_POLKADOT.into()));
    for text in [ALICE, ALICE_ON_POLKADOT, ALICE_HEX, &ALICE_HEX.to_uppercase(), &ALICE_HEX[2..]] {
        assert_eq!(parse_address(&format!(" {text}\r\n")).unwrap().to_string(), ALICE_HEX);
    }
    let mut padded = [0xEE; 32];
    padded[..20].fill(1);
    assert_eq!(AccountId(padded).address(), Address([1; 20]));
}

#[test]
fn a_bad_address_is_told_its_cause() {
    for (text, cause) in [
        (&ALICE_HEX[..41], "has 39"),
        (&ALICE.replace("utQY", "utQZ"), "typo"),
        ("alice", "not an address"),
    ] {
        let message = parse_address(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_printed_amount_reads_back(amount: u128, shift in 0..128u32) {
        let amount = amount >> shift;
        prop_assert_eq!(amount::parse(&amount::format(amount)), Ok(amount));
    }

    #[test]
    fn a_comma_means_what_a_point_does_or_is_refused(text in "[0-9]{0,5},[0-9]{1,5}") {
        match amount::parse(&text) {
            Ok(amount) => prop_assert_eq!(amount::parse(&text.replace(',', ".")), Ok(amount)),
            Err(error) => prop_assert!(error.to_string().contains("could mean")),
        }
    }

    #[test]
    fn ss58_reads_back_under_any_prefix(key: [u8; 32], prefix in prop_oneof![0..64u16, 64..16384u16]) {
        prop_assert_eq!(AccountId(key).to_ss58(prefix).parse(), Ok(AccountId(key)));
    }

    #[test]
    fn any_text_is_read_or_gets_its_parsers_error(
        text in prop_oneof![".{0,60}", "[-0-9., _]{0,45}", "(0x)?[0-9a-zA-Z/]{38,50}"],
    ) {
        prop_assert!(token().parse(&text).err().is_none_or(|error| error.code() == "bad_amount"));
        prop_assert!(parse_address(&text).err().is_none_or(|error| error.code() == "bad_address"));
        prop_assert!(Signer::from_secret(&text).err().is_none_or(|error| error.code() == "bad_key"));
        prop_assert_eq!(Deployment::parse(&text).unwrap_err().code(), "bad_deployment");
    }

    #[test]
    fn any_event_data_is_read_exactly_or_refused(first in 0..36u8, rest in vec(0..3u8, 0..60)) {
        use {blake2::{Blake2b, Digest, digest::consts::U32}, codec::Encode};
        let data = [vec![first], rest].concat();
        match decode_event(&[Blake2b::<U32>::digest("Game(Event)").into()], &data) {
            // An older game's duel events are stored in today's form.
            Ok(Some(event)) if (7..=11).contains(&first) => prop_assert!(event.contest().is_some()),
            Ok(event) => prop_assert_eq!(&event.unwrap().encode()[1..], &data),
            Err(error) => prop_assert_eq!(error.code(), "unreadable"),
        }
    }
}
