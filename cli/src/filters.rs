//! The API's card filters, as people type them.

use crate::{failure::failure, input, online::Online};
use anyhow::{Context, Result};
use chimera_rules::{Set, protocol::CardId};

/// A filter's name and value as the API takes them.
pub type Parameter = (String, String);

/// Reads filters that are each a set, `NAME=VALUE` or ids. Gives the ids, and the API's parameters.
pub fn read(filters: &[String], online: &Online<'_>) -> Result<(Vec<CardId>, Vec<Parameter>)> {
    let (mut cards, mut parameters) = (Vec::new(), Vec::new());
    for filter in filters {
        if let Some((name, value)) = filter.split_once('=') {
            parameters.push(parameter(name, value, online)?);
        } else if let Ok(set) = input::name::<Set>(filter) {
            parameters.push(parameter("set", set.name(), online)?);
        } else {
            let bad = || failure!("bad_filter", "`{filter}` is not an id, a set or NAME=VALUE.");
            cards.extend(ids(filter).ok_or_else(bad)?);
        }
    }
    Ok((cards, parameters))
}

pub fn parameter(name: &str, value: &str, online: &Online<'_>) -> Result<Parameter> {
    let name = name.trim().to_lowercase().replace('-', "_");
    let value = match name.as_str() {
        "owner" => online.address(value)?.to_string(),
        "account" => accounts(value, online)?,
        "card" => ids(value).map_or(value.into(), |ids| listed(&ids)),
        // The API counts in the contract's unit, and people in tokens.
        "min_price" | "max_price" | "min_prize" | "max_prize" => online.amount(value)?.to_string(),
        _ => value.to_lowercase().split(',').map(str::trim).collect::<Vec<_>>().join(","),
    };
    Ok((name, value))
}

/// Accounts that are separated by commas, as the API's list of their addresses.
pub fn accounts(list: &str, online: &Online<'_>) -> Result<String> {
    let accounts = (1..).zip(list.trim_end_matches(',').split(',')).map(|(place, text)| {
        online.address(text.trim()).with_context(|| format!("Account {place} of the list"))
    });
    Ok(listed(&accounts.collect::<Result<Vec<_>>>()?))
}

fn ids(list: &str) -> Option<Vec<CardId>> {
    list.trim_end_matches(',').split(',').map(|id| input::id(id).ok()).collect()
}

pub fn listed(values: &[impl ToString]) -> String {
    Vec::from_iter(values.iter().map(ToString::to_string)).join(",")
}

pub fn query_string(parameters: &[Parameter]) -> Result<String> {
    Ok(reqwest::Url::parse_with_params("query:", parameters)?.query().unwrap_or_default().into())
}
