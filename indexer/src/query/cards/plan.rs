//! A card query as SQL that starts from the best index.

use super::filter::{CardFilter, Number, Range};
use crate::{
    query::{
        page::{Key, Order},
        select::{Arg, Select, placeholders},
    },
    store::column,
};
use chimera_rules::{Frequency, Set};
use std::sync::LazyLock;

/// Where the facet that leads a query is joined.
const FACET_FIRST: &str = "card_traits lead CROSS JOIN cards c";
const FACET_SECOND: &str = "cards c CROSS JOIN card_traits lead";

/// Two forms of one condition: the first finds its cards by index, and the second tests each card.
const FIND_BY_FACET: &str = "c.id IN (SELECT t.card FROM card_traits t WHERE";
const CHECK_FACET: &str = "EXISTS (SELECT 1 FROM card_traits t WHERE t.card = c.id AND";
/// The most cards that are worth finding and sorting for each page.
const FEW: u32 = 320;

impl CardFilter {
    pub(in crate::query) fn plan(&self, columns: &str) -> (Select, Order) {
        let (mut select, keys) = self.start(columns);
        let ledger = &self.ledger;
        select = select
            .and(if ledger.burned { "c.owner IS NULL" } else { "c.owner IS NOT NULL" })
            .and_if("c.owner = ?", ledger.owner)
            .and_if("c.request = ?", ledger.request);
        // `||` hides the set's index from SQLite, which would prefer it to one that is narrower or in
        // the page's order.
        let hide_set = self.leaves_few()
            || (ledger.for_sale == Some(true) && self.sort.by == Number::Id)
            || !matches!(self.sort.by, Number::Id | Number::RarityScore | Number::Price);
        let set = if hide_set { "c.card_set || '' = ?" } else { "c.card_set = ?" };
        select = select.and_if(set, ledger.set);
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
        for (name, values) in &self.values {
            let condition = format!("t.value IN ({})", placeholders(values.len()));
            let test = if is_rare(name, values) { FIND_BY_FACET } else { CHECK_FACET };
            select =
                with_facet(select, test, name, &condition, values.iter().cloned().map(Arg::Text));
        }
        select = self.ranges.iter().fold(select, |select, range| self.within(select, range));

        let sign = if self.sort.descending { "-" } else { "" };
        let name = format!("{sign}{}", self.sort.by.name());
        (select, Order { name, keys, descending: self.sort.descending })
    }

    /// Whether the filters leave so few cards that it is best to find them all, and then sort.
    fn leaves_few(&self) -> bool {
        let ledger = &self.ledger;
        ledger.owner.is_some()
            || ledger.ids.is_some()
            || ledger.request.is_some()
            || ledger.has_prize == Some(true)
            || self.values.iter().any(|(name, values)| is_rare(name, values))
    }

    /// Unless the filters leave few cards, this walks an index that is already in the page's order,
    /// so that a page costs the same however many cards there are.
    fn start(&self, columns: &str) -> (Select, Vec<Key>) {
        let few = self.leaves_few();
        let led_by = |from, name: &str| {
            Select::new(columns, from).and("lead.card = c.id").and_with("lead.name = ?", name)
        };
        let exact = self.values.iter().find(|(_, values)| values.len() == 1);
        match (self.sort.by, exact) {
            (Number::Facet(name), _) => (
                led_by(if few { FACET_SECOND } else { FACET_FIRST }, name)
                    .and("lead.number IS NOT NULL"),
                vec![Key::Integer("lead.number"), Key::Integer("lead.card")],
            ),
            (Number::Id, Some((name, values))) if !few => (
                led_by(FACET_FIRST, name).and_with("lead.value = ?", values[0].as_str()),
                vec![Key::Integer("lead.card")],
            ),
            (Number::Id, _) => (Select::new(columns, "cards c"), vec![Number::Id.key()]),
            (number, _) => (
                Select::new(columns, "cards c")
                    .and(&format!("{} IS NOT NULL", number.key().column())),
                vec![number.key(), Number::Id.key()],
            ),
        }
    }

    fn within(&self, select: Select, range: &Range) -> Select {
        let bounds = [(">=", &range.min), ("<=", &range.max)];
        let bounds = bounds.into_iter().filter_map(|(sign, bound)| Some((sign, bound.clone()?)));
        let (signs, args): (Vec<_>, Vec<_>) = bounds.unzip();
        let condition = |column: &str| {
            signs.iter().map(|sign| format!("{column} {sign} ?")).collect::<Vec<_>>().join(" AND ")
        };
        let column = range.number.key().column();
        match range.number {
            Number::Facet(_) if range.number == self.sort.by => {
                select.and_all(&condition("lead.number"), args)
            }
            Number::Facet(name) => with_facet(select, CHECK_FACET, name, &condition(column), args),
            _ => select.and_all(&condition(column), args),
        }
    }
}

/// Whether few cards would have any of `values`, even with every set sold out.
fn is_rare(name: &str, values: &[String]) -> bool {
    static ODDS: LazyLock<Vec<Frequency>> =
        LazyLock::new(|| Set::ALL.map(Set::frequencies).concat());
    let of_trait = ODDS.iter().filter(|odds| odds.name == name);
    let chosen = of_trait.filter(|odds| values.contains(&odds.value.to_string()));
    let cards: u32 = chosen.map(|odds| u32::from(odds.count)).sum();
    // Stats have no listed odds, but these two each name one card.
    matches!(name, "height" | "number") || (1..=FEW).contains(&cards)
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
