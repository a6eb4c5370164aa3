//! Which events a list or a stream holds, and the statements that find them.

use super::{
    FromParams, Params, Result, Snapshot,
    cards::{CardConditions, Range},
    events::logged_in,
    params::{choose, each, one_of},
    select::{Arg, Select},
};
use crate::store::log;
use chimera_rules::protocol::{Address, CardId};
use utoipa::{
    IntoParams, PartialSchema, ToSchema,
    openapi::{
        RefOr, Schema,
        path::{Parameter, ParameterIn},
    },
};

/// The types that only keep the contract's books, or repeat another event.
const BOOKKEEPING: &str = "'approval', 'beacon_adopted', 'beacon_proposed', 'condition_changed',
    'copied_through', 'credited', 'deployed', 'duel_revealed', 'pot_changed', 'requested',
    'round_verified', 'settled'";

/// A sale or a new card has a transfer of that card beside it, which says nothing more. One
/// request's events are within 64 of each other, which bounds the search of the card's history.
const IS_NO_ECHO: &str = "(e.kind <> 'transfer' OR NOT EXISTS (SELECT 1
    FROM event_cards moved CROSS JOIN event_cards told CROSS JOIN events o
    WHERE moved.event = e.id AND told.card = moved.card AND told.event BETWEEN e.id - 64 AND e.id + 64
    AND o.id = told.event AND o.block + 0 = e.block AND o.tx_index = e.tx_index
    AND o.kind || '' IN ('minted', 'copied', 'restored', 'sold')))";

/// What the filter on a Gabimon's `type` is called here, where `type` is the event's.
const CARD_TYPE: &str = "card_type";

#[derive(Debug, Default)]
pub struct EventFilter {
    which: Subjects,
    cards: Option<CardConditions>,
    /// Bounds on the price of the offer or the sale itself, and not on what its card asks now.
    prices: Option<Range>,
}

#[derive(Debug, Default, IntoParams)]
#[into_params(parameter_in = Query)]
struct Subjects {
    /// Only these types, separated by commas: `minted,sold`.
    #[param(rename = "type", value_type = Option<Vec<Kind>>, inline, style = Form, explode = false)]
    kinds: Option<Vec<&'static str>>,
    /// Only events that concern any of these addresses, separated by commas.
    #[param(rename = "account", value_type = Option<Vec<String>>, style = Form, explode = false)]
    accounts: Option<Vec<Address>>,
    /// Only events that concern any of these cards, separated by commas.
    #[param(rename = "card", value_type = Option<Vec<u32>>, style = Form, explode = false)]
    ids: Option<Vec<CardId>>,
    /// For people to read: leaves out the transfer beside a new card or a sale, and bookkeeping
    /// that `type` does not ask for.
    #[param(required = false)]
    story: bool,
}

/// Stands for one of [`log::KINDS`] in the description.
struct Kind;

impl PartialSchema for Kind {
    fn schema() -> RefOr<Schema> {
        one_of(log::KINDS.iter().copied()).into()
    }
}

impl ToSchema for Kind {}

impl IntoParams for EventFilter {
    fn into_params(place: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let mut of_cards = CardConditions::into_params(&place);
        of_cards
            .iter_mut()
            .filter(|it| it.name == "type")
            .for_each(|it| it.name = CARD_TYPE.into());
        [Subjects::into_params(&place), of_cards].concat()
    }
}

impl FromParams for EventFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        let kind = |text: &str| choose(text, log::KINDS).copied();
        let which = Subjects {
            kinds: params.take_with("type", |text| each(text, kind))?,
            accounts: params.take("account")?,
            ids: params.take("card")?,
            story: params.take("story")?.unwrap_or(false),
        };
        let unread = params.unread();
        let (cards, prices) =
            params.read_renamed::<CardConditions>("type", CARD_TYPE)?.with_price_apart();
        Ok(Self { which, cards: (params.unread() < unread).then_some(cards), prices })
    }
}

impl EventFilter {
    pub fn of_card(card: CardId) -> Self {
        Self { which: Subjects { ids: Some(vec![card]), ..Subjects::default() }, ..Self::default() }
    }

