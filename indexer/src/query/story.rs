//! What a feed for people needs besides an event's own fields, and which events it leaves out.

use super::{Result, Snapshot, contest_filter::all_of, select::Select};
use chimera_play::Event;
use chimera_rules::protocol::Address;
use serde::Serialize;
use utoipa::ToSchema;

/// The types that only keep the contract's books, or repeat another event.
pub(super) const BOOKKEEPING: [&str; 12] = [
    "approval",
    "beacon_adopted",
    "beacon_proposed",
    "condition_changed",
    "copied_through",
    "credited",
    "deployed",
    "duel_revealed",
    "pot_changed",
    "requested",
    "round_verified",
    "settled",
];

/// A condition on `events e`. A sale or a new card has a transfer beside it, which says nothing more.
pub(super) const IS_NO_ECHO: &str = "(e.kind <> 'transfer' OR NOT EXISTS (SELECT 1 FROM events o
    WHERE o.id BETWEEN e.id - 4 AND e.id + 4 AND o.block = e.block AND o.tx_index = e.tx_index
    AND o.kind || '' IN ('minted', 'copied', 'restored', 'sold')))";

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Story {
    /// A duel's or match's opener and accepter, who is null until there is one. An offer's seller,
    /// or a challenge's player. Other events name their accounts themselves.
    players: Vec<Option<Address>>,
    /// `tournament_drawn` on an offer that lapsed because its card won a prize.
    #[schema(required)]
    cause: Option<String>,
}

impl Snapshot {
    /// `place` is the event's block, and its transaction's index there.
    pub(super) async fn story(&mut self, id: u64, place: [u32; 2], event: &Event) -> Result<Story> {
        let mut story = Story::default();
        if let Some(contest) = event.contest() {
            if let Some(row) =
                self.row(all_of(contest.kind).and_with("c.id = ?", contest.number)).await?
            {
                let record: chimera_play::Contest = row.decode("record")?;
                story.players = chimera_rules::Side::BOTH.map(|side| record.account(side)).into();
            }
        } else if matches!(event, Event::Offered { .. } | Event::ChallengeFought { .. }) {
            let select = Select::new("account", "event_accounts").and_with("event = ?", id);
            story.players = self.all(select, |row| row.get("account")).await?;
        }
        if matches!(event, Event::Offered { price: None, .. }) {
            let draw = Select::new("kind", "events")
                .and_all("block = ? AND tx_index = ?", place.map(Into::into))
                .and("kind || '' = 'tournament_drawn'");
            story.cause = self.row(draw).await?.map(|row| row.get("kind")).transpose()?;
        }
        Ok(story)
    }
}
