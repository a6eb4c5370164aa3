//! The event log, from which every other table follows.

use super::column;
use crate::Error;
use chimera_client::{BlockEvents, ContractEvent, EventRecord};
use chimera_rules::protocol::{Event, Time};
use sqlx::AnyConnection;

macro_rules! kinds {
    ($($variant:ident = $name:literal,)+) => {
        /// Every value of `events.kind`.
        pub(crate) const KINDS: &[&str] = &["transfer", "approval", $($name),+];

        pub(super) fn kind(event: &ContractEvent) -> &'static str {
            match event {
                ContractEvent::Transfer { .. } => "transfer",
                ContractEvent::Approval { .. } => "approval",
                ContractEvent::Game(Event::Linked { .. }) => "linked",
                $(ContractEvent::Game(Event::$variant { .. }) => $name,)+
            }
        }
    };
}

// A link is not logged: the order of `blocks` says the same.
kinds! {
    Deployed = "deployed",
    Requested = "requested",
    RoundVerified = "round_verified",
    Settled = "settled",
    Minted = "minted",
    ConditionChanged = "condition_changed",
    DuelOpened = "duel_opened",
    DuelAccepted = "duel_accepted",
    DuelRevealed = "duel_revealed",
    DuelFought = "duel_fought",
    DuelClosed = "duel_closed",
    ChallengeFought = "challenge_fought",
    TournamentDrawn = "tournament_drawn",
    PrizeClaimed = "prize_claimed",
    Sponsored = "sponsored",
    PotChanged = "pot_changed",
    Offered = "offered",
    Sold = "sold",
    Credited = "credited",
    Withdrawn = "withdrawn",
    BeaconProposed = "beacon_proposed",
    BeaconAdopted = "beacon_adopted",
}

/// The previous block with events, and this block's time.
pub(super) fn link(block: &BlockEvents) -> Result<(u32, Time), Error> {
    let missing = || Error::Corrupt(format!("block {} does not start with a link", block.number));
    block.link().ok_or_else(missing)
}

/// Up to `limit` of the logged blocks that follow the logged block `after`, as the chain gave them.
pub(crate) async fn read(
    db: &mut AnyConnection,
    after: u32,
    limit: u32,
) -> Result<Vec<BlockEvents>, Error> {
    let sql = "SELECT number, hash, time FROM blocks WHERE number > $1 ORDER BY number LIMIT $2";
    let rows: Vec<(i64, String, i64)> = sqlx::query_as(sql)
        .bind(i64::from(after))
        .bind(i64::from(limit))
        .fetch_all(&mut *db)
        .await?;

    let mut blocks = Vec::<BlockEvents>::with_capacity(rows.len());
    for (number, hash, time) in rows {
        let previous = blocks.last().map_or(after, |block| block.number);
        let link = ContractEvent::Game(Event::Linked { previous, time: column::narrow(time)? });
        let sql = "SELECT tx_index, data FROM events WHERE block = $1 ORDER BY id";
        let logged: Vec<(i64, Vec<u8>)> =
            sqlx::query_as(sql).bind(number).fetch_all(&mut *db).await?;

        let first = logged.first().map_or(Ok(0), |(extrinsic, _)| column::narrow(*extrinsic))?;
        let mut events = vec![EventRecord { extrinsic: first, event: link }];
        for (extrinsic, data) in logged {
            let (extrinsic, event) = (column::narrow(extrinsic)?, column::decode(&data)?);
            events.push(EventRecord { extrinsic, event });
        }
        let hash = hash.parse().map_err(|_| Error::Corrupt(format!("{hash:?} is not a hash")))?;
        blocks.push(BlockEvents { number: column::narrow(number)?, hash, events });
    }
    Ok(blocks)
}
