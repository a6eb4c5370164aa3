use super::*;
use crate::output::merged;
use chimera_client::Token;
use serde_json::json;
use std::collections::BTreeMap;

const ASH: Address = Address([0xaa; 20]);
const MAIN: Address = Address([0xbb; 20]);

fn names() -> Names {
    Names {
        chosen: BTreeMap::from([(ASH, "Ash".into())]),
        local: BTreeMap::from([(MAIN, "main".into())]),
        cards: BTreeMap::from([(7, "Fire Dragon".into())]),
        token: Token { symbol: "PAS".into(), decimals: 18, ratio: 1 },
    }
}

/// An event with the fields of every type, and then these.
fn news(kind: &str, fields: Value) -> News {
    let mut event = json!({
        "type": kind, "players": [ASH, MAIN], "set": "natomon", "kind": "mint", "against": 1,
        "seed": format!("0x{}", "11".repeat(32)), "prizes": [], "approved": true, "forged": false,
        "forfeited": false,
    });
    let mut fill = |names: &str, value: Value| {
        names.split_whitespace().for_each(|name| event[name] = value.clone());
    };
    fill("owner account settler opener seller sponsor predecessor entrant", json!(ASH));
    fill("operator accepter buyer to rival", json!(MAIN));
    fill("stake amount pot price royalty", json!("1500000000000000000"));
    fill("signature name deck base_uri proof", json!("text"));
    fill(
        "card request round wear levels_gained duel match deadline fame tournament effective_at \
         cards newest through version window length ends seat",
        json!(7),
    );
    News::read(&merged(event, fields))
}

#[test]
fn every_type_that_the_api_describes_has_a_sentence() {
    let api = json!(chimera_indexer::api::description(Default::default()));
    let parameters = api["paths"]["/v1/events"]["get"]["parameters"].as_array().unwrap();
    let types = parameters.iter().find(|parameter| parameter["name"] == "type").unwrap();
    let types = types["schema"]["items"]["enum"].as_array().unwrap();
    assert!(types.len() > 40);
    for kind in types {
        let news = news(kind.as_str().unwrap(), json!({}));
        assert!(news.fields.is_some(), "{kind} can't be read");
        assert!(!news.sentence(&names()).contains("someone"), "{kind}");
    }
}

#[test]
fn a_sentence_says_who_did_what_to_whom() {
    #[rustfmt::skip]
    let cases = [
        ("duel_fought", json!({ "winner": 1 }), "main beat Ash in duel 7, for 7 fame."),
        ("match_settled", json!({ "winner": 0, "fame": 0 }), "Ash beat main in match 7."),
        ("duel_fought", json!({}), "Ash drew with main in duel 7."),
        ("ladder_fought", json!({ "winner": 0 }), "Ash beat main in fight 7 of the Natomon ladder."),
        ("ladder_fought", json!({ "winner": 1 }), "main defended their seat against Ash in fight 7 of the Natomon ladder."),
        ("challenge_fought", json!({ "winner": 1 }), "Ash lost challenge 7 against wild monsters."),
        ("duel_opened", json!({ "opponent": MAIN }), "Ash invited main to Natomon duel 7, for 1.5 PAS a side."),
        ("duel_closed", json!({ "players": [ASH, null] }), "Nobody accepted duel 7, so Ash was refunded."),
        ("duel_closed", json!({ "forfeited": true }), "Ash forfeited duel 7 to main."),
        ("match_closed", json!({ "forfeited_by": 1 }), "main forfeited match 7 to Ash."),
        ("match_closed", json!({}), "Ash and main were refunded, as match 7 never began."),
        ("offered", json!({}), "Ash offered #7 Fire Dragon for 1.5 PAS."),
        ("offered", json!({ "card": 8, "price": null }), "Ash took card #8 off sale."),
        ("transfer", json!({ "from": ASH, "to": null }), "Ash burned #7 Fire Dragon."),
    ];
    for (kind, fields, expected) in cases {
        let expected = expected.replace("Ash", "Ash (0xaaaa…aaaa)");
        assert_eq!(news(kind, fields).sentence(&names()), expected);
    }
}

#[test]
fn others_are_given_the_address_of_a_local_account() {
    let sentence = news("duel_accepted", json!({})).sentence(&names().for_others());
    assert_eq!(sentence, "main (0xbbbb…bbbb) accepted duel 7 against Ash (0xaaaa…aaaa).");
}

#[test]
fn a_servers_text_stays_on_its_line_and_an_unknown_type_is_named() {
    let minted = news("minted", json!({ "name": "\x1b[31mRed\nDragon", "owner": MAIN }));
    assert_eq!(minted.sentence(&names()), r"main minted #7 \u001b[31mRed\u000aDragon.");
    let unknown = news("bid\r", json!({})).sentence(&names());
    assert_eq!(unknown, r"This release can't tell an event of type bid\u000d.");
}
