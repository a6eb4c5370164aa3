//! `SELECT` statements that both databases run, built from the filters that were given.

use chimera_rules::{Set, protocol::Address};
use sqlx::{Any, any::AnyArguments, query::Query};
use std::fmt;

/// A condition that no row meets. It stands for `IN ()`, which PostgreSQL refuses.
pub const NEVER: &str = "0 = 1";

/// A bound value. Text from a request reaches the database in no other way.
#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Arg {
    Integer(i64),
    Text(String),
}

/// A statement under construction. Each `?` in a condition stands for a bound value.
#[derive(Clone, Debug)]
pub struct Select {
    columns: String,
    from: String,
    conditions: Vec<String>,
    args: Vec<Arg>,
    tail: String,
}

impl Select {
    /// SQLite reads the tables of a `CROSS JOIN` in the order given, which queries use to start
    /// from the index that is already in the page's order.
    pub fn new(columns: &str, from: &str) -> Self {
        Self {
            columns: columns.to_owned(),
            from: from.to_owned(),
            conditions: Vec::new(),
            args: Vec::new(),
            tail: String::new(),
        }
    }

    pub fn column(mut self, column: &str) -> Self {
        self.columns = format!("{}, {column}", self.columns);
        self
    }

    pub fn with_columns(self, columns: &str) -> Self {
        Self { columns: columns.to_owned(), ..self }
    }

    /// This statement as a table, of which `columns` are selected.
    pub fn nested(self, columns: &str) -> Self {
        Self { args: self.args.clone(), ..Self::new(columns, &format!("({self}) AS nested")) }
    }

    /// Makes the last condition the first. Of two bounds on one column, SQLite seeks by the first.
    pub fn promote_last(mut self) -> Self {
        self.conditions.rotate_right(1);
        self
    }

    pub fn and(self, condition: &str) -> Self {
        self.and_all(condition, [])
    }

    pub fn and_with(self, condition: &str, arg: impl Into<Arg>) -> Self {
        self.and_all(condition, [arg.into()])
    }

    /// Adds the condition only if its value was given.
    pub fn and_if(self, condition: &str, arg: Option<impl Into<Arg>>) -> Self {
        match arg {
            Some(arg) => self.and_with(condition, arg),
            None => self,
        }
    }

    /// Whether `from` has a row that meets the conditions which `narrow` adds.
    pub fn and_exists(self, from: &str, narrow: impl FnOnce(Self) -> Self) -> Self {
        self.and_subquery("EXISTS", from, narrow)
    }

    pub fn and_not_exists(self, from: &str, narrow: impl FnOnce(Self) -> Self) -> Self {
        self.and_subquery("NOT EXISTS", from, narrow)
    }

    fn and_subquery(mut self, test: &str, from: &str, narrow: impl FnOnce(Self) -> Self) -> Self {
        // The subquery's values are numbered on from this statement's.
        let subquery = narrow(Self { args: self.args, ..Self::new("1", from) });
        self.conditions.push(format!("{test} ({subquery})"));
        Self { args: subquery.args, ..self }
    }

    pub fn and_in<T: Clone + Into<Arg>>(self, column: &str, values: &[T]) -> Self {
        if values.is_empty() {
            return self.and(NEVER);
        }
        let condition = format!("{column} IN ({})", placeholders(values.len()));
        self.and_all(&condition, values.iter().cloned().map(Into::into))
    }

    /// A statement for each value that `column` may have, or just this one if none is named.
    pub fn for_each<'a>(self, column: &str, values: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let condition = format!("{column} = ?");
        let each: Vec<_> = values.map(|value| self.clone().and_with(&condition, value)).collect();
        if each.is_empty() { vec![self] } else { each }
    }

    pub fn and_all(mut self, condition: &str, args: impl IntoIterator<Item = Arg>) -> Self {
        let mut numbered = String::new();
        let mut args = args.into_iter();
        for part in condition.split('?') {
            numbered += part;
            if let Some(arg) = args.next() {
                self.args.push(arg);
                numbered += &format!("${}", self.args.len());
            }
        }
        self.conditions.push(numbered);
        self
    }

    /// What follows the conditions: `ORDER BY`, `LIMIT` and the like.
    pub fn then(mut self, tail: &str) -> Self {
        self.tail = format!("{} {tail}", self.tail);
        self
    }

    /// Whether the database need not be asked.
    pub(super) fn matches_nothing(&self) -> bool {
        self.conditions.iter().any(|condition| condition == NEVER)
    }

    /// Binds the values to `text`, which is this statement as it displays.
    pub(super) fn bind(self, text: &str) -> Query<'_, Any, AnyArguments<'_>> {
        self.args.into_iter().fold(sqlx::query(text), |query, arg| match arg {
            Arg::Integer(integer) => query.bind(integer),
            Arg::Text(text) => query.bind(text),
        })
    }
}

pub fn placeholders(count: usize) -> String {
    vec!["?"; count].join(", ")
}

impl fmt::Display for Select {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SELECT {} FROM {}", self.columns, self.from)?;
        if !self.conditions.is_empty() {
            write!(f, " WHERE {}", self.conditions.join(" AND "))?;
        }
        f.write_str(&self.tail)
    }
}

impl fmt::Display for Arg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl From<i64> for Arg {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<u32> for Arg {
    fn from(integer: u32) -> Self {
        Self::Integer(integer.into())
    }
}

/// Times and event ids. One too large to store is later than all that are stored.
impl From<u64> for Arg {
    fn from(integer: u64) -> Self {
        Self::Integer(integer.try_into().unwrap_or(i64::MAX))
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Address> for Arg {
    fn from(address: Address) -> Self {
        Self::Text(address.to_string())
    }
}

impl From<Set> for Arg {
    fn from(set: Set) -> Self {
        set.name().into()
    }
}
