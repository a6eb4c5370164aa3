//! Asking an indexer which cards, duels or matches are worth reading from the contract, and for what
//! the contract does not store: names and transcripts.

use crate::{Deployment, Error, Result, http};
use chimera_play::{json::Scale, matches::relay::FinishedMatch};
use chimera_rules::{
    protocol::{Address, Kind, MatchId, check_name},
    transcript::Proof,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_with::serde_as;
use std::{collections::BTreeMap, time::Duration};

const TIMEOUT: Duration = Duration::from_secs(5);
/// A site takes 5 s to say that it has no node.
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);
/// The most that the API gives at a time.
const PAGE: usize = 200;
/// Keeps the URL under 4 KB.
const NAMES_AT_ONCE: usize = 64;
/// A full page of cards is about 200 KB.
const LONGEST_ANSWER: usize = 4 << 20;

/// A deployment's public indexer. It lags the best block and is not trusted, so it is asked only
/// for ids, for names, which the contract doesn't store, and for transcripts, which are signed.
#[derive(Clone, Debug)]
pub struct Api {
    url: String,
}

/// The ids in one of the API's lists.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct IdList {
    /// In the list's order.
    pub ids: Vec<u32>,
    /// The last block that the index had read.
    pub block: u32,
}

#[derive(Deserialize)]
struct Page<T> {
    items: Vec<T>,
    next: Option<String>,
}

#[derive(Deserialize)]
struct Item {
    id: u32,
}

#[derive(Deserialize)]
struct Named {
    address: String,
    name: String,
}

impl Api {
    /// The API at `url`, which may end in `/v1`.
    pub fn new(url: &str) -> Self {
        Self { url: url.trim().trim_end_matches('/').trim_end_matches("/v1").into() }
    }

    /// The name of the list of duels or of matches.
    pub const fn list_of(kind: Kind) -> &'static str {
        match kind {
            Kind::Duel => "duels",
            Kind::Match => "matches",
        }
    }

    /// The first `most` ids of a list under `/v1/`, such as `cards`.
    pub async fn list(
        &self,
        name: &str,
        parameters: &[(String, String)],
        most: usize,
    ) -> Result<IdList> {
        let client = http::client(&self.url, TIMEOUT).map_err(unreachable)?;
        let (mut listed, mut cursor) = (IdList { ids: Vec::new(), block: u32::MAX }, None);
        // The number of pages is bounded, since a faulty server could give cursors for ever.
        for _ in 0..most.div_ceil(PAGE).max(1) {
            let request = client
                .get(format!("{}/v1/{name}", self.url))
                .query(parameters)
                .query(&[("limit", Some(most.clamp(1, PAGE).to_string())), ("cursor", cursor)]);
            let (page, block) = fetch_page::<Item>(request).await?;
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

    /// The names of those `accounts` that have one. A name that the contract would refuse is left
    /// out, so each is safe to print. Names are not unique: show them beside their addresses.
    pub async fn names(&self, accounts: &[Address]) -> Result<BTreeMap<Address, String>> {
        let client = http::client(&self.url, TIMEOUT).map_err(unreachable)?;
        let mut names = BTreeMap::new();
        for some in accounts.chunks(NAMES_AT_ONCE) {
            let list = some.iter().map(Address::to_string).collect::<Vec<_>>().join(",");
            let request = client.get(format!("{}/v1/names", self.url)).query(&[("accounts", list)]);
            let found = fetch_page::<Named>(request).await?.0.items.into_iter();
            let valid = found.filter(|named| check_name(&named.name).is_ok());
            names.extend(valid.filter_map(|named| Some((named.address.parse().ok()?, named.name))));
        }
        Ok(names)
    }

    /// The longest transcript that the index has seen on the chain for a match. It is not checked.
    pub async fn match_proof(&self, id: MatchId) -> Result<Proof> {
        self.proof_at(&format!("v1/matches/{id}")).await
    }

    /// The longest transcript that the relay holds for a match. It is not checked.
    pub async fn relayed_proof(&self, id: MatchId) -> Result<Proof> {
        self.proof_at(&format!("play/matches/{id}/proof")).await
    }

    async fn proof_at(&self, path: &str) -> Result<Proof> {
        #[serde_as]
        #[derive(Deserialize)]
        struct Held {
            #[serde_as(as = "Scale")]
            proof: Proof,
        }

        self.get(path).await.map(|Held { proof }| proof)
    }

    /// The fights that have just ended at the relay. They are not checked.
    pub async fn finished_matches(&self) -> Result<Vec<FinishedMatch>> {
        self.get("play/finished-matches").await
    }

    /// The HTTP status and any JSON at a path such as `ready`. An error status is not a failure
    /// here, since a failing health check explains itself in its body.
    pub async fn probe(&self, path: &str) -> Result<(u16, serde_json::Value)> {
        let client = http::client(&self.url, PROBE_TIMEOUT).map_err(unreachable)?;
        let request = client.get(format!("{}/{path}", self.url));
        let response = request.send().await.map_err(unreachable)?;
        let status = response.status().as_u16();
        let body = http::body(response, LONGEST_ANSWER).await.map_err(unreachable)?;
        Ok((status, body.and_then(|body| serde_json::from_slice(&body).ok()).unwrap_or_default()))
    }

    /// The deployment file of the game that this API serves.
    pub async fn deployment(&self) -> Result<Deployment> {
        self.get("v1/deployment").await
    }

    /// The WebSocket of a match's relay.
    pub fn relay_url(&self, id: MatchId) -> String {
        format!("{}/play/matches/{id}/relay", self.url.replacen("http", "ws", 1))
    }

    async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        let client = http::client(&self.url, TIMEOUT).map_err(unreachable)?;
        let (answer, _) = fetch_json(client.get(format!("{}/{path}", self.url))).await?;
        answer.ok_or_else(|| Error::Api("its answer can't be read".into()))
    }

    /// The base URI that makes a new game's `tokenURI` point to this API.
    pub fn base_uri(&self) -> String {
        format!("{}/v1/cards/", self.url)
    }
}

/// One page of a list, and the last block that the index had read.
async fn fetch_page<T: DeserializeOwned>(
    request: reqwest::RequestBuilder,
) -> Result<(Page<T>, u32)> {
    let (page, block) = fetch_json(request).await?;
    page.zip(block).ok_or_else(|| Error::Api("its answer is not a list".into()))
}

/// The body, and the last block that the index had read. Each is `None` if it can't be parsed.
async fn fetch_json<T: DeserializeOwned>(
    request: reqwest::RequestBuilder,
) -> Result<(Option<T>, Option<u32>)> {
    let response = request.send().await.map_err(unreachable)?;
    if !response.status().is_success() {
        return Err(Error::Api(format!("it answered {}", response.status())));
    }
    let header = response.headers().get("x-indexed-block");
    let block = header.and_then(|value| value.to_str().ok()?.parse::<u32>().ok());
    let body = http::body(response, LONGEST_ANSWER).await.map_err(unreachable)?;
    Ok((body.and_then(|body| serde_json::from_slice(&body).ok()), block))
}

fn unreachable(error: reqwest::Error) -> Error {
    Error::Api(format!("it {}", http::fault(&error)))
}
