//! A card query as SQL that starts from the best index.

use super::{
    access_path::{AccessPath, is_rare},
    filter::{CardConditions, CardFilter, Number, Range},
};
use crate::{
    query::{
        Period,
        page::{Key, Order},
        period::Clock,
        select::{Arg, Select, placeholders},
    },
    store::column,
};

/// The two ways to join the facet whose index gives the page's order.
const FACET_FIRST: &str = "card_traits walked CROSS JOIN cards c";
const FACET_SECOND: &str = "cards c CROSS JOIN card_traits walked";

/// Two forms of one condition: the first finds its cards by index, and the second tests each card.
const FIND_BY_FACET: &str = "c.id IN (SELECT t.card FROM card_traits t WHERE";
const CHECK_FACET: &str = "EXISTS (SELECT 1 FROM card_traits t WHERE t.card = c.id AND";
/// `LIKE` would take `%` and `_` in the word as wildcards.
const NAME_HAS: &str =
    "EXISTS (SELECT 1 FROM card_labels l WHERE l.card = c.id AND REPLACE(l.name, ?, '') <> l.name)";

impl CardFilter {
    pub(in crate::query) fn plan(
        &self,
        columns: &str,
        path: &AccessPath,
        period: Period,
    ) -> (Select, Order) {
        let (ledger, (select, keys)) = (&self.which.ledger, self.start(columns, path));
        // `||` hides the set's index from SQLite, which would prefer that index to one that is
        // narrower or in the page's order.
        let hide_set = path.is_narrow()
            || (ledger.for_sale == Some(true) && self.sort.by == Number::Id)
            || !matches!(self.sort.by, Number::Id | Number::RarityScore | Number::Price);
        let set = if hide_set { "c.card_set || '' = ?" } else { "c.card_set = ?" };
        let select = self.which.apply(select.and_if(set, ledger.set), path, Some(self.sort.by));
        let id = keys.last().map_or("c.id", |key| key.column());
        let select = period.bound(select, id, &Clock::CARDS);

        let sign = if self.sort.descending { "-" } else { "" };
        let name = format!("{sign}{}", self.sort.by.name());
        (select, Order { name, keys, descending: self.sort.descending })
    }

    /// Unless the filters leave few cards, the query walks an index that is already in the page's order,
    /// so that a page costs the same however many cards there are.
    fn start(&self, columns: &str, path: &AccessPath) -> (Select, Vec<Key>) {
        let few = path.is_narrow();
        let walking = |from, name: &str| {
            Select::new(columns, from).and("walked.card = c.id").and_with("walked.name = ?", name)
        };
        let exact = self.which.values.iter().find(|(_, values)| values.len() == 1);
        match (self.sort.by, exact) {
            (Number::Facet(name), _) => (
                walking(if few { FACET_SECOND } else { FACET_FIRST }, name)
                    .and("walked.number IS NOT NULL"),
                vec![Key::Integer("walked.number"), Key::Integer("walked.card")],
            ),
            (Number::Id, Some((name, values))) if !few => (
                walking(FACET_FIRST, name).and_with("walked.value = ?", values[0].as_str()),
                vec![Key::Integer("walked.card")],
            ),
            (Number::Id, _) => (Select::new(columns, "cards c"), vec![Number::Id.key()]),
            (number, _) => (
                Select::new(columns, "cards c")
                    .and(&format!("{} IS NOT NULL", number.key().column())),
                vec![number.key(), Number::Id.key()],
            ),
        }
    }
}

impl CardConditions {
    /// Adds every condition to a statement that has found its `cards c` in another way.
    pub(in crate::query) fn test(&self, select: Select) -> Select {
        self.apply(select.and_if("c.card_set || '' = ?", self.ledger.set), &AccessPath::Order, None)
    }

    /// Adds all but the set to a statement over `cards c`. A statement that is `sorted_by` a facet
    /// has joined the facet as `walked`.
    pub(in crate::query) fn apply(
        &self,
        select: Select,
        path: &AccessPath,
        sorted_by: Option<Number>,
    ) -> Select {
        let ledger = &self.ledger;
        let mut select = path
            .apply(select)
            .and_if("c.owner = ?", ledger.owner)
            .and_if("c.request = ?", ledger.request);
        if let Some(burned) = ledger.burned {
            select = select.and(if burned { "c.owner IS NULL" } else { "c.owner IS NOT NULL" });
        }
        if let Some(ids) = &ledger.ids {
            select = select.and_in("c.id", ids);
        }
        if let Some(for_sale) = ledger.for_sale {
            select = select.and(if for_sale { "c.price IS NOT NULL" } else { "c.price IS NULL" });
        }
        if let Some(has_prize) = ledger.has_prize {
            let condition = if has_prize { "c.prize > ?" } else { "c.prize = ?" };
            select = select.and_with(condition, Arg::Text(column::amount(0)));
        }
        for range in self.ranges.iter().filter(|it| !matches!(it.number, Number::Facet(_))) {
            select = range.bound(select, range.number.key().column());
        }
        match path {
            // The catalogue's cards were tested in memory, when their numbers were chosen.
            AccessPath::Numbers(_) => select,
            _ => self.test_names_and_facets(select, path, sorted_by),
        }
    }

    fn test_names_and_facets(
        &self,
        mut select: Select,
        path: &AccessPath,
        sorted_by: Option<Number>,
    ) -> Select {
        select = self.words.iter().fold(select, |select, word| select.and_with(NAME_HAS, &**word));
        for (name, values) in &self.values {
            let condition = format!("t.value IN ({})", placeholders(values.len()));
            let finds_few = matches!(path, AccessPath::Condition) && is_rare(name, values);
            let test = if finds_few { FIND_BY_FACET } else { CHECK_FACET };
            select =
                with_facet(select, test, name, &condition, values.iter().cloned().map(Arg::Text));
        }
        for range in &self.ranges {
            let Number::Facet(name) = range.number else { continue };
            select = if Some(range.number) == sorted_by {
                range.bound(select, "walked.number")
            } else {
                let (condition, args) = range.condition(range.number.key().column());
                with_facet(select, CHECK_FACET, name, &condition, args)
            };
        }
        select
    }
}

impl Range {
    pub fn bound(&self, select: Select, column: &str) -> Select {
        let (condition, args) = self.condition(column);
        select.and_all(&condition, args)
    }

    pub fn condition(&self, column: &str) -> (String, Vec<Arg>) {
        let bounds = [(">=", &self.min), ("<=", &self.max)].into_iter();
        let (conditions, args): (Vec<_>, _) = bounds
            .filter_map(|(sign, bound)| Some((format!("{column} {sign} ?"), bound.clone()?)))
            .unzip();
        (conditions.join(" AND "), args)
    }
}

fn with_facet(
    select: Select,
    test: &str,
    name: &str,
    condition: &str,
    args: impl IntoIterator<Item = Arg>,
) -> Select {
    select.and_all(
        &format!("{test} t.name = ? AND {condition})"),
        [name.into()].into_iter().chain(args),
    )
}
