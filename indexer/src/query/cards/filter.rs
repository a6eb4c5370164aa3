//! A card query: which cards, and in what order.

use crate::{
    facets,
    query::{
        FromParams, Params, Result, Value,
        page::Key,
        params::{choose, each},
        select::Arg,
    },
    store::column,
};
use chimera_rules::{
    Set, TraitValue,
    protocol::{Address, CardId, RequestId},
};
use std::sync::LazyLock;
use utoipa::IntoParams;

/// Something that cards are ranged and sorted by.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Number {
    Id,
    RarityScore,
    Price,
    Prize,
    Wins,
    Level,
    Durability,
    Facet(&'static str),
}

impl Number {
    pub fn all() -> impl Iterator<Item = Self> {
        use Number::*;
        [Id, RarityScore, Price, Prize, Wins, Level, Durability]
            .into_iter()
            .chain(facets::NUMBERS.map(Facet))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::RarityScore => "rarity_score",
            Self::Price => "price",
            Self::Prize => "prize",
            Self::Wins => "wins",
            Self::Level => "level",
            Self::Durability => "durability_left",
            Self::Facet(name) => name,
        }
    }

    /// Its column of `cards c`, or of `card_traits t`.
    pub fn key(self) -> Key {
        match self {
            Self::Id => Key::Integer("c.id"),
            Self::RarityScore => Key::Integer("c.rarity_score"),
            Self::Price => Key::Text("c.price"),
            Self::Prize => Key::Text("c.prize"),
            Self::Wins => Key::Integer("c.wins"),
            Self::Level => Key::Integer("c.level"),
            Self::Durability => Key::Integer("c.durability"),
            Self::Facet(_) => Key::Integer("t.number"),
        }
    }

    fn parse(self, text: &str) -> Result<Arg, String> {
        match self.key() {
            Key::Integer(_) => text.parse().map(Arg::Integer).map_err(|_| "a whole number".into()),
            Key::Text(_) => match text.parse() {
                Ok(amount) => Ok(Arg::Text(column::amount(amount))),
                Err(_) => Err("a whole amount in the 18-decimal unit".into()),
            },
        }
    }
}

/// A number's bounds, both included. At least one is given.
#[derive(Clone, Debug)]
pub(super) struct Range {
    pub number: Number,
    pub min: Option<Arg>,
    pub max: Option<Arg>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sort {
    pub by: Number,
    pub descending: bool,
}

impl Value for Sort {
    fn parse(text: &str) -> Result<Self, String> {
        let (name, descending) = text.strip_prefix('-').map_or((text, false), |name| (name, true));
        match name {
            "age" => Ok(Self { by: Number::Id, descending: !descending }),
            "rarity" => Ok(Self { by: Number::RarityScore, descending }),
            _ => match Number::all().find(|number| number.name() == name) {
                Some(by) => Ok(Self { by, descending }),
                None => Err(sorts()),
            },
        }
    }
}

pub(super) fn sorts() -> String {
    let names: Vec<_> = Number::all().map(Number::name).collect();
    format!("one of age, rarity, {}, with `-` before it for highest first", names.join(", "))
}

/// Each trait that has names for values, with those of all sets.
pub(super) static NAMED_TRAITS: LazyLock<Vec<(&str, Vec<&str>)>> = LazyLock::new(|| {
    let mut traits: Vec<(_, Vec<_>)> = Vec::new();
    for odds in Set::ALL.into_iter().flat_map(Set::frequencies) {
        let TraitValue::Name(value) = odds.value else { continue };
        match traits.iter_mut().find(|(name, _)| *name == odds.name) {
            Some((_, values)) if values.contains(&value) => {}
            Some((_, values)) => values.push(value),
            None => traits.push((odds.name, vec![value])),
        }
    }
    traits
});

/// Every trait and stat of any set.
pub fn facet_names() -> impl Iterator<Item = &'static str> {
    NAMED_TRAITS.iter().map(|&(name, _)| name).chain(facets::NUMBERS)
}

/// The filters that every set shares.
#[derive(Clone, Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Ledger {
    pub set: Option<Set>,
    /// Held by this address, in hex or SS58.
    #[param(value_type = Option<String>)]
    pub owner: Option<Address>,
    /// With these ids, separated by commas.
    #[param(value_type = Option<Vec<u32>>, style = Form, explode = false)]
    pub ids: Option<Vec<CardId>>,
    /// Made by this request.
    #[param(value_type = Option<u32>)]
    pub request: Option<RequestId>,
    pub for_sale: Option<bool>,
    /// Whether it has an unclaimed prize.
    pub has_prize: Option<bool>,
    /// `true` for burned cards only. They are left out by default.
    #[param(required = false)]
    pub burned: bool,
}

#[derive(Clone, Debug)]
pub struct CardFilter {
    pub(super) ledger: Ledger,
    /// Facets, each with the values that it may have.
    pub(super) values: Vec<(&'static str, Vec<String>)>,
    pub(super) ranges: Vec<Range>,
    pub(super) sort: Sort,
}

impl FromParams for CardFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        let ledger = Ledger {
            set: params.take("set")?,
            owner: params.take("owner")?,
            ids: params.take_with("ids", |text| each(text, Value::parse))?,
            request: params.take("request")?,
            for_sale: params.take("for_sale")?,
            has_prize: params.take("has_prize")?,
            burned: params.take("burned")?.unwrap_or(false),
        };
        let sort = params.take("sort")?.unwrap_or(Sort { by: Number::Id, descending: false });

        let mut values = Vec::new();
        for (name, choices) in NAMED_TRAITS.iter() {
            let parse = |text: &str| choose(text, choices).map(ToString::to_string);
            values
                .extend(params.take_with(name, |text| each(text, parse))?.map(|all| (*name, all)));
        }
        for name in facets::NUMBERS {
            let parse = |text: &str| Number::Facet(name).parse(text).map(|arg| arg.to_string());
            values.extend(params.take_with(name, |text| each(text, parse))?.map(|all| (name, all)));
        }

        let mut ranges = Vec::new();
        for number in Number::all() {
            let [min, max] = ["min", "max"].map(|end| {
                params.take_with(&format!("{end}_{}", number.name()), |text| number.parse(text))
            });
            let (min, max) = (min?, max?);
            if min.is_some() || max.is_some() {
                ranges.push(Range { number, min, max });
            }
        }
        Ok(Self { ledger, values, ranges, sort })
    }
}
