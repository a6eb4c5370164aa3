//! Keyset paging: a cursor holds the last row's sort key, which always ends in a unique column.

use super::{
    Error, Result, Snapshot,
    params::{FromParams, MAX_PAGE, Params},
    select::{Arg, Select, placeholders},
    snapshot::Row,
};
use serde::Serialize;
use std::cmp::Ordering;
use utoipa::{IntoParams, ToSchema};

const DEFAULT_PAGE: u32 = 50;

/// Part of a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `cursor` for the following page. It is null on the last.
    #[schema(required)]
    pub next: Option<String>,
    /// How many items all the pages hold. It is left out unless `total=true` asks for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub total: Option<u64>,
}

impl<T> Page<T> {
    /// A list that has no other page.
    pub fn whole(items: Vec<T>) -> Self {
        Self { items, next: None, total: None }
    }

    /// A page of a list that is in memory, where each item comes with its key.
    pub(super) fn of_all(mut all: Vec<Keyed<T>>, order: &Order, paging: &Paging) -> Result<Self> {
        let total = paging.total.then_some(all.len() as u64);
        let Cursor { passed, after } = order.read_cursor(paging.cursor.as_deref())?;
        all.retain(|(key, _)| after.is_empty() || order.compare(key, &after).is_gt());
        Ok(Self { total, ..Self::first_of(all, order, passed, paging.limit) })
    }

    fn first_of(mut rows: Vec<Keyed<T>>, order: &Order, passed: u32, limit: u32) -> Self {
        rows.sort_by(|(first, _), (second, _)| order.compare(first, second));
        let has_more = rows.len() > limit as usize;
        rows.truncate(limit as usize);
        let next = rows.last().filter(|_| has_more).map(|(key, _)| {
            order.write_cursor(&Cursor { passed: passed.saturating_add(limit), after: key.clone() })
        });
        Self { items: rows.into_iter().map(|(_, item)| item).collect(), next, total: None }
    }

    pub(super) fn try_map<U>(self, map: impl Fn(&T) -> Result<U>) -> Result<Page<U>> {
        let items = self.items.iter().map(map).collect::<Result<_>>()?;
        Ok(Page { items, next: self.next, total: self.total })
    }
}

/// An item, after the values that it is sorted by.
type Keyed<T> = (Vec<Arg>, T);

#[derive(Clone, Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items to return.
    #[param(required = false, minimum = 1, maximum = 200, default = 50)]
    pub limit: u32,
    /// The previous page's `next`.
    pub cursor: Option<String>,
    /// `true` also counts the whole list, which takes longer the longer it is.
    #[param(required = false)]
    pub total: bool,
}

impl Paging {
    /// The first page, as large as a page can be.
    pub const LARGEST: Self = Self { limit: MAX_PAGE, cursor: None, total: false };
}

impl FromParams for Paging {
    fn from_params(params: &mut Params) -> Result<Self> {
        let limit = params.take_with("limit", |text| {
            let limit = text.parse().ok().filter(|limit| (1..=MAX_PAGE).contains(limit));
            limit.ok_or_else(|| format!("a whole number from 1 to {MAX_PAGE}"))
        })?;
        let (cursor, total) = (params.take("cursor")?, params.take("total")?.unwrap_or(false));
        Ok(Self { limit: limit.unwrap_or(DEFAULT_PAGE), cursor, total })
    }
}

/// A column that a list is sorted by.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    Integer(&'static str),
    /// An address or an amount.
    Text(&'static str),
}

#[derive(Clone, Debug)]
pub struct Order {
    /// Goes into the cursor, so that one from another list or sort is refused.
    pub name: String,
    pub keys: Vec<Key>,
    pub descending: bool,
}

/// Where a page starts.
#[derive(Debug, Default, Eq, PartialEq)]
pub struct Cursor {
    /// How many rows the earlier pages held.
    pub passed: u32,
    after: Vec<Arg>,
}

impl Cursor {
    /// For a list that never changes, and so can be paged by counting.
    pub fn at(passed: u32) -> Self {
        Self { passed, after: Vec::new() }
    }
}

impl Key {
    pub fn column(self) -> &'static str {
        let (Self::Integer(column) | Self::Text(column)) = self;
        column
    }

    fn parse(self, text: &str) -> Option<Arg> {
        match self {
            Self::Integer(_) => text.parse().ok().map(Arg::Integer),
            Self::Text(_) => text.bytes().all(|b| b.is_ascii_alphanumeric()).then(|| text.into()),
        }
    }

    fn read(self, row: &Row, alias: &str) -> Result<Arg> {
        match self {
            Self::Integer(_) => row.get(alias).map(Arg::Integer),
            Self::Text(_) => row.get(alias).map(Arg::Text),
        }
    }
}

