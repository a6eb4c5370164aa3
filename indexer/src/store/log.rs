//! The event log, from which every other table follows.

use super::column;
use crate::Error;
use chimera_client::BlockLog;
use chimera_play::{Event, older::SealedEvent};
use chimera_rules::protocol::{ContestEvent, ContestId, Kind, Time};
use futures::{StreamExt, TryStreamExt};
use sqlx::{AnyConnection, Row, any::AnyRow};
use std::ops::RangeInclusive;

pub(super) struct LoggedEvent {
    pub id: u64,
    pub block: u32,
    pub time: Time,
    pub event: Event,
}

/// The pattern of a contest's event. A step that only one kind of contest has needs no kind.
macro_rules! step {
    (sealed $kind:ident $step:ident) => {
        Event::Sealed { id: ContestId { kind: Kind::$kind, .. }, event: SealedEvent::$step { .. } }
    };
    (sealed $step:ident) => {
        Event::Sealed { event: SealedEvent::$step { .. }, .. }
    };
    ($kind:ident $step:ident) => {
        Event::Contest {
            id: ContestId { kind: Kind::$kind, .. },
            event: ContestEvent::$step { .. },
        }
    };
    ($step:ident) => {
        Event::Contest { event: ContestEvent::$step { .. }, .. }
    };
}

macro_rules! kinds {
    ($($name:literal = $event:pat,)+) => {
        /// Every value of `events.kind`, which is the `type` of the event's JSON.
        pub(crate) const KINDS: &[&str] = &[$($name,)+];

        /// A link has no kind and is not logged, since the order of `blocks` says the same.
        pub(super) fn kind(event: &Event) -> Option<&'static str> {
            match event {
                Event::Linked { .. } => None,
                $($event => Some($name),)+
            }
        }
    };
}

kinds! {
    "transfer" = Event::Transfer { .. },
    "approval" = Event::Approval { .. },
    "deployed" = Event::Deployed { .. },
    "requested" = Event::Requested { .. },
    "round_verified" = Event::RoundVerified { .. },
    "settled" = Event::Settled { .. },
    "minted" = Event::Minted { .. },
    "condition_changed" = Event::ConditionChanged { .. },
    "duel_opened" = step!(Duel Opened) | step!(sealed Duel Opened),
    "duel_accepted" = step!(Duel Accepted) | step!(sealed Duel Accepted),
    "duel_revealed" = step!(sealed Duel Revealed),
    "duel_fought" = step!(Fought) | step!(sealed Fought),
    "duel_closed" = step!(Duel Closed),
    "duel_voided" = step!(Voided),
    "challenge_fought" = Event::ChallengeFought { .. },
    "ladder_fought" = Event::LadderEntered { defence: Some(_), .. },
    "ladder_seated" = Event::LadderEntered { defence: None, .. },
    "tournament_drawn" = Event::TournamentDrawn { .. },
    "prize_claimed" = Event::PrizePaid { .. },
    "sponsored" = Event::Sponsored { .. },
    "pot_changed" = Event::PotChanged { .. },
    "offered" = Event::Offered { .. },
    "sold" = Event::Sold { .. },
    "credited" = Event::Credited { .. },
    "withdrawn" = Event::Withdrawn { .. },
    "beacon_proposed" = Event::BeaconProposed { .. },
    "beacon_adopted" = Event::BeaconAdopted { .. },
    "predecessor_named" = Event::PredecessorNamed { .. },
    "copied" = Event::Copied { .. },
    "copied_through" = Event::CopiedThrough { .. },
    "queue_voided" = Event::QueueVoided { .. },
    "refunded" = Event::Refunded { .. },
    "restored" = Event::Restored { .. },
    "configured" = Event::Configured { .. },
    "duel_cancelled" = step!(Duel Cancelled),
    "paid_to" = Event::PaidTo { .. },
    "named" = Event::Named { .. },
    "match_opened" = step!(Match Opened) | step!(sealed Match Opened),
    "match_cancelled" = step!(Match Cancelled),
    "match_accepted" = step!(Match Accepted) | step!(sealed Match Accepted),
    "match_revealed" = step!(sealed Match Revealed),
    "match_advanced" = step!(Advanced),
    "match_hurried" = step!(Hurried),
    "match_last_call" = step!(LastCall),
    "match_settled" = step!(Settled),
    "match_closed" = step!(Match Closed),
}

