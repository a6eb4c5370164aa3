//! Asking an indexer which cards or duels are worth reading from the contract.

use crate::{Error, Result, http};
use serde::Deserialize;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(5);
/// The most that the API gives at a time.
const PAGE: usize = 200;
/// A full page of cards is about 200 KB.
const LONGEST_ANSWER: usize = 4 << 20;

/// A deployment's public indexer. It is behind the best block and may be wrong, so it gives only ids.
#[derive(Clone, Debug)]
pub struct Api {
    url: String,
}

/// What a list of the API held.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Listed {
    /// In the list's order.
    pub ids: Vec<u32>,
    /// The list knows nothing of any later block.
    pub block: u32,
}

#[derive(Deserialize)]
struct Page {
    items: Vec<Item>,
    next: Option<String>,
}

#[derive(Deserialize)]
struct Item {
    id: u32,
}

impl Api {
    pub(crate) fn new(url: &str) -> Self {
        Self { url: url.trim().trim_end_matches('/').trim_end_matches("/v1").into() }
    }

    /// The first `most` ids of a list under `/v1/`, such as `cards`.
    pub async fn list(
        &self,
        name: &str,
        parameters: &[(String, String)],
        most: usize,
    ) -> Result<Listed> {
        let unreachable = |error| Error::Api(format!("it {}", http::fault(&error)));
        let client = http::client(&self.url, TIMEOUT).map_err(unreachable)?;
        let (mut listed, mut cursor) = (Listed { ids: Vec::new(), block: u32::MAX }, None);
        // Counting the pages ends a list whose server never does.
        for _ in 0..most.div_ceil(PAGE).max(1) {
            let request = client
                .get(format!("{}/v1/{name}", self.url))
                .query(parameters)
                .query(&[("limit", Some(most.clamp(1, PAGE).to_string())), ("cursor", cursor)]);
            let response = request.send().await.map_err(unreachable)?;
            if !response.status().is_success() {
                return Err(Error::Api(format!("it answered {}", response.status())));
            }
            let header = response.headers().get("x-indexed-block");
            let block = header.and_then(|value| value.to_str().ok()?.parse::<u32>().ok());
            let body = http::body(response, LONGEST_ANSWER).await.map_err(unreachable)?;
            let page = body.and_then(|body| serde_json::from_slice::<Page>(&body).ok());
            let (page, block) =
                page.zip(block).ok_or_else(|| Error::Api("its answer is not a list".into()))?;
            listed.ids.extend(page.items.iter().map(|item| item.id));
            listed.block = listed.block.min(block);
            cursor = page.next;
            if cursor.is_none() {
                break;
            }
        }
        listed.ids.truncate(most);
        Ok(listed)
    }
}
