//! The log of events, backwards by the page or forwards from a place in it.

use super::{
    MAX_PAGE, Money, Page, Paging, Period, Result, Row, Snapshot, event_filter::EventFilter,
    page::Order, period::Clock, select::Select,
};
use chimera_play::view::EventFields;
use chimera_rules::protocol::{Address, CardId, ContestId};
use serde::Serialize;
use std::ops::RangeInclusive;
use utoipa::ToSchema;

/// The most events that one read of a stream looks through, so that a filter which matches nothing
/// can't hold the database for long.
const MOST_SCANNED: u64 = 20_000;

/// The events `e`, found through the rows `k` of a `table` that lists them, or else all of them.
pub(super) fn logged_in(table: Option<&str>) -> Select {
    let events = |first: &str| {
        Select::new("e.*, b.time", &format!("{first} events e CROSS JOIN blocks b"))
            .and("b.number = e.block")
    };
    table.map_or(events(""), |table| events(&format!("{table} k CROSS JOIN")).and("e.id = k.event"))
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Event {
    /// From 1, and the same in every index of the deployment.
    pub id: u64,
    pub block: u32,
    time: u64,
    /// The block and the transaction's index in it, as explorers name them: `1234-2`.
    transaction: String,
    #[serde(flatten)]
    pub(super) fields: EventFields,
    /// What the card won, on a `tournament_drawn` in a list of one card's events.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    prize: Option<Money>,
    /// On any event of a duel or a match: the opener, and the accepter or null. On a ladder's fight:
    /// the entrant and the rival. On an offer or a challenge: the seller or the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) players: Option<Vec<Option<Address>>>,
    /// `tournament_drawn`, on an offer that lapsed because its card won a prize.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) cause: Option<String>,
    #[serde(skip)]
    pub(super) tx_index: u32,
    #[serde(skip)]
    pub(super) contest: Option<ContestId>,
}

impl Event {
    /// `prize`, `players` and `cause` are left out.
    pub(super) fn read(row: &Row) -> Result<Self> {
        let (block, tx_index): (u32, u32) = (row.get("block")?, row.get("tx_index")?);
        let logged: chimera_play::Event = row.decode("data")?;
        let untyped = || crate::Error::Corrupt("the log has an event of no type".into());
        Ok(Self {
            id: row.get("id")?,
            block,
            time: row.get("time")?,
            transaction: format!("{block}-{tx_index}"),
            contest: logged.contest(),
            fields: EventFields::of(logged).ok_or_else(untyped)?,
            prize: None,
            players: None,
            cause: None,
            tx_index,
        })
    }
}

impl Snapshot {
    pub async fn activity(
        &mut self,
        filter: &EventFilter,
        period: Period,
        paging: &Paging,
    ) -> Result<Page<Event>> {
        let (selects, id) = self.selects_for_page(filter).await?;
        let selects = selects.into_iter().map(|it| period.bound(it, id, &Clock::EVENTS)).collect();
        let order = Order::newest_first("events", id);
        let mut page = self.merged_page(selects, &order, paging, Event::read).await?;
        self.add_players_and_causes(&mut page.items).await?;
        if let Some(card) = filter.only_card() {
            self.add_prizes_of(card, &mut page.items).await?;
        }
        Ok(page)
    }

    async fn add_prizes_of(&mut self, card: CardId, events: &mut [Event]) -> Result<()> {
        for event in events {
            if let EventFields::TournamentDrawn { tournament, .. } = event.fields {
                let won = Select::new("amount", "prizes").and_with("tournament = ?", tournament);
                let won = self.row(won.and_with("card = ?", card)).await?;
                event.prize = won.map(|row| row.get("amount")).transpose()?;
            }
        }
        Ok(())
    }

    /// The first matches among the events `ids`, and the last id that was looked at.
    pub async fn events_in(
        &mut self,
        filter: &EventFilter,
        ids: RangeInclusive<u64>,
    ) -> Result<(Vec<Event>, u64)> {
        // A database that was restored or failed over may be behind what the caller has seen.
        let (first, last) = (*ids.start(), self.position.last_event.min(*ids.end()));
        let mut through = last.min(first.saturating_add(MOST_SCANNED));
        let ((selects, id), mut events) = (filter.selects(), Vec::new());
        for select in selects {
            let select = select
                .and_all(&format!("{id} BETWEEN ? AND ?"), [first.into(), through.into()])
                .then(&format!("ORDER BY {id} LIMIT {MAX_PAGE}"));
            events.extend(self.all(select, Event::read).await?);
            events.sort_by_key(|event| event.id);
            events.truncate(MAX_PAGE as usize);
            through = events.get(MAX_PAGE as usize - 1).map_or(through, |event| event.id);
        }
        self.add_players_and_causes(&mut events).await?;
        Ok((events, through))
    }

    /// The last event in or before `block`, or 0.
    pub async fn last_event_by(&mut self, block: u32) -> Result<u64> {
        let select = Select::new("id", "events").and_with("block <= ?", block);
        self.row(select.then("ORDER BY block DESC, id DESC"))
            .await?
            .map_or(Ok(0), |row| row.get("id"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::log;
    use serde_json::Value;
    use utoipa::PartialSchema;

    #[test]
    fn the_types_to_filter_by_are_those_that_events_have() {
        let schema = serde_json::json!(EventFields::schema());
        let variants = schema["oneOf"].as_array().unwrap().iter();
        // A variant with flattened fields is made of parts, of which one has the type.
        let name = |part: &Value| part["properties"]["type"]["enum"][0].as_str().map(String::from);
        let type_of =
            |it: &Value| name(it).or_else(|| it["allOf"].as_array()?.iter().find_map(name));
        let types: Vec<_> = variants.map(|it| type_of(it).unwrap()).collect();
        assert_eq!(types, log::KINDS);
    }
}
