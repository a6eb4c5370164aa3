//! Answers that have a row for each value of a trait.

use super::{Error, FromParams, Params, Result, select::Select};
use chimera_play::names;
use chimera_rules::{Set, TraitValue};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

/// One value of a trait.
#[derive(Debug, Serialize, ToSchema)]
pub struct Trait {
    r#trait: &'static str,
    /// A name or a number.
    pub(super) value: TraitValue,
    /// A species' name, as its value is a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    label: Option<&'static str>,
}

impl Trait {
    pub(super) fn new(name: &'static str, value: TraitValue) -> Self {
        let label = match (name, value) {
            ("species", TraitValue::Number(number)) => number.try_into().ok().map(names::species),
            _ => None,
        };
        Self { r#trait: name, value, label }
    }
}

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Grouping {
    pub(super) set: Set,
    /// One of the set's traits, or `set` for a single row. The default is `class`, `tier` or `type`.
    #[param(value_type = Option<String>)]
    by: &'static str,
}

impl FromParams for Grouping {
    fn from_params(params: &mut Params) -> Result<Self> {
        let missing = || Error::must_be("set", "given: natomon, elemental or gabimon");
        let set: Set = params.take("set")?.ok_or_else(missing)?;
        let mut traits: Vec<_> =
            set.frequencies().iter().map(|odds| odds.name).chain(["set"]).collect();
        traits.dedup();
        let usual = match set {
            Set::Natomon => "class",
            Set::Elemental => "tier",
            Set::Gabimon => "type",
        };
        Ok(Self { set, by: params.take_choice("by", &traits)?.unwrap_or(usual) })
    }
}

impl Grouping {
    /// Every value that the trait can have.
    pub(super) fn values(&self) -> Vec<Trait> {
        let all = self.set.frequencies().into_iter().map(|odds| (odds.name, odds.value));
        let all = all.chain([("set", TraitValue::Name(self.set.name()))]);
        all.filter(|&(name, _)| name == self.by)
            .map(|(name, value)| Trait::new(name, value))
            .collect()
    }

    /// The trait's rows of a table `t`.
    pub(super) fn select(&self, columns: &str, from: &str) -> Select {
        Select::new(columns, from)
            .and_with("t.card_set = ?", self.set)
            .and_with("t.name = ?", self.by)
    }
}