    /// The card whose history this is, if it is just one card's.
    pub(super) fn only_card(&self) -> Option<CardId> {
        self.which.ids.as_deref().filter(|ids| ids.len() == 1).map(|ids| ids[0])
    }

    /// Statements that share no event, and the column of their first table that holds an event's id.
    pub(super) fn selects(&self) -> (Vec<Select>, &'static str) {
        let Subjects { accounts, ids, .. } = &self.which;
        let (selects, id) = match (ids, accounts) {
            (Some(ids), _) => (each_subject("event_cards", "card", ids), "k.event"),
            (None, Some(accounts)) => {
                (each_subject("event_accounts", "account", accounts), "k.event")
            }
            (None, None) => match &self.prices {
                Some(prices) => (
                    vec![prices.bound(logged_in(Some("event_prices")), "k.price || ''")],
                    "k.event",
                ),
                None => (vec![logged_in(None)], "e.id"),
            },
        };
        (selects.into_iter().map(|select| self.narrow(select, id)).collect(), id)
    }

    /// Adds the conditions that the first table has not met already. `id` is that table's column for
    /// the event, so that a subquery can rule an event out before its row is read.
    fn narrow(&self, mut select: Select, id: &str) -> Select {
        let Subjects { kinds, accounts, ids, story } = &self.which;
        if let Some(accounts) = accounts.as_ref().filter(|_| ids.is_some()) {
            select = select.and_exists("event_accounts a", |it| {
                it.and(&format!("a.event = {id}")).and_in("a.account || ''", accounts)
            });
        }
        if let Some(prices) = self.prices.as_ref().filter(|_| accounts.is_some() || ids.is_some()) {
            select = select.and_exists("event_prices p", |it| {
                prices.bound(it.and(&format!("p.event = {id}")), "p.price")
            });
        }
        if let Some(cards) = &self.cards {
            select = select.and_exists("event_cards q CROSS JOIN cards c", |it| {
                cards.test(it.and(&format!("q.event = {id} AND c.id = q.card")))
            });
        }
        select = match kinds {
            Some(kinds) => select.and_in("e.kind", kinds),
            None if *story => select.and(&format!("e.kind NOT IN ({BOOKKEEPING})")),
            None => select,
        };
        if *story { select.and(IS_NO_ECHO) } else { select }
    }
}

/// A statement for each subject, which walks its history in order. An event that concerns several
/// subjects comes only from the statement of the one that sorts first.
fn each_subject<T: Copy + Into<Arg>>(table: &str, column: &str, subjects: &[T]) -> Vec<Select> {
    let history = |&subject: &T| {
        let select = logged_in(Some(table)).and_with(&format!("k.{column} = ?"), subject);
        if subjects.len() == 1 {
            return select;
        }
        select.and_not_exists(&format!("{table} s"), |it| {
            let lesser = it.and(&format!("s.event = k.event AND s.{column} < k.{column}"));
            lesser.and_in(&format!("s.{column}"), subjects)
        })
    };
    subjects.iter().map(history).collect()
}

impl Snapshot {
    /// [`EventFilter::selects`], for a page. If few cards or few prices pass the filter, a walk
    /// through the log might never fill the page, so the statements start from those few.
    pub(super) async fn selects_for_page(
        &mut self,
        filter: &EventFilter,
    ) -> Result<(Vec<Select>, &'static str)> {
        let (selects, id) = filter.selects();
        let (few, args) = if let Some(prices) = &filter.prices
            && self.has_few("event_prices", prices, "price").await?
        {
            let (condition, bounds) = prices.condition("price");
            (format!("event_prices WHERE {condition}"), bounds)
        } else if let Some(cards) = &filter.cards
            && let Some(ids) = self.few_cards(cards).await?
        {
            // No card has the id 0, which keeps the list from being empty.
            let ids = String::from_iter(ids.iter().map(|id| format!(", {id}")));
            (format!("event_cards WHERE card IN (0{ids})"), Vec::new())
        } else {
            return Ok((selects, id));
        };
        let among_few = format!("{id} IN (SELECT event FROM {few})");
        Ok((selects.into_iter().map(|it| it.and_all(&among_few, args.clone())).collect(), id))
    }
}
