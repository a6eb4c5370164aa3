//! The API's filters and sorts, over cards that were read from the contract.

use crate::{
    failure::{fail, failure},
    input,
    online::Online,
};
use anyhow::Result;
#[path = "../../../../indexer/src/facets.rs"]
#[allow(dead_code)]
mod facets;
use chimera_rules::{
    Set, Sha2, TraitValue,
    protocol::{Amount, CardId, CardRecord},
};
use std::{cmp::Reverse, collections::BTreeSet};

const LEDGER_NUMBERS: [&str; 7] =
    ["id", "rarity_score", "price", "prize", "wins", "level", "durability_left"];

/// A card, with what the contract keeps apart from its record.
pub struct Row {
    pub id: CardId,
    pub record: CardRecord,
    pub prize: Amount,
    pub wins: u32,
}

impl Row {
    pub fn number(&self, name: &str) -> Option<i128> {
        let CardRecord { card, condition, price, .. } = &self.record;
        let amount = |amount: Amount| amount.try_into().unwrap_or(i128::MAX);
        match name {
            "id" => Some(self.id.into()),
            "rarity_score" => Some(card.rarity_score().into()),
            "price" => price.map(amount),
            "prize" => Some(amount(self.prize)),
            "wins" => Some(self.wins.into()),
            "level" => card.level::<Sha2>(*condition).map(Into::into),
            "durability_left" => card.durability_left::<Sha2>(*condition).map(Into::into),
            _ => facets::of(card)
                .into_iter()
                .find(|facet| facet.name == name)?
                .number
                .map(Into::into),
        }
    }
}

enum Test {
    Named(Vec<&'static str>),
    Among(Vec<i128>),
    AtLeast(i128),
    AtMost(i128),
}

#[derive(Default)]
pub struct Query {
    pub ids: Vec<CardId>,
    tests: Vec<(&'static str, Test)>,
    /// The number to sort by, and whether the highest comes first.
    pub order: Option<(&'static str, bool)>,
}

impl Query {
    /// Reads an id, a set, or `NAME=VALUE,VALUE`.
    pub fn filter(&mut self, text: &str, online: &Online<'_>) -> Result<()> {
        let text = text.trim().to_lowercase();
        let Some((name, values)) = text.split_once('=') else {
            if let Ok(set) = text.trim_end_matches('s').parse::<Set>() {
                self.tests.push(("set", Test::Named(vec![set.name()])));
                return Ok(());
            }
            let ids = text.split(',').map(input::id).collect::<Result<Vec<_>, _>>();
            self.ids.extend(ids.map_err(|_| {
                failure!("bad_filter", "`{text}` is not an id, a set or NAME=VALUE.")
            })?);
            return Ok(());
        };
        let name = name.trim().replace('-', "_");
        let parse = |name: &str, value: &str| match name {
            "price" | "prize" => Ok(online.amount(value)?.try_into().unwrap_or(i128::MAX)),
            _ => input::number(value).map_err(|_| {
                failure!("bad_filter", "`{name}` takes a whole number, not `{value}`.")
            }),
        };
        let test = if let Some(name) = name.strip_prefix("min_") {
            (number_named(name)?, Test::AtLeast(parse(name, values)?))
        } else if let Some(name) = name.strip_prefix("max_") {
            (number_named(name)?, Test::AtMost(parse(name, values)?))
        } else if let Ok(name) = number_named(&name) {
            // In an amount, a comma is a decimal point.
            let values = values.split(|letter| letter == ',' && !matches!(name, "price" | "prize"));
            (name, Test::Among(values.map(|value| parse(name, value)).collect::<Result<_>>()?))
        } else {
            named_test(&name, values)?
        };
        self.tests.push(test);
        Ok(())
    }

    /// Reads `NAME`, or `-NAME` for the highest first.
    pub fn sort(&mut self, text: &str) -> Result<()> {
        let text = text.trim().to_lowercase();
        let (name, descending) =
            text.strip_prefix('-').map_or((&*text, false), |name| (name, true));
        self.order = Some(match name {
            "age" => ("id", !descending),
            "rarity" => ("rarity_score", descending),
            _ => (number_named(&name.replace('-', "_"))?, descending),
        });
        Ok(())
    }

    pub fn uses(&self, name: &str) -> bool {
        self.tests
            .iter()
            .map(|(used, _)| *used)
            .chain(self.order.map(|(used, _)| used))
            .any(|used| used == name)
    }

    /// Rows come in order of id, which settles ties.
    pub fn apply(&self, rows: &mut Vec<Row>) {
        rows.retain(|row| self.tests.iter().all(|(name, test)| passes(row, name, test)));
        let Some((name, descending)) = self.order else { return };
        rows.retain(|row| row.number(name).is_some());
        match descending {
            true => rows.sort_by_cached_key(|row| Reverse((row.number(name), row.id))),
            false => rows.sort_by_cached_key(|row| row.number(name)),
        }
    }
}

fn passes(row: &Row, name: &str, test: &Test) -> bool {
    match test {
        Test::Named(values) => {
            let traits = row.record.card.traits::<Sha2>();
            values.iter().any(|value| traits.contains(&(name, TraitValue::Name(value))))
        }
        Test::Among(values) => row.number(name).is_some_and(|number| values.contains(&number)),
        Test::AtLeast(least) => row.number(name).is_some_and(|number| number >= *least),
        Test::AtMost(most) => row.number(name).is_some_and(|number| number <= *most),
    }
}

fn numbers() -> impl Iterator<Item = &'static str> {
    LEDGER_NUMBERS.into_iter().chain(facets::NUMBERS)
}

fn number_named(name: &str) -> Result<&'static str> {
    numbers().find(|known| *known == name).ok_or_else(|| {
        failure!("bad_filter", "`{name}` is not one of a card's numbers: {}.", listed(numbers()))
    })
}

fn named_test(name: &str, values: &str) -> Result<(&'static str, Test)> {
    let traits =
        Set::ALL.into_iter().flat_map(Set::frequencies).filter_map(|odds| match odds.value {
            TraitValue::Name(value) => Some((odds.name, value)),
            TraitValue::Number(_) => None,
        });
    let traits: BTreeSet<_> = traits.chain(Set::ALL.map(|set| ("set", set.name()))).collect();
    let Some(&(name, _)) = traits.iter().find(|(known, _)| *known == name) else {
        let names: BTreeSet<_> = traits.iter().map(|(name, _)| *name).collect();
        fail!(
            "bad_filter",
            "Cards have no `{name}`. Their traits are {}. Their numbers are {}.",
            listed(names),
            listed(numbers())
        );
    };
    let known = || traits.iter().filter(|(known, _)| *known == name).map(|(_, value)| *value);
    let value = |text: &str| {
        let found = known().find(|value| *value == text.trim());
        found.ok_or_else(|| {
            failure!("bad_filter", "`{text}` is no {name}. Use one of {}.", listed(known()))
        })
    };
    Ok((name, Test::Named(values.split(',').map(value).collect::<Result<_>>()?)))
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(names).join(", ")
}
