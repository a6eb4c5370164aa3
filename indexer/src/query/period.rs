//! `since` and `until`. Ids rise with time, so a span of time is a span of ids, and any index that
//! ends in the id serves it.

use super::{Error, FromParams, Params, Result, select::Select};
use utoipa::IntoParams;

/// Milliseconds since 1973 are more than this, and seconds won't be for 3,000 years.
const LATEST_TIME: u64 = 100_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Period {
    /// At this Unix time or later.
    since: Option<u64>,
    /// At this Unix time or earlier.
    until: Option<u64>,
}

impl FromParams for Period {
    fn from_params(params: &mut Params) -> Result<Self> {
        let time = |text: &str| {
            let time = text.parse().ok().filter(|&time| time <= LATEST_TIME);
            time.ok_or_else(|| "a Unix time in seconds, such as 1790000000".to_owned())
        };
        match (params.take_with("since", time)?, params.take_with("until", time)?) {
            (Some(since), Some(until)) if until < since => {
                Err(Error::must_be("until", "no earlier than `since`"))
            }
            (since, until) => Ok(Self { since, until }),
        }
    }
}

/// Where the rows of a list have their times.
pub(super) struct Clock {
    /// A `FROM` clause that ends in `WHERE` or `AND`.
    from: &'static str,
    /// The columns of an index: the time first, and the id last.
    keys: &'static [&'static str],
}

impl Clock {
    pub const CARDS: Self = Self { from: "cards w WHERE", keys: &["w.minted_at", "w.id"] };
    pub const DUELS: Self =
        Self { from: "contests w WHERE w.kind = 'duel' AND", keys: &["w.opened_at", "w.id"] };
    pub const MATCHES: Self =
        Self { from: "contests w WHERE w.kind = 'match' AND", keys: &["w.opened_at", "w.id"] };
    pub const REQUESTS: Self = Self { from: "requests w WHERE", keys: &["w.requested_at", "w.id"] };
    pub const SALES: Self = Self { from: "sales w WHERE", keys: &["w.sold_at", "w.id"] };
    pub const EVENTS: Self = Self {
        from: "blocks v JOIN events w ON w.block = v.number WHERE",
        keys: &["v.time", "v.number", "w.id"],
    };

    /// A subquery for the id of the first row from a time on, or of the last up to it.
    fn nearest(&self, sign: &str, direction: &str) -> String {
        let (from, time) = (self.from, self.keys[0]);
        let order = self.keys.join(&format!("{direction}, "));
        format!("(SELECT w.id FROM {from} {time} {sign} ? ORDER BY {order}{direction} LIMIT 1)")
    }
}

impl Period {
    pub(super) fn between(since: u64, until: u64) -> Self {
        Self { since: Some(since), until: Some(until) }
    }

    /// The time that both periods hold.
    pub(super) fn within(self, other: Self) -> Self {
        let until = self.until.into_iter().chain(other.until).min();
        Self { since: self.since.max(other.since), until }
    }

    /// `id` is the column of `select` that holds an id of the clock's table.
    pub(super) fn bound(self, select: Select, id: &str, clock: &Clock) -> Select {
        select
            .and_if(&format!("{id} >= {}", clock.nearest(">=", "")), self.since)
            .and_if(&format!("{id} <= {}", clock.nearest("<=", " DESC")), self.until)
    }
}
