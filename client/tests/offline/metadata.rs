//! The client's messages against the contract's own description of itself.

use chimera_client::{ContractEvent, Message, Payment, code_hash, messages::*};
use chimera_rules::{
    Deck, Set,
    beacon::EVMNET,
    elemental::Tier,
    parse_hex,
    protocol::{Address, Fees, Listing, Purchase, Settings, Terms, psp34::Id},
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

fn every_message() -> Vec<Message<Vec<u8>>> {
    let (who, deck, set) = (Address([1; 20]), "1+2,3".parse::<Deck<_>>().unwrap(), Set::Gabimon);
    let (opponent, tier_cap) = (Some(who), Some(Tier::ALL[1]));
    let terms = Terms { set, commitment: [2; 32], stake: 3, opponent, tier_cap };
    let example = Settings {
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
    raw! {
        new(&example, &EVMNET), mint(set, 2), fuse([1, 2]), evolve([1, 2, 3]), challenge(&deck),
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
    check_messages(metadata());
    check_messages(released_metadata());
}

fn check_messages(metadata: Value) {
    let types: scale_info::PortableRegistry = serde_json::from_value(metadata.clone()).unwrap();
    let specs: Vec<_> = ["constructors", "messages"]
        .iter()
        .flat_map(|kind| metadata["spec"][kind].as_array().unwrap())
        .collect();
    let messages = every_message();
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
    check_events(metadata());
    check_events(released_metadata());
}

fn check_events(metadata: Value) {
    let who = Address([1; 20]);
    let event = chimera_rules::protocol::Event::PotChanged { pot: 1 };
    let events = metadata["spec"]["events"].as_array().unwrap();
    assert_eq!(events.len(), 3);
    for spec in events {
        let (data, expected) = match spec["label"].as_str().unwrap() {
            "Game" => (event.encode(), ContractEvent::Game(event.clone())),
            "Transfer" => (
                (None::<Address>, Some(who), Id::U32(300)).encode(),
                ContractEvent::Transfer { from: None, to: Some(who), id: 300 },
            ),
            _ => (
                (who, who, None::<Id>, true).encode(),
                ContractEvent::Approval { owner: who, operator: who, id: None, approved: true },
            ),
        };
        let topic = parse_hex(spec["signature_topic"].as_str().unwrap()).unwrap();
        assert_eq!(ContractEvent::decode(&[topic], &data), Ok(expected));
    }
}

#[test]
fn the_embedded_code_is_what_the_metadata_describes() {
    assert_eq!(metadata()["source"]["hash"], code_hash().to_string());
}
