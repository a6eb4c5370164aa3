//! Today's types against the bytes that the first release wrote.

use chimera_rules::{
    Card, Condition, Deck, DeckError, Outcome, Seed, Set, Side, Slot, Tactic,
    elemental::{Element, Origin, Recipe, Tier},
    gabimon::Gabimon,
    protocol::{psp34::*, *},
    tournament::Prize,
};
use codec::{DecodeAll, Encode};
use serde_json::Value;
use std::fmt::Debug;

fn round_trip<T: DecodeAll + Encode + Debug>(mut bytes: &[u8]) -> (String, Vec<u8>) {
    let value = T::decode_all(&mut bytes).unwrap();
    (format!("{value:?}"), value.encode())
}

#[test]
fn every_wire_type_keeps_its_bytes() {
    let samples = include_str!("../../../tests/fixtures/v1/wire.jsonl").lines();
    assert_eq!(samples.clone().count(), 153);
    for line in samples {
        let sample: Value = serde_json::from_str(line).unwrap();
        let [name, value, bytes] =
            ["type", "value", "bytes"].map(|key| sample[key].as_str().unwrap());
        let bytes = hex::decode(bytes).unwrap();
        macro_rules! as_one_of {
            ($($type:ty),+ $(,)?) => {
                match name {
                    $(stringify!($type) => round_trip::<$type>(&bytes),)+
                    other => panic!("{other} is not a type"),
                }
            };
        }
        let read = as_one_of! {
            Account, Address, Beacon, Card, CardRecord, Condition, Deck<CardId>, DeckError, Duel,
            DuelStage, Element, Entrant, Error, Event, Fees, Gabimon, Id, Lineup, Listing, Origin,
            Outcome, PSP34Error, Prize, Proposal, Purchase, Recipe, Request, Seed, Set, Settings,
            Side, Slot<CardId>, Status, Tactic, Terms, Tier, Work,
        };
        assert_eq!(read, (value.to_owned(), bytes), "{name}");
    }
}
