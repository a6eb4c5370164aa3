//! Events, as a list and as a live stream.

use crate::{
    api::{
        Api,
        exchange::{Answer, Input, at_block, json},
        streams::OpenStream,
    },
    query::{
        self, Error, FromParams, Page, Paging, Params, Period, Snapshot, Value,
        event_filter::EventFilter, events::Event,
    },
};
use axum::{
    extract::State,
    http::HeaderMap,
    response::sse::{self, KeepAlive, Sse},
};
use futures::{Stream, StreamExt};
use std::{sync::Arc, time::Duration};
use utoipa::IntoParams;

const LAST_EVENT_ID: &str = "Last-Event-ID";
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

/// Events, newest first.
///
/// A card filter keeps the events that concern such a card, as the card is now. `min_price` and
/// `max_price` keep the offers and sales at such a price.
#[utoipa::path(get, path = "/v1/activity", tag = "Events", params(EventFilter, Period, Paging),
    responses((status = OK, body = Page<Event>)))]
pub async fn activity(input: Input<(EventFilter, Period, Paging)>, mut db: Snapshot) -> Answer {
    let (filter, period, paging) = &input.query;
    json(db.activity(filter, *period, paging).await?, &db)
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Start {
    /// Start after this event.
    after: Option<u64>,
    /// Start after this block, such as an answer's `X-Indexed-Block`. 0 is the beginning.
    after_block: Option<u32>,
}

impl FromParams for Start {
    fn from_params(params: &mut Params) -> query::Result<Self> {
        match (params.take("after")?, params.take("after_block")?) {
            (Some(_), Some(_)) => {
                Err(Error::must_be("after", "left out if `after_block` is given"))
            }
            (after, after_block) => Ok(Self { after, after_block }),
        }
    }
}

/// Events as they are indexed.
///
/// Server-sent events, each with an `id` and one line of JSON as in `/v1/activity`. The stream
/// starts now, unless it is told where to resume.
#[utoipa::path(get, path = "/v1/events", tag = "Events",
    params(EventFilter, Start,
        ("Last-Event-ID" = Option<u64>, Header, description = "Wins over both `after` parameters.")),
    responses((status = OK, content_type = "text/event-stream", body = Event)))]
pub async fn events(
    input: Input<(EventFilter, Start)>,
    headers: HeaderMap,
    State(api): State<Arc<Api>>,
) -> Answer {
    let (filter, start) = input.query;
    let resumed = headers.get(LAST_EVENT_ID).filter(|id| !id.is_empty()).map(|id| {
        u64::parse(id.to_str().unwrap_or_default()).map_err(|e| Error::must_be(LAST_EVENT_ID, e))
    });
    let stream = OpenStream::admit(api)?;
    let (store, now) = (stream.api.store.clone(), stream.api.store.position());
    let place = match (resumed.transpose()?.or(start.after), start.after_block) {
        (Some(event), _) => Place::AfterEvent(event),
        (None, Some(block)) => Place::AfterBlock(block),
        (None, None) => Place::AfterEvent(now.last_event),
    };
    let events = follow(stream, filter, place).take_until(store.pool().close_event());
    // The header asks nginx not to hold events back.
    let unbuffered = [("x-accel-buffering", "no")];
    at_block(now.block, (unbuffered, Sse::new(events).keep_alive(KeepAlive::default())))
}

enum Place {
    AfterEvent(u64),
    /// This server may have yet to see the block.
    AfterBlock(u32),
}

fn follow(
    stream: OpenStream,
    filter: EventFilter,
    place: Place,
) -> impl Stream<Item = Result<sse::Event, axum::Error>> {
    async_stream::stream! {
        let mut position = stream.api.store.subscribe();
        let mut after = loop {
            match place {
                Place::AfterEvent(event) => break event,
                Place::AfterBlock(block) => {
                    if position.wait_for(|at| at.block >= block).await.is_err() {
                        return;
                    }
                    match async { stream.turn().await?.0.last_event_by(block).await }.await {
                        Ok(event) => break event,
                        Err(error) => if !pause_to_retry(error).await { return },
                    }
                }
            }
        };
        // An id with no data is not an event, but a client that is cut off resumes from it.
        yield Ok(sse::Event::default().id(after.to_string()));

        // The database may be ahead of the position, by which the cache goes. Stopping at the
        // position means that whoever hears an event and then asks gets an answer that includes it.
        while let Ok(last) = position.wait_for(|at| at.last_event > after).await.map(|at| at.last_event) {
            match async { stream.turn().await?.0.events_in(&filter, after + 1..=last).await }.await {
                Ok((_, through)) if through <= after => tokio::time::sleep(PAUSE_AFTER_FAILURE).await,
                Ok((events, through)) => {
                    after = through;
                    for event in events {
                        yield sse::Event::default().id(event.id.to_string()).json_data(event);
                    }
                }
                Err(error) => if !pause_to_retry(error).await { return },
            }
        }
    }
}

/// Pauses after a failed read, and says whether to try it again.
async fn pause_to_retry(error: Error) -> bool {
    if error.is_passing() {
        tracing::debug!(%error, "an event stream waits for the database");
    } else {
        tracing::error!(%error, "an event stream failed");
    }
    tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
    error.is_passing()
}
