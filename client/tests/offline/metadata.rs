//! The client's messages against the contract's own description of itself.

use chimera_client::{Message, code_hash, decode_event, messages::*};
use chimera_play::{
    Action, CardOffer, Contest, Event, calls::Payment, json::Money, older::encodings::EventV2,
};
use chimera_rules::{
    Deck, Set,
    beacon::EVMNET,
    elemental::Tier,
    parse_hex,
    protocol::{
        self, Address, ContestRecord, Fees, Kind, Listing, Mode, Offer, Player, Purchase, Settings,
        Terms, psp34::Id,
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

/// Of protocols 1 and 2.
fn released_metadata() -> [Value; 2] {
    [
        include_str!("../../../tests/fixtures/v1/chimera.json"),
        include_str!("../../../tests/fixtures/v2/chimera.json"),
    ]
    .map(|text| serde_json::from_str(text).unwrap())
}

const EXAMPLE: Settings = Settings {
    prices: [1; 3],
    fees: Fees { base: 1, card: 1, draw: 1 },
    bond: 1,
    royalty: 1,
    pot_share: 1,
    delay: 1,
    tournament_period: 1,
};

macro_rules! raw {
    ($($message:expr),+ $(,)?) => { vec![$($message.into_raw()),+] };
}

const WHO: Address = Address([1; 20]);

/// The messages that every protocol takes in the same bytes.
fn in_every_game() -> Vec<Message<Vec<u8>>> {
    let (who, deck) = (WHO, "1+2,3".parse::<Deck<_>>().unwrap());
    raw! {
        mint(Set::Gabimon, 2), fuse([1, 2]), evolve([1, 2, 3]), challenge(&deck),
        close(Kind::Duel.id(1)), settle(1, [5; 64], 2), offer(1, Some(2)), sponsor(1),
        request_draw(), withdraw(), transfer(who, 1), approve(who, Some(1), true), version(),
        owner(), settings(), beacon(), status(), quote(Purchase::Craft), account(who), cards(1, 2),
        request(1), collection_id(), balance_of(who), owner_of(1), allowance(who, who, None),
        total_supply(), get_attribute(1, "set"),
    }
}

fn since_v2() -> Vec<Message<Vec<u8>>> {
    raw! {
        cancel(Kind::Duel.id(1)), withdraw_to(WHO), set_name("Ash"), cancel(Kind::Match.id(1)),
        hurry_match(1), advance_match(1, &Proof::default(), true), close(Kind::Match.id(1)),
        match_count(),
    }
}

fn only_today() -> Vec<Message<Vec<u8>>> {
    let (deck, mode) = (Deck::single(1), Mode::Match { key: WHO, window: 5 });
    let (opponent, tier_cap, might_cap) = (Some(WHO), Some(Tier::ALL[1]), Some(4));
    let terms = Terms { set: Set::Natomon, stake: 3, opponent, tier_cap, might_cap, mode };
    let opener = Player { account: WHO, lineup: Deck(Vec::new()) };
    let offered = Contest::new(Kind::Match.id(1), ContestRecord::opened(terms, opener, 9));
    raw! {
        new(&EXAMPLE, &EVMNET), new_with_base_uri(&EXAMPLE, &EVMNET, "https://a/"),
        new_successor(&EXAMPLE, &EVMNET, "", WHO), copy_cards(1), predecessor(), refund(1), voided(),
        buy(1, Listing { price: 1, wear: 3 }), offer_many(&[Offer { id: 1, price: Some(2) }]),
        open_contest(&terms, &deck, 6), accept_contest(&offered, &deck, Some(WHO)),
        contests(Kind::Duel, 1, 2), match_with_key(WHO, WHO), unfinished_matches(WHO),
        enter_ladder(Set::Elemental, &deck), ladder(Set::Natomon),
    }
}

#[test]
fn each_message_has_the_contracts_selector_arguments_and_payability() {
    let (metadata, messages) = (metadata(), [in_every_game(), since_v2(), only_today()].concat());
    assert_eq!(
        messages.iter().map(|message| message.label).collect::<BTreeSet<_>>(),
        specs(&metadata).map(|spec| spec["label"].as_str().unwrap()).collect(),
    );
    check_messages(&metadata, messages);
}

#[test]
fn what_is_sent_to_an_older_game_has_that_contracts_selector_arguments_and_payability() {
    let ([v1, v2], deck) = (released_metadata(), Deck::single(1));
    let as_older = |action: Action| Message::from(action.call(2, 0).unwrap());
    let purchase = as_older(Action::Buy { id: 1, price: Money(1), prize: Money(2), wear: 3 });
    let offers = as_older(Action::OfferMany { offers: vec![CardOffer::new(1, Some(2), 3)] });
    let of_v1 = raw! {
        purchase, older::reveal(Kind::Duel.id(1), &deck, [4; 32]), older::claim(&[1]),
        older::prize(1), older::proposal(), older::duel(1), older::duel_of(WHO, [6; 32]),
    };
    let of_v2 = raw! {
        offers, older::reveal(Kind::Match.id(1), &deck, [4; 32]), older::claim(&[1, 2]),
        older::prizes(1, 2), older::duels(1, 2), older::matches(1, 2), older::match_of(WHO, [4; 32]),
    };
    check_messages(&v1, [in_every_game(), of_v1.clone()].concat());
    check_messages(&v2, [in_every_game(), since_v2(), of_v1, of_v2].concat());
}

fn specs(metadata: &Value) -> impl Iterator<Item = &Value> {
    ["constructors", "messages"].iter().flat_map(|kind| metadata["spec"][kind].as_array().unwrap())
}

fn check_messages(metadata: &Value, messages: Vec<Message<Vec<u8>>>) {
    let types: scale_info::PortableRegistry = serde_json::from_value(metadata.clone()).unwrap();
    for Message { label, data, value, .. } in messages {
        let spec = specs(metadata).find(|spec| spec["label"] == label).unwrap();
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
    let [v1, v2] = released_metadata();
    check_events(metadata(), 7);
    check_events(v2, 7);
    check_events(v1, 3);
}

fn check_events(metadata: Value, count: usize) {
    let who = Address([1; 20]);
    let (event, added) = (
        protocol::Event::PotChanged { pot: 1 },
        EventV2::Named { account: who, name: "Ash".into() },
    );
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
            "GameV2" => {
                let named = Event::Named { account: who, name: "Ash".into() };
                (added.encode(), named, (3u8, &added).encode())
            }
            _ethereum => {
                assert_eq!(decode_event(&topics, &added.encode()), Ok(None));
                continue;
            }
        };
        assert_eq!(decode_event(&topics, &data), Ok(Some(expected.clone())));
        assert!(expected.encode() == stored || spec["label"] == "GameV2");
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
        // A request may now be a ladder's entry. Every other variant must keep its index and fields.
        Value::Array(items) => {
            let released = items.iter().filter(|item| item["name"] != "Ladder");
            released.map(|item| spelt_out(item, metadata)).collect()
        }
        plain => plain.clone(),
    }
}

#[test]
fn every_message_that_stays_keeps_its_selector_and_the_types_of_its_arguments() {
    let now = metadata();
    let kept: BTreeSet<_> =
        [in_every_game(), since_v2()].concat().iter().map(|it| it.label).collect();
    for released in released_metadata() {
        for spec in specs(&released).filter(|spec| kept.contains(spec["label"].as_str().unwrap())) {
            let label = &spec["label"];
            let current = specs(&now).find(|it| it["label"] == *label).unwrap();
            let (before, after) = (spelt_out(spec, &released), spelt_out(current, &now));
            for part in ["selector", "args", "payable", "mutates"] {
                assert_eq!(before[part], after[part], "{label}");
            }
            // Refusals are one type now, and the settings and the status have lost fields.
            let is_changed = before["returnType"].to_string().contains("WrongPayment")
                || label == "settings"
                || label == "status";
            assert!(is_changed || before["returnType"] == after["returnType"], "{label}");
        }
    }
}

#[test]
fn the_embedded_code_is_what_the_metadata_describes() {
    assert_eq!(metadata()["source"]["hash"], code_hash().to_string());
}
