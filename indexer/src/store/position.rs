//! How far an index has come.

use super::{column, schema};
use crate::Error;
use chimera_client::now;
use chimera_rules::protocol::Time;
use sqlx::{AnyConnection, Row};

/// How long an index counts as current after reaching the head, in seconds. The time spans several
/// heartbeats, so that restarting the writer doesn't take every API server out of service.
const READY_FOR: u64 = 30;

/// The cursor of an index. The cursor and the rows of its block commit together.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Position {
    /// Every block up to this one is indexed.
    pub block: u32,
    /// The chain's time at `block`.
    pub time: Time,
    /// The id of the newest event in the log, or 0.
    pub last_event: u64,
    /// The finalized head that the writer last saw.
    pub head: u32,
    /// While the tables are an older schema's: how much of their rebuild this process has done.
    pub rebuilt_percent: Option<u8>,
    /// The latest indexed block in which the contract emitted events, or 0.
    pub(crate) last_link: u32,
    /// When `block` was last seen to be the head, by the wall clock. 0 if that is unknown.
    pub(crate) caught_up_at: u64,
}

impl Position {
    /// Whether the index can be queried, and was at the finalized head within the last 30 seconds.
    pub fn is_ready(&self) -> bool {
        !self.needs_rebuild() && now().saturating_sub(self.caught_up_at) <= READY_FOR
    }

    /// The block of the newest event in the log, or 0.
    pub fn last_event_block(&self) -> u32 {
        self.last_link
    }

    /// Whether the tables are an older schema's, which nothing reads and nothing adds to.
    pub fn needs_rebuild(&self) -> bool {
        self.rebuilt_percent.is_some()
    }

    /// How many finalized blocks are known and not yet indexed.
    pub fn lag(&self) -> u32 {
        self.head.saturating_sub(self.block)
    }

    pub(crate) async fn read(db: &mut AnyConnection) -> Result<Self, Error> {
        let sql = "SELECT block, time, last_event, head, last_link, caught_up_at, version
                   FROM sync_state, chimera_schema";
        let row = sqlx::query(sql).fetch_one(db).await?;
        let version = schema::refuse_newer(row.try_get(6)?)?;
        Ok(Self {
            block: column::narrow(row.try_get(0)?)?,
            time: column::narrow(row.try_get(1)?)?,
            last_event: column::narrow(row.try_get(2)?)?,
            head: column::narrow(row.try_get(3)?)?,
            rebuilt_percent: (version < schema::VERSION).then_some(0),
            last_link: column::narrow(row.try_get(4)?)?,
            caught_up_at: column::narrow(row.try_get(5)?)?,
        })
    }

    pub(super) async fn write(&self, db: &mut AnyConnection) -> Result<(), Error> {
        sql!(
            "UPDATE sync_state
             SET block = $1, time = $2, last_event = $3, head = $4, last_link = $5,
                 caught_up_at = $6",
            self.block,
            self.time,
            self.last_event,
            self.head,
            self.last_link,
            self.caught_up_at,
        )
        .execute(db)
        .await?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readiness_lapses_without_a_heartbeat() {
        let seen = |ago| Position { caught_up_at: now() - ago, ..Position::default() };
        assert!(seen(0).is_ready());
        assert!(!seen(READY_FOR + 1).is_ready());
        assert!(!Position::default().is_ready());
    }
}
