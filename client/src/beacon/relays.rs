//! Fetching signatures from drand relays, none of which is trusted.

use super::{Source, verify};
use crate::{Error, Result, http, private_url};
use chimera_play::json::HexBytes;
use chimera_rules::{
    beacon::{EVMNET, Signature},
    protocol::Beacon,
};
use futures::{StreamExt, stream::FuturesUnordered};
use reqwest::{Client, StatusCode};
use serde::Deserialize;
use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

const EVMNET_CHAIN: &str = "04f1e9062b8a81f848fded9c12306733282b2727ecced50032187751166ec8c3";
/// A relay holds a request for a late round for up to 4 s. The rest is for reaching the relay.
const TIMEOUT: Duration = Duration::from_secs(7);
/// How long one relay is waited for before the next is asked too.
const HEAD_START: Duration = Duration::from_millis(700);
/// A real answer is about 250 bytes.
const LONGEST_ANSWER: usize = 4096;

pub fn evmnet_relays() -> Vec<String> {
    ["api.drand.sh", "api2.drand.sh", "api3.drand.sh"]
        .map(|host| format!("https://{host}/{EVMNET_CHAIN}"))
        .into()
}

/// A list of relays. It checks each signature, and starts with the relay that last gave a good one.
#[derive(Clone, Debug)]
pub struct Relays {
    relays: Arc<[Relay]>,
    preferred: Arc<AtomicUsize>,
}

#[derive(Debug)]
struct Relay {
    url: String,
    client: reqwest::Result<Client>,
}

enum Miss {
    NotYet,
    Failed(String),
}

#[derive(Deserialize)]
struct Answer {
    #[serde(with = "HexBytes")]
    signature: Vec<u8>,
}

impl Relays {
    /// Each URL is what precedes `/public/{round}`. For evmnet, the chain's hash may be left out.
    pub fn new(urls: Vec<String>) -> Self {
        Self { relays: urls.iter().map(|url| Relay::new(url)).collect(), preferred: Arc::default() }
    }

    /// The signature of `round`, from the first relay to give a valid one.
    pub async fn fetch(&self, beacon: &Beacon, round: u64) -> Result<Signature> {
        let (first, count) = (self.preferred.load(Ordering::Relaxed), self.relays.len());
        let mut unasked = (0..count).map(|offset| (first + offset) % count);
        let mut asked = FuturesUnordered::new();
        let (mut failures, mut not_yet, mut first_failed) = (Vec::new(), false, false);
        loop {
            let ask =
                |index: usize| async move { (index, self.relays[index].ask(beacon, round).await) };
            asked.extend(unasked.next().map(ask));
            match tokio::time::timeout(HEAD_START, asked.next()).await {
                Ok(Some((index, Ok(signature)))) => {
                    self.preferred.store(index, Ordering::Relaxed);
                    // Only the preferred relay's failure is logged, or a dead spare would be logged
                    // at every late round.
                    if first_failed {
                        tracing::warn!(round, "used another relay: {}", failures.join("; "));
                    }
                    return Ok(signature);
                }
                Ok(Some((_, Err(Miss::NotYet)))) => not_yet = true,
                Ok(Some((index, Err(Miss::Failed(reason))))) => {
                    first_failed |= index == first;
                    let relay = private_url::shown(&self.relays[index].url);
                    failures.push(format!("{relay} {reason}"));
                }
                Ok(None) if not_yet => return Err(Error::RoundNotReady(round)),
                Ok(None) if count == 0 => failures.push("none is configured".into()),
                Ok(None) | Err(_) => {}
            }
            if failures.len() >= count {
                return Err(Error::RelaysFailed { round, reasons: failures.join("; ") });
            }
        }
    }
}

impl Source for Relays {
    async fn signature(&self, beacon: &Beacon, round: u64) -> Result<Signature> {
        self.fetch(beacon, round).await
    }
}

impl Relay {
    fn new(url: &str) -> Self {
        let url = url.trim().trim_end_matches('/').to_owned();
        Self { client: http::client(&url, TIMEOUT), url }
    }

    async fn ask(&self, beacon: &Beacon, round: u64) -> Result<Signature, Miss> {
        let failed = |reason: &str| Miss::Failed(reason.into());
        let client = self.client.as_ref().map_err(|error| Miss::Failed(error.to_string()))?;
        let url = match *beacon == EVMNET && !self.url.ends_with(EVMNET_CHAIN) {
            true => format!("{}/{EVMNET_CHAIN}/public/{round}", self.url),
            false => format!("{}/public/{round}", self.url),
        };
        let response = client.get(url).send().await?;
        match response.status() {
            StatusCode::OK => {}
            // drand says 425 only for two or more rounds ahead. A round that is due but late gets 500.
            StatusCode::TOO_EARLY | StatusCode::INTERNAL_SERVER_ERROR => return Err(Miss::NotYet),
            status => return Err(Miss::Failed(format!("answered {status}"))),
        }
        let body = http::body(response, LONGEST_ANSWER).await?;
        let body = body.ok_or_else(|| failed("gave an oversized answer"))?;
        let Answer { signature } =
            serde_json::from_slice(&body).map_err(|_| failed("gave no signature"))?;
        let signature = signature.try_into().map_err(|_| failed("gave no signature"))?;
        verify(beacon, round, &signature)
            .then_some(signature)
            .ok_or(failed("gave a false signature"))
    }
}

impl From<reqwest::Error> for Miss {
    fn from(error: reqwest::Error) -> Self {
        Self::Failed(http::fault(&error).into())
    }
}
