//! The client's messages against the contract's own description of itself.

use chimera_client::{Message, code_hash, decode_event, messages::*};
use chimera_play::{Event, calls::Payment};
use chimera_rules::{
    Deck, Set,
    beacon::EVMNET,
    elemental::Tier,
    parse_hex,
    protocol::{
        self, Address, EventV2, Fees, Listing, MatchTerms, Offer, Purchase, Settings, Terms,
        psp34::Id,
    },
    transcript::Proof,
};
use codec::Encode;
use serde_json::Value;
use std::collections::BTreeSet;
use subxt::ext::scale_value::scale::decode_as_type;

fn metadata() -> Value {
    serde_json::from_str(include_str!("../../../contracts/dist/chimera.json")).unwrap()
}

fn released_metadata() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/v1/chimera.json")).unwrap()
}

const EXAMPLE: Settings = Settings {
    prices: [1; 3],
    fees: Fees { base: 1, card: 1, draw: 1 },
    bond: 1,
    royalty: 1,
    pot_share: 1,
    delay: 1,
    reveal_window: 1,
    tournament_period: 1,
};

macro_rules! raw {
    ($($message:expr),+ $(,)?) => { vec![$($message.into_raw()),+] };
}

fn added_by_v2() -> Vec<Message<Vec<u8>>> {
    let (key, deck) = (Address([1; 20]), Deck::single(1));
    let terms = MatchTerms {
        commitment: [2; 32],
        stake: 3,
        opponent: Some(key),
        key,
        fame_cap: Some(4),
        window: 5,
    };
    raw! {
        new_with_base_uri(&EXAMPLE, &EVMNET, "https://a/"), cancel_duel(1), claim_many(&[1, 2]),
        offer_many(&[Offer::new(1, 2, 3), Offer::withdrawn(4)]), withdraw_to(Address([1; 20])),
        set_name("Ash"), prizes(1, 2), duels(1, 2), open_match(&terms, 6), cancel_match(1),
        accept_match(1, &deck, key, 2), reveal_match(1, &deck, [3; 32]), hurry_match(1),
        advance_match(1, &Proof::default(), true), close_match(1), match_count(), matches(1, 2),
        match_of(key, [4; 32]),
    }
}

fn messages_of_v1() -> Vec<Message<Vec<u8>>> {
    let (who, deck, set) = (Address([1; 20]), "1+2,3".parse::<Deck<_>>().unwrap(), Set::Gabimon);
    let (opponent, tier_cap) = (Some(who), Some(Tier::ALL[1]));
    let terms = Terms { set, commitment: [2; 32], stake: 3, opponent, tier_cap };
    raw! {
        new(&EXAMPLE, &EVMNET), mint(set, 2), fuse([1, 2]), evolve([1, 2, 3]), challenge(&deck),
        open_duel(&terms, 5), accept_duel(1, &deck, 3), reveal_duel(1, &deck, [4; 32]),
        close_duel(1), settle(1, [5; 64], 2), offer(1, Some(2)),
        buy(1, Listing { price: 1, prize: 2, wear: 3 }), sponsor(1), request_draw(), claim(1),
        withdraw(), propose_beacon(&EVMNET), adopt_beacon(), transfer(who, 1),
        approve(who, Some(1), true), version(), owner(), settings(), beacon(), proposal(), status(),
        quote(Purchase::Craft), account(who), cards(1, 2), prize(1), duel(1), duel_of(who, [6; 32]),
        request(1), collection_id(), balance_of(who), owner_of(1), allowance(who, who, None),
        total_supply(), get_attribute(1, "set"),
    }
}

#[test]
fn each_message_has_the_contracts_selector_arguments_and_payability() {
    check_messages(metadata(), [messages_of_v1(), added_by_v2()].concat());
    check_messages(released_metadata(), messages_of_v1());
}

