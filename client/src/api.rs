//! Asking an indexer which cards, duels or matches are worth reading from the contract, and for what
//! the contract does not store: names and transcripts.

use crate::{AccountId, Deployment, Error, Hash, Result, http, watch::Place};
use chimera_play::{
    json::{Money, Scale},
    matches::relay::FinishedMatch,
};
use chimera_rules::{
    protocol::{Address, CardId, ContestId, Kind, MatchId, Time, check_name},
    transcript::Proof,
};
use reqwest::{StatusCode, header::CONTENT_TYPE};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use serde_with::serde_as;
use std::{collections::BTreeMap, time::Duration};

const TIMEOUT: Duration = Duration::from_secs(5);
/// A site takes 5 s to say that it has no node.
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);
/// An idle stream of events has a comment every 15 s.
const STREAM_SILENCE: Duration = Duration::from_secs(45);
/// A faucet serves one asker at a time.
const DRIP_TIMEOUT: Duration = Duration::from_secs(30);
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

/// What waits for an account, and what has lately happened to it.
#[derive(Clone, Debug)]
pub struct Inbox {
    /// Those that wait for the account, or will once a deadline has passed.
    pub contests: Vec<ContestId>,
    /// The API's items, newest first.
    pub items: Vec<Value>,
    /// The last block that the index had read.
    pub block: u32,
}

/// What a site's faucet answers.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Drip {
    /// The transaction may not be in a block yet.
    Sent {
        amount: Money,
        transaction: Hash,
    },
    Refused {
        error: DripRefusal,
    },
}

#[derive(Debug, Deserialize)]
pub struct DripRefusal {
    pub code: String,
    pub message: String,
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

    /// The names of cards, burned or not. They are not checked.
    pub async fn card_names(&self, ids: &[CardId]) -> Result<BTreeMap<CardId, String>> {
        #[derive(Deserialize)]
        struct Card {
            id: CardId,
            name: String,
        }
        let mut names = BTreeMap::new();
        for burned in [false, true] {
            let unnamed = ids.iter().filter(|id| !names.contains_key(*id)).map(CardId::to_string);
            for some in Vec::from_iter(unnamed).chunks(PAGE) {
                let some = some.join(",");
                let path = format!("v1/cards?ids={some}&burned={burned}&limit={PAGE}");
                let cards = self.get::<Page<Card>>(&path).await?.items;
                names.extend(cards.into_iter().map(|card| (card.id, card.name)));
            }
        }
        Ok(names)
    }

    /// An account's inbox with its `most` latest items, or `None` from a release that has no inboxes.
    pub async fn inbox(&self, account: Address, most: usize) -> Result<Option<Inbox>> {
        #[derive(Deserialize)]
        struct Answer {
            waiting: Vec<Value>,
            upcoming: Vec<Value>,
            items: Vec<Value>,
        }
        let client = http::client(&self.url, TIMEOUT).map_err(unreachable)?;
        let request = client.get(format!("{}/v1/accounts/{account}/inbox?limit={most}", self.url));
        let response = request.send().await.map_err(unreachable)?;
        if response.status() == StatusCode::NOT_FOUND {
            return Ok(None);
        }
        let (Some(Answer { waiting, upcoming, items }), Some(block)) = read_json(response).await?
        else {
            return Err(Error::Api("its answer is not an inbox".into()));
        };
        let contest = |task: &Value| {
            let kind = Kind::deserialize(&task["contest"]["kind"]).ok()?;
            Some(kind.id(u32::deserialize(&task["contest"]["id"]).ok()?))
        };
        let contests = waiting.iter().chain(&upcoming).filter_map(contest).collect();
        Ok(Some(Inbox { contests, items, block }))
    }

    /// When the game that this API serves was deployed.
    pub(crate) async fn deployment_time(&self) -> Result<Time> {
        let page: Page<Value> = self.get("v1/activity?type=deployed&limit=1").await?;
        let time = page.items.first().and_then(|event| event["time"].as_u64());
        time.ok_or_else(|| Error::Api("it has not indexed the game yet".into()))
    }

    /// Opens the stream of server-sent events that pass `filter`.
    pub(crate) async fn events(
        &self,
        filter: &[(String, String)],
        start: Place,
    ) -> Result<reqwest::Response> {
        let client = http::builder(&self.url).read_timeout(STREAM_SILENCE).build();
        let request = client.map_err(unreachable)?.get(format!("{}/v1/events", self.url));
        let request = request.query(filter).query(&serde_json::json!(start));
        let response = request.send().await.map_err(unreachable)?;
        let (status, kind) = (response.status(), response.headers().get(CONTENT_TYPE));
        if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream")) {
            return Ok(response);
        }
        let body = http::body(response, LONGEST_ANSWER).await.map_err(unreachable)?;
        let answer: Value = serde_json::from_slice(&body.unwrap_or_default()).unwrap_or_default();
        let error = &answer["error"];
        Err(match (status, error["message"].as_str()) {
            _ if error["code"] == "unknown_parameter" && error["parameter"] == "story" => {
                Error::Api("it is an older release".into())
            }
            (StatusCode::BAD_REQUEST, Some(message)) => Error::BadFilter(message.into()),
            (StatusCode::URI_TOO_LONG, _) => {
                Error::BadFilter("The filter is too long. About 80 accounts fit.".into())
            }
            _ => Error::Api(format!("it answered {status}, with no events")),
        })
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
    pub async fn probe(&self, path: &str) -> Result<(u16, Value)> {
        let client = http::client(&self.url, PROBE_TIMEOUT).map_err(unreachable)?;
        let request = client.get(format!("{}/{path}", self.url));
        let response = request.send().await.map_err(unreachable)?;
        let status = response.status().as_u16();
        let body = http::body(response, LONGEST_ANSWER).await.map_err(unreachable)?;
        Ok((status, body.and_then(|body| serde_json::from_slice(&body).ok()).unwrap_or_default()))
    }

    /// The account that the site's faucet gives from, or `None` if the site has no faucet.
    pub async fn faucet_account(&self) -> Result<Option<AccountId>> {
        match self.probe("play/faucet").await? {
            (200, faucet) => Ok(AccountId::deserialize(&faucet["account"]).ok()),
            (404, _) => Ok(None),
            (status, _) => Err(Error::Api(format!("it answered {status}"))),
        }
    }

    /// Asks the site's faucet for tokens. Asking again while they are on their way sends no more.
    pub async fn drip(&self, account: AccountId) -> Result<Drip> {
        let client = http::client(&self.url, DRIP_TIMEOUT).map_err(unreachable)?;
        let request = client.post(format!("{}/play/faucet/drips", self.url));
        let asking = request.json(&serde_json::json!({ "account": account })).send();
        let response = asking.await.map_err(unreachable)?;
        let status = response.status();
        let body = http::body(response, LONGEST_ANSWER).await.map_err(unreachable)?;
        let drip = body.and_then(|body| serde_json::from_slice(&body).ok());
        drip.ok_or_else(|| Error::Api(format!("its faucet answered {status}, with no drip")))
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

async fn fetch_json<T: DeserializeOwned>(
    request: reqwest::RequestBuilder,
) -> Result<(Option<T>, Option<u32>)> {
    read_json(request.send().await.map_err(unreachable)?).await
}

/// The body, and the last block that the index had read. Each is `None` if it can't be parsed.
async fn read_json<T: DeserializeOwned>(
    response: reqwest::Response,
) -> Result<(Option<T>, Option<u32>)> {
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
