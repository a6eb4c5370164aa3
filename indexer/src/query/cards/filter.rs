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
use chimera_play::names;
use chimera_rules::{
    Set, TraitValue,
    gabimon::SPECIES,
    protocol::{Address, CardId, RequestId},
};
use std::sync::LazyLock;
use utoipa::IntoParams;

/// No card's name is half as long.
const LONGEST_SEARCH: usize = 100;

/// Something that cards are ranged and sorted by.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(in crate::query) enum Number {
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

    /// The number's column of `cards c`, or of `card_traits t`.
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
pub(in crate::query) struct Range {
    pub number: Number,
    pub min: Option<Arg>,
    pub max: Option<Arg>,
}

impl Range {
    pub fn contains(&self, value: &Arg) -> bool {
        self.min.as_ref().is_none_or(|min| min <= value)
            && self.max.as_ref().is_none_or(|max| value <= max)
    }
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
    /// `true` for burned cards only. `/v1/cards` leaves them out by default.
    pub burned: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct CardConditions {
    pub(super) ledger: Ledger,
    /// What the name must contain, in lower case.
    pub(super) words: Vec<String>,
    /// Facets, each with the values that it may have.
    pub(super) values: Vec<(&'static str, Vec<String>)>,
    pub(super) ranges: Vec<Range>,
}

#[derive(Clone, Debug)]
pub struct CardFilter {
    pub(super) which: CardConditions,
    pub(super) sort: Sort,
}

impl FromParams for CardFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        let which = CardConditions::from_params(params)?;
        let sort = params.take("sort")?.unwrap_or(Sort { by: Number::Id, descending: false });
        Ok(Self { which, sort })
    }
}

impl CardConditions {
    pub(in crate::query) fn set(&self) -> Option<Set> {
        self.ledger.set
    }

    /// Takes out the bounds on the price, for a list whose prices are not those asked now.
    pub(in crate::query) fn with_price_apart(mut self) -> (Self, Option<Range>) {
        let prices = self.ranges.extract_if(.., |range| range.number == Number::Price).last();
        (self, prices)
    }
}

fn words(text: &str) -> Result<Vec<String>, String> {
    if text.len() > LONGEST_SEARCH || text.contains('\0') {
        return Err(format!("part of a card's name, in at most {LONGEST_SEARCH} bytes"));
    }
    Ok(text.split_whitespace().map(str::to_lowercase).collect())
}

fn species(text: &str) -> Result<String, String> {
    let named =
        (1..=SPECIES).find(|&species| names::species(species).eq_ignore_ascii_case(text.trim()));
    let number = named.map(i64::from).or(text.parse().ok());
    let expected = || format!("a species' number, or its name, such as {}", names::species(1));
    number.map(|number| number.to_string()).ok_or_else(expected)
}

impl FromParams for CardConditions {
    fn from_params(params: &mut Params) -> Result<Self> {
        let ledger = Ledger {
            set: params.take("set")?,
            owner: params.take("owner")?,
            ids: params.take("ids")?,
            request: params.take("request")?,
            for_sale: params.take("for_sale")?,
            has_prize: params.take("has_prize")?,
            burned: params.take("burned")?,
        };
        let words = params.take_with("q", words)?.unwrap_or_default();

        let mut values = Vec::new();
        for (name, choices) in NAMED_TRAITS.iter() {
            let parse = |text: &str| choose(text, choices).map(ToString::to_string);
            values
                .extend(params.take_with(name, |text| each(text, parse))?.map(|all| (*name, all)));
        }
        for name in facets::NUMBERS {
            let parse = |text: &str| match name {
                "species" => species(text),
                _ => Number::Facet(name).parse(text).map(|arg| arg.to_string()),
            };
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
        Ok(Self { ledger, words, values, ranges })
    }
}
