//! The checks on a recipient's address.

use chimera_play::{
    Action,
    address::{self, AddressError, Recipient},
};
use serde_json::json;

const TRUE: &str = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed";
const MISTYPED: &str = "0x664d30B74a1876D8f846A00E56916129229cd1b6";

#[test]
fn mixed_case_must_pass_its_checksum_and_one_case_need_not() {
    for text in [TRUE, &TRUE[2..], &MISTYPED.to_lowercase(), &MISTYPED.to_uppercase()] {
        assert!(format!(" {text}\n").parse::<Recipient>().is_ok(), "{text}");
    }
    for text in [MISTYPED, &MISTYPED[2..], &TRUE.replace('F', "f")] {
        assert_eq!(text.parse::<Recipient>(), Err(AddressError::Capitals), "{text}");
        assert!(address::parse(text).is_ok(), "looking {text} up loses nothing");
    }
}

#[test]
fn every_action_that_gives_something_checks_it() {
    let key = TRUE;
    let actions = |to: &str| {
        [
            json!({ "type": "transfer", "id": 1, "to": to }),
            json!({ "type": "withdraw_to", "to": to }),
            json!({ "type": "approve", "operator": to, "approved": true }),
            json!({ "type": "open_duel", "set": "natomon", "deck": "1", "stake": "0", "lifetime": 60, "opponent": to }),
            json!({ "type": "open_match", "deck": "1", "key": key, "stake": "0", "lifetime": 60, "window": 120, "opponent": to }),
        ]
        .map(serde_json::from_value::<Action>)
    };
    assert!(actions(TRUE).iter().all(Result::is_ok));
    assert!(actions(MISTYPED).into_iter().all(|it| it.unwrap_err().to_string().contains("typo")));
}
