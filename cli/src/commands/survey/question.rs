//! Putting a question to the API, and showing its answer.

use crate::{
    failure::fail,
    filters, input,
    online::Online,
    printable,
    render::{self, table_or},
};
use anyhow::Result;
use chimera_rules::{
    Set,
    protocol::{Address, Time},
};
use clap::Args;
use serde_json::{Value, json};
use std::{fmt::Display, time::UNIX_EPOCH};

const PAGE: usize = 200;

#[derive(Args)]
pub struct Length {
    /// The most to list
    #[arg(long, default_value = "20", value_name = "N", value_parser = input::number::<usize>)]
    limit: usize,
    /// Only say how many there are
    #[arg(long)]
    total: bool,
}

#[derive(Args)]
pub struct Period {
    /// From this long ago, such as 7d, or from a day in UTC, such as 2026-12-24
    #[arg(long, value_name = "TIME", value_parser = When::parse)]
    since: Option<When>,
    /// Up to this long ago, or to the end of this day
    #[arg(long, value_name = "TIME", value_parser = When::parse)]
    until: Option<When>,
}

#[derive(Clone, Copy)]
enum When {
    Ago(u32),
    /// The day's first second.
    Day(Time),
}

impl When {
    fn parse(text: &str) -> Result<Self, String> {
        let day = humantime::parse_rfc3339(&format!("{}T00:00:00Z", text.trim())).ok();
        let day = day.and_then(|day| day.duration_since(UNIX_EPOCH).ok());
        let when =
            day.map(|day| Self::Day(day.as_secs())).or(input::seconds(text).ok().map(Self::Ago));
        when.ok_or_else(|| "give a length of time such as 7d, or a day such as 2026-12-24".into())
    }
}

#[derive(Clone)]
pub struct Question<'a> {
    online: &'a Online<'a>,
    parameters: Vec<(String, String)>,
}

impl<'a> Question<'a> {
    pub fn new(online: &'a Online<'a>) -> Self {
        Self { online, parameters: Vec::new() }
    }

    pub fn with(self, name: &str, value: impl Display) -> Self {
        self.with_any(name, Some(value))
    }

    pub fn with_any(mut self, name: &str, value: Option<impl Display>) -> Self {
        self.parameters.extend(value.map(|value| (name.into(), value.to_string())));
        self
    }

    /// Each is a set, `NAME=VALUE`, or else a word of a card's name.
    pub fn with_filters(mut self, filters: &[String]) -> Result<Self> {
        let mut words = Vec::new();
        for filter in filters {
            match (filter.split_once('='), input::name::<Set>(filter)) {
                (Some((name, value)), _) => {
                    self.parameters.push(filters::parameter(name, value, self.online)?)
                }
                (None, Ok(set)) => self = self.with("set", set),
                (None, Err(_)) => words.push(filter.as_str()),
            }
        }
        Ok(self.with_any("q", (!words.is_empty()).then(|| words.join(" "))))
    }

    pub async fn within(self, period: &Period) -> Result<Self> {
        let is_relative =
            [period.since, period.until].iter().any(|it| matches!(it, Some(When::Ago(_))));
        let now = if is_relative { self.online.game.chain().time().await? } else { 0 };
        let time = |when, into_day| match when {
            When::Ago(seconds) => now.saturating_sub(Time::from(seconds)),
            When::Day(start) => start + into_day,
        };
        let since = period.since.map(|when| time(when, 0));
        Ok(self
            .with_any("since", since)
            .with_any("until", period.until.map(|when| time(when, 86_399))))
    }

    /// The answer at a path under `/v1/`.
    pub async fn ask(&self, path: &str) -> Result<Value> {
        let api = self.online.api()?;
        let query = filters::query_string(&self.parameters)?;
        let (status, answer) = api.probe(&format!("v1/{path}?{query}")).await?;
        let message = text(&answer["error"]["message"]);
        match status {
            200 if answer.is_object() => Ok(answer),
            400 => fail!("bad_filter", "{message}"),
            404 => {
                fail!("api", "The game's API has no answer, and may be an older release. {message}")
            }
            _ => fail!("api", "The game's API answered {status}. {message}"),
        }
    }

    /// A list's items, or `None` if it was only to be counted, which has then been done.
    pub async fn list(self, path: &str, length: &Length) -> Result<Option<Vec<Value>>> {
        if length.total {
            let out = self.online.app.out;
            let total = self.with("total", true).with("limit", 1).ask(path).await?["total"].take();
            out.result(json!({ "total": total }), || text(&total));
            return Ok(None);
        }
        let (mut all, mut cursor) = (Vec::new(), None);
        // Counting the pages ends a list whose server never does.
        for _ in 0..length.limit.div_ceil(PAGE) {
            let next =
                self.clone().with("limit", length.limit.min(PAGE)).with_any("cursor", cursor);
            let page = next.ask(path).await?;
            all.extend_from_slice(items(&page));
            cursor = page["next"].as_str().map(String::from);
            if cursor.is_none() {
                break;
            }
        }
        all.truncate(length.limit);
        Ok(Some(all))
    }
}

pub fn items(page: &Value) -> &[Value] {
    page["items"].as_array().map_or(&[], Vec::as_slice)
}

/// A line of JSON for each item, or a table of them.
pub fn show<const N: usize>(
    online: &Online<'_>,
    items: &[Value],
    headings: [&str; N],
    row: impl Fn(&Value) -> [String; N],
) {
    let text = || table_or("Nothing matches.", headings, items.iter().map(row));
    online.app.out.list(items, Value::clone, text);
}

/// Any value as a cell. It is a server's, so it must stay in its own row.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => printable::line(text),
        other => printable::line(other),
    }
}

/// A row's value of a trait. A species has a name beside its number.
pub fn label(row: &Value) -> String {
    text(row.get("label").unwrap_or(&row["value"]))
}

pub fn money(online: &Online<'_>, value: &Value) -> String {
    text(value).parse().map(|amount| online.money(amount)).unwrap_or_default()
}

pub fn address(value: &Value) -> Option<Address> {
    value.as_str()?.parse().ok()
}

pub fn account(online: &Online<'_>, value: &Value) -> String {
    address(value).map(|address| online.name(address)).unwrap_or_default()
}

/// Looks up the name of every account in the items' fields.
pub async fn learn_names(online: &Online<'_>, items: &[Value]) {
    if !online.app.out.json {
        let fields = items.iter().filter_map(Value::as_object).flat_map(|item| item.values());
        online.learn_names(fields.filter_map(address).collect::<Vec<_>>()).await;
    }
}

pub fn date(value: &Value) -> String {
    value.as_u64().map(render::date).unwrap_or_default()
}
