//! The feed's messages.

use crate::status::ChainStatus;
use chimera_client::Hash;
use chimera_play::view::{ContestSummary, EventFields};
use chimera_rules::protocol::Address;
use serde::Serialize;
use std::sync::Arc;
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Utf8Bytes;
use utoipa::ToSchema;

#[derive(Clone, Serialize, ToSchema)]
pub struct News {
    /// The time to measure deadlines by, in Unix seconds, since a player's own clock may be hours out.
    pub now: f64,
    /// Null while the node can't be reached.
    #[schema(required)]
    pub chain: Option<ChainStatus>,
    pub index: IndexStatus,
    /// It grows when events have been missed, so that whatever was read before may be stale.
    pub gaps: u32,
    /// The blocks with events that have joined the best chain since the last message, oldest first.
    /// A connection's first message has all of `unindexed`.
    #[schema(value_type = Vec<FeedBlock>)]
    pub blocks: Vec<Arc<FeedBlock>>,
    /// The best chain's blocks with events that the index lacks. One that is no longer listed has
    /// been indexed or dropped.
    pub unindexed: Vec<Hash>,
    /// The accounts that have sent or been sent tokens since the last message.
    pub paid: Vec<Address>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct IndexStatus {
    /// Every block up to this one is indexed.
    pub block: u32,
    /// The id of the index's newest event, or 0.
    pub last_event: u64,
    /// That event's block.
    pub last_event_block: u32,
    /// Whether the index is down, or has lacked a finalized block for too long.
    pub behind: bool,
}

#[derive(Serialize, ToSchema)]
pub struct FeedBlock {
    pub number: u32,
    pub hash: Hash,
    /// As in `/v1/events`, without the fields that the index adds.
    pub events: Vec<EventFields>,
    /// The duels and matches that its events are about, as it left them.
    pub contests: Vec<ContestSummary>,
}

/// One message, for those who heard the last and for those who have just come.
pub struct Edition {
    update: Utf8Bytes,
    greeting: News,
    made: Instant,
}

impl Edition {
    pub fn new(news: News, unindexed: Vec<Arc<FeedBlock>>) -> Self {
        let update = text(&news);
        let greeting = News { blocks: unindexed, paid: Vec::new(), ..news };
        Self { update, greeting, made: Instant::now() }
    }

    pub fn update(&self) -> Utf8Bytes {
        self.update.clone()
    }

    pub fn greeting(&self) -> Utf8Bytes {
        let now = self.greeting.now + self.made.elapsed().as_secs_f64();
        text(&News { now, ..self.greeting.clone() })
    }
}

fn text(news: &News) -> Utf8Bytes {
    serde_json::to_string(news).expect("news has no map, so it is always JSON").into()
}
