//! An older game's events, as today's.

use super::{SealedEvent, encodings as old, records::UNREVEALED_DUEL};
use crate::Event;
use chimera_rules::{
    Side,
    protocol::{ContestEvent, Kind, MatchId, Play, Player, Recorded},
};
use codec::{DecodeAll, Encode};

/// Reads one of the `Game` events that only an older game emits.
pub fn decode_game_event(mut bytes: &[u8]) -> Option<Event> {
    let sealed = |duel, event| Event::Sealed { id: Kind::Duel.id(duel), event };
    Some(match old::Event::decode_all(&mut bytes).ok()? {
        old::Event::Deployed { owner, settings, beacon } => {
            let (settings, reveal_window) = settings.split();
            Event::Deployed { owner, settings, beacon, reveal_window }
        }
        old::Event::DuelOpened { duel, opener, terms, deadline } => {
            let (terms, seal) = terms.split();
            sealed(duel, SealedEvent::Opened { terms, opener, expires: deadline, seal })
        }
        old::Event::DuelAccepted { duel, accepter, lineup, deadline } => {
            let accepter = Player { account: accepter, lineup };
            sealed(duel, SealedEvent::Accepted { accepter, stage: UNREVEALED_DUEL, due: deadline })
        }
        old::Event::DuelRevealed { duel, lineup, request } => {
            sealed(duel, SealedEvent::Revealed { lineup, request: Some(request) })
        }
        old::Event::DuelFought { duel, request, outcome } => {
            sealed(duel, SealedEvent::Fought { request, outcome })
        }
        old::Event::DuelClosed { duel, forfeited } => {
            let event = ContestEvent::Closed { forfeited_by: forfeited.then_some(Side::First) };
            Event::Contest { id: Kind::Duel.id(duel), event }
        }
        old::Event::BeaconProposed { proposal } => Event::BeaconProposed { proposal },
        old::Event::BeaconAdopted { beacon, round } => Event::BeaconAdopted { beacon, round },
    })
}

/// The `Game` bytes of an event that only an older game emits, unless it is about a contest.
pub fn encode_game_event(event: &Event) -> Option<Vec<u8>> {
    let event = match event.clone() {
        Event::Deployed { owner, settings, beacon, reveal_window } => {
            let settings = old::Settings::new(settings, reveal_window?);
            old::Event::Deployed { owner, settings, beacon }
        }
        Event::BeaconProposed { proposal } => old::Event::BeaconProposed { proposal },
        Event::BeaconAdopted { beacon, round } => old::Event::BeaconAdopted { beacon, round },
        _ => return None,
    };
    Some(event.encode())
}

pub fn decode_v2_event(mut bytes: &[u8]) -> Option<Event> {
    Some(match old::EventV2::decode_all(&mut bytes).ok()? {
        old::EventV2::Configured { version, base_uri } => Event::Configured { version, base_uri },
        old::EventV2::DuelCancelled { duel, deadline } => {
            let event = ContestEvent::Cancelled { expires: deadline };
            Event::Contest { id: Kind::Duel.id(duel), event }
        }
        old::EventV2::PaidTo { account, to, amount } => Event::PaidTo { account, to, amount },
        old::EventV2::Named { account, name } => Event::Named { account, name },
        old::EventV2::Match { id, event } => of_match(id, event),
    })
}

fn of_match(id: MatchId, event: old::MatchEvent) -> Event {
    let id = Kind::Match.id(id);
    let (sealed, plain) =
        (|event| Event::Sealed { id, event }, |event| Event::Contest { id, event });
    match event {
        old::MatchEvent::Opened { opener, terms, expires, .. } => {
            let (terms, seal) = terms.split();
            sealed(SealedEvent::Opened { terms, opener, expires, seal })
        }
        old::MatchEvent::Accepted { accepter, due } => {
            let clock = Play::Hurried { due: due.time };
            let (accepter, stage) = accepter.split(Recorded::default(), clock);
            sealed(SealedEvent::Accepted { accepter, stage, due: due.time })
        }
        old::MatchEvent::Revealed { lineup } => {
            sealed(SealedEvent::Revealed { lineup, request: None })
        }
        old::MatchEvent::Cancelled { expires } => plain(ContestEvent::Cancelled { expires }),
        old::MatchEvent::Advanced { proof } => plain(ContestEvent::Advanced { proof }),
        old::MatchEvent::Hurried { against, due } => {
            plain(ContestEvent::Hurried { against, due: due.time })
        }
        old::MatchEvent::Settled { outcome, settler } => {
            plain(ContestEvent::Settled { outcome, settler })
        }
        old::MatchEvent::Closed { forfeited_by } => plain(ContestEvent::Closed { forfeited_by }),
    }
}
