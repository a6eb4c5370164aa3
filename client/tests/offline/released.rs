//! Today's types against the bytes that each release wrote.

use chimera_play::{
    Event, Refusal,
    older::{
        decode_settings, decode_status,
        encodings::{
            Accepter, Duel, DuelStage, EventV2, Match, MatchEvent, MatchStage, MatchTerms, Play,
            Proposal, Settings, Terms,
        },
        renumber_v2_error,
    },
};
use chimera_rules::{
    Card, Condition, Deck, DeckError, Outcome, Seed, Set, Side, Slot, Tactic,
    elemental::{Element, Origin, Recipe, Tier},
    gabimon::Gabimon,
    natomon::Choice,
    protocol::{
        self, Account, Address, Beacon, CardId, CardRecord, ContestStatus as MatchStatus, Entrant,
        Fees, Lineup, Moment, Purchase, Recorded, Request, Work, psp34::*,
    },
    tournament::Prize,
    transcript::{Context, Proof, Signature, Transcript},
};
use codec::{DecodeAll, Encode};
use serde_json::Value;
use std::fmt::Debug;

/// The samples of both releases: each one's type, its value as `Debug` printed it, and its bytes.
fn samples() -> Vec<(String, String, Vec<u8>)> {
    let releases = [
        include_str!("../../../tests/fixtures/v1/wire.jsonl"),
        include_str!("../../../tests/fixtures/v2/wire.jsonl"),
    ];
    assert_eq!(releases.map(|samples| samples.lines().count()), [153, 71]);
    let read = |line| {
        let sample: Value = serde_json::from_str(line).unwrap();
        let [name, value, bytes] =
            ["type", "value", "bytes"].map(|key| sample[key].as_str().unwrap().to_owned());
        (name, value, hex::decode(bytes).unwrap())
    };
    releases.into_iter().flat_map(str::lines).map(read).collect()
}

fn round_trip<T: DecodeAll + Encode + Debug>(mut bytes: &[u8]) -> Option<(String, Vec<u8>)> {
    let value = T::decode_all(&mut bytes).ok()?;
    Some((format!("{value:?}"), value.encode()))
}

#[test]
fn every_wire_type_keeps_its_bytes() {
    for (name, value, bytes) in samples() {
        macro_rules! as_one_of {
            ($($type:ty),+ $(,)?) => {
                match &*name {
                    $(stringify!($type) => round_trip::<$type>(&bytes),)+
                    "Choice" => {
                        let choice = Choice::from_byte(bytes[0]);
                        Some((format!("{choice:?}"), vec![choice.to_byte()]))
                    }
                    "Event" => round_trip::<protocol::Event>(&bytes)
                        .or_else(|| round_trip::<chimera_play::older::encodings::Event>(&bytes)),
                    // Refusals and the status have tests below, and the others are only ever sent.
                    "Error" | "ErrorV2" | "Status" | "Listing" | "Offer" => continue,
                    other => panic!("{other} is not a type"),
                }
            };
        }
        let read = as_one_of! {
            Account, Address, Beacon, Card, CardRecord, Condition, Deck<CardId>, DeckError, Duel,
            DuelStage, Element, Entrant, Fees, Gabimon, Id, Lineup, Origin, Outcome, PSP34Error,
            Prize, Proposal, Purchase, Recipe, Request, Seed, Set, Settings, Side, Slot<CardId>,
            Tactic, Terms, Tier, Work,
            // Protocol 2 added these.
            Accepter, Context, EventV2, Match, MatchEvent, MatchStage, MatchStatus, MatchTerms,
            Moment, Play, Proof, Recorded, Signature, Transcript,
        };
        assert_eq!(read, Some((value.replace("PrizeClaimed", "PrizePaid"), bytes)), "{name}");
    }
}

#[test]
fn every_released_event_is_read_from_a_log_and_survives_being_stored_again() {
    for (name, value, bytes) in samples() {
        let stored = match &*name {
            "Event" => [&[0], &bytes[..]].concat(),
            "EventV2" => [&[3], &bytes[..]].concat(),
            "MatchEvent" => [&[3, 4, 9, 0, 0, 0], &bytes[..]].concat(),
            _ => continue,
        };
        let event = Event::decode_all(&mut &*stored).expect(&value);
        assert_eq!(Event::decode_all(&mut &*event.encode()), Ok(event));
    }
}

#[test]
fn every_refusal_that_an_older_game_can_still_give_keeps_its_name() {
    let never_caused =
        ["CommitmentUsed", "NotDeploymentOwner", "BeaconNotOverdue", "NoProposal", "AdoptTooEarly"];
    for (name, value, bytes) in samples() {
        let (refusal, expected) = match &*name {
            "Error" => (Refusal::decode(&[], &bytes), &*value),
            "ErrorV2" => {
                let wrapped = value.strip_prefix("V1(").and_then(|it| it.strip_suffix(')'));
                (Refusal::decode(&[], &renumber_v2_error(&bytes)), wrapped.unwrap_or(&value))
            }
            _ => continue,
        };
        match refusal {
            Some(Refusal::Older(refusal)) => assert_eq!(format!("{refusal:?}"), expected),
            Some(refusal) => assert_eq!(format!("{refusal:?}"), expected),
            None => assert!(never_caused.contains(&expected), "{expected}"),
        }
    }
}

#[test]
fn older_settings_and_counters_are_read_as_todays() {
    let sample = |wanted: &str| samples().into_iter().find(|(name, ..)| name == wanted).unwrap();
    let (_, value, bytes) = sample("Settings");
    let (settings, window) = decode_settings(&bytes).unwrap();
    let window = format!(" reveal_window: {},", window.unwrap());
    assert_eq!(format!("{settings:?}"), value.replace(&window, ""));
    assert_eq!(decode_settings(&settings.encode()), Some((settings, None)));

    let (_, value, bytes) = sample("Status");
    let status = decode_status(&bytes).unwrap();
    assert!(value.starts_with(format!("{status:?}").trim_end_matches(" }")));
    assert_eq!(decode_status(&status.encode()), Some(status));
    assert_eq!(decode_status(&bytes[1..]), None);
}