/// The previous block with events, and this block's time.
pub(super) fn link(block: &BlockLog) -> Result<(u32, Time), Error> {
    let missing = || Error::Corrupt(format!("block {} does not start with a link", block.number));
    block.link().ok_or_else(missing)
}

/// Up to `limit` of the logged blocks that follow the logged block `after`, as the chain gave them.
pub(crate) async fn read(
    db: &mut AnyConnection,
    after: u32,
    limit: u32,
) -> Result<Vec<BlockLog>, Error> {
    let sql = "SELECT number, hash, time FROM blocks WHERE number > $1 ORDER BY number LIMIT $2";
    let rows: Vec<(i64, String, i64)> = sqlx::query_as(sql)
        .bind(i64::from(after))
        .bind(i64::from(limit))
        .fetch_all(&mut *db)
        .await?;

    let mut blocks = Vec::<BlockLog>::with_capacity(rows.len());
    for (number, hash, time) in rows {
        let previous = blocks.last().map_or(after, |block| block.number);
        let link = Event::Linked { previous, time: column::narrow(time)? };
        let sql = "SELECT tx_index, data FROM events WHERE block = $1 ORDER BY id";
        let logged: Vec<(i64, Vec<u8>)> =
            sqlx::query_as(sql).bind(number).fetch_all(&mut *db).await?;

        let first = logged.first().map_or(Ok(0), |(extrinsic, _)| column::narrow(*extrinsic))?;
        let mut events = vec![(first, link)];
        for (extrinsic, data) in logged {
            events.push((column::narrow(extrinsic)?, column::decode(&data)?));
        }
        let hash = hash.parse().map_err(|_| Error::Corrupt(format!("{hash:?} is not a hash")))?;
        blocks.push(BlockLog { number: column::narrow(number)?, hash, events });
    }
    Ok(blocks)
}

pub(super) async fn read_events(
    db: &mut AnyConnection,
    ids: RangeInclusive<u64>,
) -> Result<Vec<LoggedEvent>, Error> {
    let (first, last) = ids.into_inner();
    let query = sql!(
        "SELECT id, block, time, data FROM events JOIN blocks ON number = block
         WHERE id BETWEEN $1 AND $2 ORDER BY id",
        first,
        last,
    );
    let read = |row: AnyRow| {
        Ok::<_, Error>(LoggedEvent {
            id: column::narrow(row.try_get(0)?)?,
            block: column::narrow(row.try_get(1)?)?,
            time: column::narrow(row.try_get(2)?)?,
            event: column::decode(row.try_get(3)?)?,
        })
    };
    let events: Vec<_> = query.fetch(db).map(|row| read(row?)).try_collect().await?;
    if first + events.len() as u64 <= last {
        return Err(Error::Corrupt(format!("the log lacks some of events {first} to {last}")));
    }
    Ok(events)
}

/// The game's protocol, and any base of its cards' URIs. The deployment must be in the log.
pub(crate) async fn configuration(db: &mut AnyConnection) -> Result<(u32, Option<String>), Error> {
    let sql = "SELECT data FROM events WHERE kind = 'configured' ORDER BY id LIMIT 1";
    let data: Option<Vec<u8>> = sqlx::query_scalar(sql).fetch_optional(db).await?;
    Ok(match data.as_deref().map(column::decode).transpose()? {
        Some(Event::Configured { version, base_uri }) => {
            (version, Some(base_uri).filter(|base| !base.is_empty()))
        }
        _ => (1, None),
    })
}
