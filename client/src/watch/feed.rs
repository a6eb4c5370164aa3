//! The API's stream of events, with no gap and no repeat however often the connection breaks.

use crate::{Api, Client, Error, Result, ledger::index::Parameters};
use backon::{ExponentialBuilder, Retryable};
use chimera_rules::protocol::{Address, Time};
use futures::{StreamExt, TryStreamExt, future::ready, stream::BoxStream};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sse_stream::SseByteStream;
use std::time::Duration;
use tokio::time::sleep;

const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
const EVENTS_AT_ONCE: usize = 64;
/// A connection is renewed after this many bytes, so that an endless line can't fill the memory.
const LONGEST_STREAM: usize = 16 << 20;

/// Where a feed goes on from. The names in JSON are the API's parameters.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Place {
    #[serde(rename = "after_block")]
    AfterBlock(u32),
    #[serde(rename = "after")]
    AfterEvent(u64),
}

/// An event as the API gave it. It is not checked against the contract.
pub struct Heard {
    pub id: u64,
    pub event: Value,
}

pub struct Feed<'a> {
    client: &'a Client,
    api: Api,
    filter: Vec<(String, String)>,
    game: Served,
    place: Place,
    /// The data of events, in the batches in which they came.
    stream: Option<BoxStream<'static, Vec<String>>>,
}

/// The game that an API serves. A development chain that is reset has the same genesis and
/// contract as before, so only the time tells the two games apart.
#[derive(Clone, Copy, PartialEq, Serialize)]
struct Served {
    contract: Address,
    deployed: Time,
}

impl<'a> Feed<'a> {
    /// Connects once, so that a bad `filter` or a missing API is an error at once.
    pub async fn open(
        client: &'a Client,
        api: Api,
        filter: &Parameters,
        place: Place,
    ) -> Result<Self> {
        let game = Served::by(&api).await?;
        if game.contract != client.deployment.contract {
            return Err(Error::OtherGame);
        }
        let mut feed = Self { client, api, filter: in_order(filter), game, place, stream: None };
        feed.stream = Some(feed.connect().await?);
        Ok(feed)
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn move_to(&mut self, place: Place) {
        if place != self.place {
            (self.place, self.stream) = (place, None);
        }
    }

    /// The same for any two feeds that have the same events.
    pub(super) fn identity(&self) -> Value {
        json!([self.client.deployment.genesis_hash, self.game, self.filter])
    }

    /// Waits for the next events, through any outage of the API.
    pub async fn next(&mut self) -> Result<Vec<Heard>> {
        loop {
            let stream = match &mut self.stream {
                Some(stream) => stream,
                None => self.stream.insert(self.reconnect().await?),
            };
            match stream.next().await {
                Some(batch) => return self.advance(&batch),
                None => self.stream = None,
            }
            sleep(SHORTEST_PAUSE).await;
        }
    }

    fn advance(&mut self, batch: &[String]) -> Result<Vec<Heard>> {
        let mut heard = Vec::new();
        for data in batch {
            let event: Value = serde_json::from_str(data).unwrap_or_default();
            let id = event["id"].as_u64();
            let id = id.ok_or_else(|| Error::Api("one of its events can't be read".into()))?;
            if !matches!(self.place, Place::AfterEvent(last) if id <= last) {
                self.place = Place::AfterEvent(id);
                heard.push(Heard { id, event });
            }
        }
        Ok(heard)
    }

    fn reconnect(&self) -> impl Future<Output = Result<BoxStream<'static, Vec<String>>>> {
        let attempt = || async {
            // Another game's events have the same ids, so the place would mean nothing there.
            if Served::by(&self.api).await? != self.game {
                return Err(Error::OtherGame);
            }
            self.connect().await
        };
        let pauses = ExponentialBuilder::new().with_min_delay(SHORTEST_PAUSE);
        let mut has_warned = false;
        attempt
            .retry(pauses.with_max_delay(LONGEST_PAUSE).without_max_times())
            .when(|error| matches!(error, Error::Api(_)))
            .notify(move |error, _| {
                if !std::mem::replace(&mut has_warned, true) {
                    self.client.observer.warn(&format!("{error} Trying again until it can."));
                }
            })
    }

    async fn connect(&self) -> Result<BoxStream<'static, Vec<String>>> {
        let mut length = 0;
        let response = self.api.events(&self.filter, self.place).await?;
        let bytes = response.bytes_stream().try_take_while(move |bytes| {
            length += bytes.len();
            ready(Ok(length < LONGEST_STREAM))
        });
        // An error is the stream's last item, and is dealt with as any other end is.
        let data = SseByteStream::new(bytes).filter_map(|frame| async { frame.ok()?.data });
        Ok(data.filter(|data| ready(!data.is_empty())).ready_chunks(EVENTS_AT_ONCE).boxed())
    }
}

impl Served {
    async fn by(api: &Api) -> Result<Self> {
        let (deployment, deployed) = tokio::try_join!(api.deployment(), api.deployment_time())?;
        Ok(Self { contract: deployment.contract, deployed })
    }
}

/// A filter with its parameters sorted, and the values in each, since their order means nothing.
fn in_order(filter: &Parameters) -> Vec<(String, String)> {
    let sorted = |(name, list): &(String, String)| {
        let values = std::collections::BTreeSet::from_iter(list.split(','));
        (name.clone(), Vec::from_iter(values).join(","))
    };
    let mut filter = Vec::from_iter(filter.iter().map(sorted));
    filter.sort();
    filter
}
