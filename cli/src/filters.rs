//! The API's card filters, as people type them.

use crate::online::Online;
use anyhow::Result;

/// A filter's name and value as the API takes them.
pub fn parameter(name: &str, value: &str, online: &Online<'_>) -> Result<(String, String)> {
    let name = name.trim().to_lowercase().replace('-', "_");
    let value = match name.as_str() {
        "owner" => online.address(value)?.to_string(),
        // The API counts in the contract's unit, and people in tokens.
        "min_price" | "max_price" | "min_prize" | "max_prize" => online.amount(value)?.to_string(),
        _ => value.to_lowercase().split(',').map(str::trim).collect::<Vec<_>>().join(","),
    };
    Ok((name, value))
}

pub fn query_string(parameters: &[(String, String)]) -> Result<String> {
    Ok(reqwest::Url::parse_with_params("query:", parameters)?.query().unwrap_or_default().into())
}