impl Order {
    pub fn newest_first(name: &str, id: &'static str) -> Self {
        Self { name: name.to_owned(), keys: vec![Key::Integer(id)], descending: true }
    }

    /// `Less` if `first` is listed earlier.
    fn compare(&self, first: &[Arg], second: &[Arg]) -> Ordering {
        if self.descending { second.cmp(first) } else { first.cmp(second) }
    }

    pub fn write_cursor(&self, cursor: &Cursor) -> String {
        let start = format!("{}.{}", self.name, cursor.passed);
        cursor.after.iter().fold(start, |text, value| format!("{text}.{value}"))
    }

    pub fn read_cursor(&self, text: Option<&str>) -> Result<Cursor> {
        let parse = |text: &str| {
            let mut parts = text.strip_prefix(&self.name)?.strip_prefix('.')?.split('.');
            let passed = parts.next()?.parse().ok()?;
            let after =
                self.keys.iter().map(|key| key.parse(parts.next()?)).collect::<Option<_>>()?;
            parts.next().is_none().then_some(Cursor { passed, after })
        };
        text.map_or(Some(Cursor::default()), parse).ok_or_else(|| {
            Error::must_be(
                "cursor",
                "the `next` of an earlier page of this list, in the same order",
            )
        })
    }
}

impl Select {
    /// The first `count` rows beyond the key `after`, with each row's key as `key0`, `key1`…
    pub(super) fn sorted(self, order: &Order, after: Vec<Arg>, count: u32) -> Self {
        let mut select = self;
        let columns: Vec<_> = order.keys.iter().map(|key| key.column()).collect();
        let (beyond, direction) = if order.descending { ("<", " DESC") } else { (">", "") };
        if !after.is_empty() {
            let (columns, values) = (columns.join(", "), placeholders(after.len()));
            select =
                select.and_all(&format!("({columns}) {beyond} ({values})"), after).promote_last();
        }
        for (index, column) in columns.iter().enumerate() {
            select = select.column(&format!("{column} AS key{index}"));
        }
        let sorted = columns.join(&format!("{direction}, "));
        select.then(&format!("ORDER BY {sorted}{direction} LIMIT {count}"))
    }
}

impl Snapshot {
    pub(super) async fn page<T>(
        &mut self,
        select: Select,
        order: &Order,
        paging: &Paging,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Page<T>> {
        self.merged_page(vec![select], order, paging, read).await
    }

    /// A page of the rows of several statements, which share none. Each can walk an index that is in
    /// the page's order, where one statement with `OR` would have to sort all its rows.
    pub(super) async fn merged_page<T>(
        &mut self,
        selects: Vec<Select>,
        order: &Order,
        paging: &Paging,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<Page<T>> {
        let Cursor { passed, after } = order.read_cursor(paging.cursor.as_deref())?;
        let (mut rows, mut total) = (Vec::new(), paging.total.then_some(0));
        for select in selects {
            if let Some(total) = &mut total {
                *total += self.count(select.clone()).await?;
            }
            // One row more than the page tells whether another page follows.
            for row in self.rows(select.sorted(order, after.clone(), paging.limit + 1)).await? {
                let keys = order.keys.iter().enumerate();
                let key = keys.map(|(index, key)| key.read(&row, &format!("key{index}")));
                rows.push((key.collect::<Result<_>>()?, row));
            }
        }
        Page { total, ..Page::first_of(rows, order, passed, paging.limit) }.try_map(read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn order(name: &str) -> Order {
        Order {
            name: name.into(),
            keys: vec![Key::Text("a"), Key::Integer("b")],
            descending: false,
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

        #[test]
        fn a_cursor_reads_back_only_in_its_own_order(passed: u32, text in "[0-9a-fx]{1,42}", id: i64) {
            let cursor = Cursor { passed, after: vec![Arg::Text(text), Arg::Integer(id)] };
            let written = order("price").write_cursor(&cursor);
            prop_assert_eq!(order("price").read_cursor(Some(&written)).unwrap(), cursor);
            for other in ["-price", "pri", "prize"] {
                prop_assert!(order(other).read_cursor(Some(&written)).is_err());
            }
        }

        #[test]
        fn any_text_is_refused_or_has_the_keys_types(rest in r"[0-9]{0,11}(\.[-0-9a\x00é']{0,3}){0,3}") {
            match order("price").read_cursor(Some(&format!("price.{rest}"))) {
                Ok(cursor) => prop_assert!(matches!(
                    &cursor.after[..],
                    [Arg::Text(text), Arg::Integer(_)] if !text.contains(['\0', '\''])
                )),
                Err(error) => prop_assert!(error.to_string().contains("`cursor`")),
            }
        }
    }
}
