//! The log of events, backwards by the page or forwards from a place in it.

use super::{
    FromParams, MAX_PAGE, Money, Page, Paging, Params, Period, Result, Row, Snapshot,
    page::Order,
    params::{choose, each, one_of},
    period::Clock,
    select::Select,
    story::{BOOKKEEPING, IS_NO_ECHO, Story},
};
use crate::store::log;
use chimera_play::view::EventFields;
use chimera_rules::protocol::{Address, CardId};
use serde::Serialize;
use std::ops::RangeInclusive;
use utoipa::{
    IntoParams, PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

#[derive(Debug, Default, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EventFilter {
    /// Only these types, separated by commas: `minted,sold`.
    #[param(rename = "type", value_type = Option<Vec<Kind>>, inline, style = Form, explode = false)]
    kinds: Option<Vec<&'static str>>,
    /// Only events that concern this address.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    /// Only events that concern this card.
    card: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Telling {
    /// For a feed that people read: leaves out bookkeeping, and gives each event its `story`.
    #[param(required = false)]
    story: bool,
}

impl FromParams for Telling {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self { story: params.take("story")?.unwrap_or(false) })
    }
}

/// Stands for one of [`log::KINDS`] in the description.
struct Kind;

impl PartialSchema for Kind {
    fn schema() -> RefOr<Schema> {
        one_of(log::KINDS.iter().copied()).into()
    }
}

impl ToSchema for Kind {}

impl FromParams for EventFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        let kind = |text: &str| choose(text, log::KINDS).copied();
        Ok(Self {
            kinds: params.take_with("type", |text| each(text, kind))?,
            account: params.take("account")?,
            card: params.take("card")?,
        })
    }
}

impl EventFilter {
    pub fn of_card(card: CardId) -> Self {
        Self { card: Some(card), ..Self::default() }
    }

    /// The statement, and the column of its first table that holds the event's id.
    fn select(&self) -> (Select, &'static str) {
        let from = |first: &str| {
            Select::new("e.*, b.time", &format!("{first} events e CROSS JOIN blocks b"))
                .and("b.number = e.block")
        };
        let linked = |table| from(&format!("{table} k CROSS JOIN")).and("e.id = k.event");
        let (select, id) = match (self.card, self.account) {
            (Some(card), account) => {
                let concerns = "EXISTS (SELECT 1 FROM event_accounts a WHERE a.account = ? AND a.event = e.id)";
                (
                    linked("event_cards").and_with("k.card = ?", card).and_if(concerns, account),
                    "k.event",
                )
            }
            (None, Some(account)) => {
                (linked("event_accounts").and_with("k.account = ?", account), "k.event")
            }
            (None, None) => (from(""), "e.id"),
        };
        match &self.kinds {
            Some(kinds) => (select.and_in("e.kind", kinds), id),
            None => (select, id),
        }
    }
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
    fields: EventFields,
    /// What the card won, on a `tournament_drawn` in a list of one card's events.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    prize: Option<Money>,
    /// Only with `story=true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    story: Option<Story>,
}

fn fields(event: chimera_play::Event) -> Result<EventFields> {
    let fields = EventFields::of(event);
    Ok(fields.ok_or_else(|| crate::Error::Corrupt("the log has an event of no type".into()))?)
}

impl Event {
    fn read(row: &Row) -> Result<Self> {
        let (block, index): (u32, u32) = (row.get("block")?, row.get("tx_index")?);
        Ok(Self {
            id: row.get("id")?,
            block,
            time: row.get("time")?,
            transaction: format!("{block}-{index}"),
            fields: fields(row.decode("data")?)?,
            prize: None,
            story: None,
        })
    }
}

impl Snapshot {
    pub async fn activity(
        &mut self,
        (filter, telling): &(EventFilter, Telling),
        period: Period,
        paging: &Paging,
    ) -> Result<Page<Event>> {
        let (mut select, id) = filter.select();
        if telling.story {
            let kinds = BOOKKEEPING.join("', '");
            select = select.and(&format!("e.kind NOT IN ('{kinds}')")).and(IS_NO_ECHO);
        }
        let (select, order) =
            (period.bound(select, id, &Clock::EVENTS), Order::newest_first("events", id));
        let read = |row: &Row| {
            let logged = telling.story.then(|| row.decode("data")).transpose()?;
            Ok((Event::read(row)?, row.get("tx_index")?, logged))
        };
        let Page { items, next, total } = self.page(select, &order, paging, read).await?;
        let mut page = Page { items: Vec::new(), next, total };
        for (mut event, index, logged) in items {
            if let Some(logged) = logged {
                event.story = Some(self.story(event.id, [event.block, index], &logged).await?);
            }
            page.items.push(event);
        }
        if let Some(card) = filter.card {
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
        let (select, id) = filter.select();
        let select = select
            .and_all(&format!("{id} BETWEEN ? AND ?"), [first.into(), last.into()])
            .then(&format!("ORDER BY {id} LIMIT {MAX_PAGE}"));
        let events = self.all(select, Event::read).await?;
        let through = events.get(MAX_PAGE as usize - 1).map_or(last, |event| event.id);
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
    use serde_json::Value;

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