fn check_messages(metadata: Value, messages: Vec<Message<Vec<u8>>>) {
    let types: scale_info::PortableRegistry = serde_json::from_value(metadata.clone()).unwrap();
    let specs: Vec<_> = ["constructors", "messages"]
        .iter()
        .flat_map(|kind| metadata["spec"][kind].as_array().unwrap())
        .collect();
    assert_eq!(
        messages.iter().map(|message| message.label).collect::<BTreeSet<_>>(),
        specs.iter().map(|spec| spec["label"].as_str().unwrap()).collect(),
    );
    for Message { label, data, value, .. } in messages {
        let spec = specs.iter().find(|spec| spec["label"] == label).unwrap();
        let (selector, mut arguments) = data.split_at(4);
        assert_eq!(spec["selector"], format!("0x{}", hex::encode(selector)), "{label}");
        assert_eq!(spec["payable"], value != Payment::Exact(0), "{label}");
        for argument in spec["args"].as_array().unwrap() {
            let type_id = argument["type"]["type"].as_u64().unwrap() as u32;
            decode_as_type(&mut arguments, type_id, &types).expect(label);
        }
        assert!(arguments.is_empty(), "{label}");
    }
}

#[test]
fn each_of_the_contracts_events_is_recognised() {
    check_events(metadata(), 7);
    check_events(released_metadata(), 3);
}

fn check_events(metadata: Value, count: usize) {
    let who = Address([1; 20]);
    let (event, added) =
        (protocol::Event::PotChanged { pot: 1 }, EventV2::DuelCancelled { duel: 1, deadline: 2 });
    let events = metadata["spec"]["events"].as_array().unwrap();
    assert_eq!(events.len(), count);
    for spec in events {
        let topics = [parse_hex(spec["signature_topic"].as_str().unwrap()).unwrap()];
        // The third of each is how released indexes hold the event.
        let (data, expected, stored) = match spec["label"].as_str().unwrap() {
            "Game" => (event.encode(), event.clone().into(), (0u8, &event).encode()),
            "Transfer" => (
                (None::<Address>, Some(who), Id::U32(300)).encode(),
                Event::Transfer { from: None, to: Some(who), id: 300 },
                (1u8, None::<Address>, Some(who), 300u32).encode(),
            ),
            "Approval" => (
                (who, who, None::<Id>, true).encode(),
                Event::Approval { owner: who, operator: who, id: None, approved: true },
                (2u8, who, who, None::<u32>, true).encode(),
            ),
            "GameV2" => (added.encode(), added.clone().into(), (3u8, &added).encode()),
            _erc721 => {
                assert_eq!(decode_event(&topics, &added.encode()), Ok(None));
                continue;
            }
        };
        assert_eq!(decode_event(&topics, &data), Ok(Some(expected.clone())));
        assert_eq!(expected.encode(), stored);
        assert_eq!(codec::DecodeAll::decode_all(&mut &stored[..]), Ok(expected));
    }
}

/// A part of the metadata, without its docs, and with each type's definition in place of its number.
fn spelt_out(part: &Value, metadata: &Value) -> Value {
    let field = |(name, value): (&String, &Value)| match (name.as_str(), value.as_u64()) {
        ("docs" | "typeName" | "displayName", _) => None,
        ("type", Some(id)) => Some((
            name.clone(),
            spelt_out(&metadata["types"][id as usize]["type"]["def"], metadata),
        )),
        _ => Some((name.clone(), spelt_out(value, metadata))),
    };
    match part {
        Value::Object(fields) => Value::Object(fields.iter().filter_map(field).collect()),
        Value::Array(items) => items.iter().map(|item| spelt_out(item, metadata)).collect(),
        plain => plain.clone(),
    }
}

#[test]
fn every_released_message_and_event_keeps_its_selector_and_types() {
    let v2 = serde_json::from_str(include_str!("../../../tests/fixtures/v2/chimera.json")).unwrap();
    let now = metadata();
    for released in [released_metadata(), v2] {
        for kind in ["constructors", "messages", "events"] {
            let current = spelt_out(&now["spec"][kind], &now);
            for spec in spelt_out(&released["spec"][kind], &released).as_array().unwrap() {
                assert!(current.as_array().unwrap().contains(spec), "{}", spec["label"]);
            }
        }
    }
}

#[test]
fn the_embedded_code_is_what_the_metadata_describes() {
    assert_eq!(metadata()["source"]["hash"], code_hash().to_string());
}
