//! Which duels or matches a list holds, and the statements that find them.

use super::{
    FromParams, Params, Period, Result,
    page::Order,
    params::{one_of, one_or_more},
    period::Clock,
    rivalry,
    select::Select,
};
use chimera_rules::{
    Set,
    protocol::{Address, ContestStatus, Kind},
};
use utoipa::{
    IntoParams,
    openapi::{
        Required,
        path::{Parameter, ParameterBuilder, ParameterIn, ParameterStyle},
    },
};

#[derive(Debug)]
pub struct ContestFilter {
    kind: Kind,
    statuses: Vec<ContestStatus>,
    which: Conditions,
}

/// The parameters that are the same for either kind.
#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
struct Conditions {
    set: Option<Set>,
    /// Either player, or the named opponent.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    /// Only where `account` met this address, which also gives the page a `record`.
    #[param(value_type = Option<String>)]
    versus: Option<Address>,
    /// A card that played.
    card: Option<u32>,
}

/// A route takes its parameters as a type, so each kind's filter has one.
macro_rules! filters {
    ($($filter:ident = $kind:expr),+) => {$(
        pub struct $filter(pub ContestFilter);

        impl FromParams for $filter {
            fn from_params(params: &mut Params) -> Result<Self> {
                ContestFilter::read($kind, params).map(Self)
            }
        }

        impl IntoParams for $filter {
            fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
                ContestFilter::describe($kind)
            }
        }
    )+};
}
filters!(DuelFilter = Kind::Duel, MatchFilter = Kind::Match);

/// The contests `c`, found through the rows `k` of a table that lists them.
fn listed_in(table: &str, kind: Kind) -> Select {
    Select::new("c.*", &format!("{table} k CROSS JOIN contests c"))
        .and(&format!("k.kind = '{kind}' AND c.kind = k.kind AND c.id = k.contest"))
}

/// An account's contests `c`, each with its row `k` of `contest_players`.
pub(super) fn played_by(account: Address, kind: Kind) -> Select {
    listed_in("contest_players", kind).and_with("k.account = ?", account)
}

/// Every contest `c` of a kind.
pub(super) fn all_of(kind: Kind) -> Select {
    Select::new("c.*", "contests c").and(&format!("c.kind = '{kind}'"))
}

impl ContestFilter {
    fn read(kind: Kind, params: &mut Params) -> Result<Self> {
        let (statuses, set) =
            (params.take_some_of("status", ContestStatus::all_of(kind))?, params.take("set")?);
        let account = params.take("account")?;
        let (versus, card) = (rivalry::versus(params, account)?, params.take("card")?);
        Ok(Self { kind, statuses, which: Conditions { set, account, versus, card } })
    }

    fn describe(kind: Kind) -> Vec<Parameter> {
        let names = ContestStatus::all_of(kind).iter().map(|status| status.name());
        let status = ParameterBuilder::new()
            .name("status")
            .parameter_in(ParameterIn::Query)
            .required(Required::False)
            .schema(Some(one_or_more(one_of(names).build())))
            .style(Some(ParameterStyle::Form))
            .explode(Some(false));
        [status.build()].into_iter().chain(Conditions::into_params(|| None)).collect()
    }

    /// The account whose record against a rival is asked for.
    pub(super) fn account_with_rival(&self) -> Option<Address> {
        self.which.versus.and(self.which.account)
    }

    pub(super) fn plan(&self, period: Period) -> (Vec<Select>, Order) {
        let (kind, Conditions { set, account, versus, card }) = (self.kind, &self.which);
        // The table that a query starts from, and where it finds the status and the set.
        let (select, id, table) = match (*card, account.filter(|_| versus.is_none())) {
            (Some(card), account) => {
                let plays = "EXISTS (SELECT 1 FROM contest_players p
                             WHERE p.account = ? AND p.kind = k.kind AND p.contest = k.contest)";
                let select = listed_in("contest_cards", kind).and_with("k.card = ?", card);
                (select.and_if(plays, account), "k.contest", "c")
            }
            (None, Some(account)) => (played_by(account, kind), "k.contest", "k"),
            (None, None) => (all_of(kind), "c.id", "c"),
        };
        let (name, clock) = match kind {
            Kind::Duel => ("duels", Clock::DUELS),
            Kind::Match => ("matches", Clock::MATCHES),
        };
        let (select, order) = (period.bound(select, id, &clock), Order::newest_first(name, id));
        let statuses: Vec<_> = self.statuses.iter().map(|status| status.name()).collect();
        if let Some(pair) = account.zip(*versus) {
            // `||` hides the index of sets and statuses from SQLite, since that of the players is narrower.
            let mut select = select.and_if("c.card_set || '' = ?", *set);
            if !statuses.is_empty() {
                select = select.and_in("c.status || ''", &statuses);
            }
            return (rivalry::meetings(&select, pair.into()), order);
        }
        if card.is_none() && account.is_none() && (set.is_some() || !statuses.is_empty()) {
            return (self.by_set_and_status(&select), order);
        }
        let select = select.and_if(&format!("{table}.card_set = ?"), *set);
        (select.for_each(&format!("{table}.status"), statuses.into_iter()), order)
    }

    /// A statement for each wanted pair of a set and a status. Given only one of the two and a span
    /// of ids, SQLite would read the whole span through the primary key.
    fn by_set_and_status(&self, select: &Select) -> Vec<Select> {
        let sets = Set::ALL.into_iter().filter(|&set| self.which.set.is_none_or(|it| it == set));
        let statuses = || self.wanted_statuses().iter().map(|status| status.name());
        let of_set = |set| select.clone().and_with("c.card_set = ?", set);
        sets.flat_map(|set| of_set(set).for_each("c.status", statuses())).collect()
    }

    fn wanted_statuses(&self) -> &[ContestStatus] {
        if self.statuses.is_empty() { ContestStatus::all_of(self.kind) } else { &self.statuses }
    }

    /// The counters that add up to the list's length, if any do.
    pub(super) fn counters(&self, period: Period) -> Option<Vec<String>> {
        let Conditions { set, account, card, .. } = self.which;
        let is_narrower = set.is_some() || account.is_some() || card.is_some();
        let names = self.wanted_statuses().iter().map(|status| format!("{}.{status}", self.kind));
        (!is_narrower && period == Period::default()).then(|| names.collect())
    }
}
