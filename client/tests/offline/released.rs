//! Today's types against the bytes that each release wrote.

use chimera_rules::{
    Card, Condition, Deck, DeckError, Outcome, Seed, Set, Side, Slot, Tactic,
    elemental::{Element, Origin, Recipe, Tier},
    gabimon::Gabimon,
    natomon::Choice,
    protocol::{psp34::*, *},
    tournament::Prize,
    transcript::{Context, Proof, Signature, Transcript},
};
use codec::{DecodeAll, Encode};
use serde_json::Value;
use std::fmt::Debug;

fn round_trip<T: DecodeAll + Encode + Debug>(mut bytes: &[u8]) -> (String, Vec<u8>) {
    let value = T::decode_all(&mut bytes).unwrap();
    (format!("{value:?}"), value.encode())
}

fn choice_round_trip(byte: u8) -> (String, Vec<u8>) {
    let choice = Choice::from_byte(byte);
    (format!("{choice:?}"), vec![choice.to_byte()])
}

#[test]
fn every_wire_type_keeps_its_bytes() {
    let releases = [
        include_str!("../../../tests/fixtures/v1/wire.jsonl"),
        include_str!("../../../tests/fixtures/v2/wire.jsonl"),
    ];
    assert_eq!(releases.map(|samples| samples.lines().count()), [153, 71]);
    for line in releases.into_iter().flat_map(str::lines) {
        let sample: Value = serde_json::from_str(line).unwrap();
        let [name, value, bytes] =
            ["type", "value", "bytes"].map(|key| sample[key].as_str().unwrap());
        let bytes = hex::decode(bytes).unwrap();
        macro_rules! as_one_of {
            ($($type:ty),+ $(,)?) => {
                match name {
                    $(stringify!($type) => round_trip::<$type>(&bytes),)+
                    "Choice" => choice_round_trip(bytes[0]),
                    other => panic!("{other} is not a type"),
                }
            };
        }
        let read = as_one_of! {
            Account, Address, Beacon, Card, CardRecord, Condition, Deck<CardId>, DeckError, Duel,
            DuelStage, Element, Entrant, Error, Event, Fees, Gabimon, Id, Lineup, Listing, Origin,
            Outcome, PSP34Error, Prize, Proposal, Purchase, Recipe, Request, Seed, Set, Settings,
            Side, Slot<CardId>, Status, Tactic, Terms, Tier, Work,
            // Protocol 2 added these.
            Accepter, Context, ErrorV2, EventV2, Match, MatchEvent, MatchStage, MatchStatus,
            MatchTerms, Moment, Offer, Play, Proof, Recorded, Signature, Transcript,
        };
        assert_eq!(read, (value.to_owned(), bytes), "{name}");
    }
}
