//! What players have stored must read the same: secrets, and the intents of pending transactions.

use chimera_play::{
    Action, DeckChoice, Intent, MightCap,
    json::to_hex,
    older::{Secret, SecretError},
};
use chimera_rules::{
    Set,
    elemental::Tier,
    protocol::{Address, Kind, TOKEN},
};
use serde_json::{Value, json};

const COMMITMENT: &str = "e06748f8cffd3114790b8125b4e0260f46b355796bf148d75a6bbf7dd864ed68";
const RELEASED: &str = include_str!(
    "../../tests/fixtures/v1/folder/duels/e06748f8cffd3114790b8125b4e0260f46b355796bf148d75a6bbf7dd864ed68.json"
);

#[test]
fn a_released_secret_keeps_its_commitment_and_its_json() {
    let secret = Secret::parse(RELEASED).unwrap();
    assert_eq!(to_hex(&secret.commitment()), format!("0x{COMMITMENT}"));
    assert_eq!(json!(secret), serde_json::from_str::<Value>(RELEASED).unwrap());
    // The site wrote every tactic out.
    let spelt_out = RELEASED.replace(r#""deck": "2""#, r#""deck": "2:best""#);
    assert_ne!(spelt_out, RELEASED);
    assert_eq!(Secret::parse(&spelt_out), Ok(secret));
}

#[test]
fn the_wrong_file_is_refused_for_its_own_reason() {
    let secret = Secret::parse(RELEASED).unwrap();
    assert_eq!(secret.check_duel(7, secret.commitment()), Ok(()));
    assert_eq!(secret.check_duel(7, [0; 32]), Err(SecretError::OtherDuel { found: 2, wanted: 7 }));
    assert_eq!(secret.check_duel(2, [0; 32]), Err(SecretError::WrongCommitment(2)));
    assert!(matches!(secret.check_game(Address([1; 20])), Err(SecretError::OtherGame { .. })));
    assert_eq!(Secret::parse(r#"{"version": 2}"#), Err(SecretError::Version(2)));
    for text in ["", "[]", "{}", r#"{"version": 1}"#] {
        assert!(matches!(Secret::parse(text), Err(SecretError::Malformed(_))), "{text}");
    }
}

#[test]
fn intents_keep_the_text_that_journals_have() {
    let bob = Address([0xb0; 20]);
    let (salt, half) = (to_hex(&[7; 32]), (TOKEN / 2).to_string());
    for (action, text) in [
        (json!({"type": "mint", "set": "natomon", "count": 3}), "mint natomon --count 3"),
        (json!({"type": "fuse", "cards": [4, 2]}), "fuse 4 2"),
        (json!({"type": "evolve", "cards": [4, 2, 9]}), "evolve 4 2 9"),
        (json!({"type": "challenge", "deck": "#1+2:first, 3:best"}), "challenge 1+2:first,3"),
        (json!({"type": "accept_duel", "duel": 5, "deck": "1"}), "duel accept 5 1"),
        (json!({"type": "reveal_duel", "duel": 5, "deck": "1", "salt": salt}), "duel reveal 5"),
        (json!({"type": "close_duel", "duel": 5}), "duel close 5"),
        (json!({"type": "cancel_duel", "duel": 5}), "duel cancel 5"),
        // A batch of one has the text that the single action was saved under.
        (json!({"type": "claim_many", "ids": [4]}), "claim 4"),
        (json!({"type": "claim_many", "ids": [4, 5]}), "claim 4 5"),
        (json!({"type": "offer_many", "offers": [{"id": 4}]}), "unsell 4"),
        (
            json!({"type": "offer_many", "offers": [{"id": 4, "price": half, "prize": "7"}]}),
            "sell 4 0.5",
        ),
        (
            json!({"type": "offer_many", "offers": [
                {"id": 4, "price": half}, {"id": 5, "price": half}, {"id": 6}, {"id": 7},
            ]}),
            "sell 4,5 0.5; unsell 6 7",
        ),
        (json!({"type": "withdraw_to", "to": bob}), &format!("withdraw --to {bob}")),
        (json!({"type": "set_name", "name": "Ash"}), "name Ash"),
        (json!({"type": "set_name", "name": ""}), "name --clear"),
        (json!({"type": "transfer", "id": 1, "to": bob}), &format!("transfer 1 {bob}")),
        (
            json!({"type": "approve", "id": 1, "operator": bob, "approved": true}),
            &format!("approve {bob} 1"),
        ),
        (
            json!({"type": "approve", "operator": bob, "approved": false}),
            &format!("approve {bob} --all --revoke"),
        ),
        (json!({"type": "offer", "id": 1, "price": half}), "sell 1 0.5"),
        (json!({"type": "offer", "id": 1}), "unsell 1"),
        (json!({"type": "buy", "id": 1, "price": half, "prize": "0", "wear": 0}), "buy 1"),
        (json!({"type": "sponsor", "amount": half}), "tournament sponsor 0.5"),
        (json!({"type": "claim", "id": 1}), "claim 1"),
        (json!({"type": "request_draw"}), "tournament draw"),
        (json!({"type": "withdraw"}), "withdraw"),
    ] {
        let action: Action = serde_json::from_value(action).unwrap();
        assert_eq!(serde_json::from_value::<Action>(json!(action)).unwrap(), action);
        assert_eq!(Intent::Exactly(action).to_string(), text);
    }
    let open = |stake, opponent, tier_cap, might_cap| {
        let (set, deck) = (Set::Elemental, DeckChoice::Auto);
        Intent::Open { kind: Kind::Duel, set, deck, stake, opponent, tier_cap, might_cap }
            .to_string()
    };
    assert_eq!(open(0, None, None, None), "duel open elemental auto");
    assert_eq!(
        open(0, None, None, Some(MightCap(None))),
        "duel open elemental auto --might-cap none"
    );
    assert_eq!(
        open(TOKEN, Some(bob), Some(Tier::Rare), None),
        format!("duel open elemental auto --stake 1 --opponent {bob} --tier-cap rare")
    );
}
