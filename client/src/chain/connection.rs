//! RPC calls with retries, which switch to another of the chain's nodes when one fails.

use super::{
    Tips,
    choosing::{Candidate, choose},
    socket::{Socket, connection_error},
};
use crate::{Error, Hash, Result, private_url};
use backon::{ExponentialBuilder, Retryable};
use futures::{StreamExt, TryFutureExt, stream};
use prometheus_client::metrics::counter::Counter;
use serde_json::value::RawValue;
use std::{ops::RangeInclusive, sync::Arc, time::Duration};
use subxt::rpcs::{
    self, RpcClientT,
    client::{RawRpcFuture, RawRpcSubscription},
};
use tokio::{sync::Mutex, time::Instant};

/// The pauses between retries. They add up to about 3 s.
const PAUSES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(50)).with_max_times(6);
/// After this many refusals of one call, the connection switches to another node if it has one.
const REFUSALS_TO_LEAVE: usize = 2;

const RATE_LIMITED: i32 = -32999;
pub const METHOD_NOT_FOUND: i32 = -32601;
/// JSON-RPC's codes for a request, a method or parameters that are not understood.
const MALFORMED: RangeInclusive<i32> = -32602..=-32600;

#[derive(Clone, Copy, PartialEq)]
enum CallKind {
    Read,
    /// A refused subscription is no reason to switch nodes, since the node can still be polled.
    Subscription,
    /// A gateway may forward a write and then fail, so a write is retried only if it certainly
    /// didn't run.
    Write,
}

type Json = Box<RawValue>;

pub struct Connection {
    pub urls: Vec<String>,
    pub genesis_hash: Hash,
    /// Counts every failed attempt, even if a retry succeeded.
    failures: Counter,
    current: Mutex<Current>,
}

struct Current {
    /// Once `socket.left` is cancelled, the next call chooses a node again.
    socket: Arc<Socket>,
    /// When the last attempt to choose a node failed, and why.
    failure: Option<(Instant, Error)>,
}

impl Connection {
    pub async fn open(urls: Vec<String>, genesis: Option<Hash>, failures: Counter) -> Result<Self> {
        let in_order = Vec::from_iter(urls.iter().map(String::as_str));
        let attempt =
            || choose(&in_order, genesis, urls.len() > 1).inspect_err(|_| _ = failures.inc());
        let Candidate { socket, genesis_hash, .. } =
            attempt.retry(PAUSES).when(is_temporary_refusal).await?;
        let current = Mutex::new(Current { socket: socket.into(), failure: None });
        Ok(Self { urls, genesis_hash, failures, current })
    }

    pub fn has_spare(&self) -> bool {
        self.urls.len() > 1
    }

    /// The URL of the node that is in use, or was last.
    pub async fn url(&self) -> String {
        self.current.lock().await.socket.url.clone()
    }

    /// Makes a call that may change something, and so is not safe to repeat.
    pub async fn write(&self, method: &str, params: Option<Json>) -> Result<Json> {
        self.request(method, params, CallKind::Write).await
    }

    /// Makes the next call go to another node, unless all the others are behind.
    pub async fn switch_node(&self) {
        if self.has_spare() {
            self.current.lock().await.socket.left.cancel();
        }
    }

    /// Moves to a node that is ahead of the one in use, whose tips are `known`.
    pub async fn leave_if_behind(&self, known: impl Fn() -> Option<Tips>) {
        let url = self.url().await;
        let others = &self.urls_after(&url)[..self.urls.len() - 1];
        if let Ok(other) = choose(others, Some(self.genesis_hash), true).await
            && other.is_ahead_of(known())
        {
            self.current.lock().await.switch_to(other.socket);
        }
    }

    async fn request(&self, method: &str, params: Option<Json>, kind: CallKind) -> Result<Json> {
        self.call_with_retries(kind, |socket| {
            let params = params.clone();
            async move { socket.answer(method, socket.client.request_raw(method, params)).await }
        })
        .await
    }

    /// The stream always ends with an error, even when the cause is a switch to another node.
    async fn subscribe(
        &self,
        method: &str,
        params: Option<Json>,
        cancel: &str,
    ) -> Result<RawRpcSubscription> {
        let open = |socket: Arc<Socket>| {
            let params = params.clone();
            async move {
                let opening = socket.client.subscribe_raw(method, params, cancel);
                Ok((socket.answer(method, opening).await?, socket))
            }
        };
        let (RawRpcSubscription { stream, id }, socket) =
            self.call_with_retries(CallKind::Subscription, open).await?;
        let (method, end) =
            (method.to_owned(), stream::iter([Err(connection_error(&socket.url, "it hung up"))]));
        let items = stream
            .take_until(socket.left.clone().cancelled_owned())
            .map(move |item| item.map_err(|error| socket.explain(&method, error)));
        let stream = items.chain(end).map(|item| item.map_err(into_subxt_error)).boxed();
        Ok(RawRpcSubscription { stream, id })
    }

    async fn call_with_retries<T, Call: Future<Output = Result<T>>>(
        &self,
        kind: CallKind,
        call: impl Fn(Arc<Socket>) -> Call,
    ) -> Result<T> {
        let attempt = || async {
            let socket = self.socket().await.map_err(|error| (error, None))?;
            call(socket.clone()).await.map_err(|error| (error, Some(socket)))
        };
        let (mut refusals, mut losses) = (0, 0);
        let tries_again = |(error, socket): &(Error, Option<Arc<Socket>>)| {
            self.failures.inc();
            match (error, socket) {
                // A socket may have died unnoticed, so a call gets a second try on a new one. A
                // failure on a socket that another caller had already abandoned doesn't use up that
                // try.
                (Error::Connection { .. }, Some(socket)) => {
                    losses += usize::from(!socket.left.is_cancelled());
                    socket.left.cancel();
                    kind != CallKind::Write && losses < 2
                }
                (error, Some(socket)) if self.is_worth_repeating(kind, error) => {
                    refusals += 1;
                    if refusals % REFUSALS_TO_LEAVE == 0 && self.has_spare() {
                        socket.left.cancel();
                    }
                    true
                }
                // A failure to connect is retried only if a node answered with a refusal, such as a
                // rate limit.
                (error, socket) => socket.is_none() && is_temporary_refusal(error),
            }
        };
        attempt.retry(PAUSES).when(tries_again).await.map_err(|(error, _)| error)
    }

    fn is_worth_repeating(&self, kind: CallKind, error: &Error) -> bool {
        match error {
            Error::Rpc { code: RATE_LIMITED, .. } => true,
            // A provider may block a method that another allows.
            Error::Rpc { code: METHOD_NOT_FOUND, .. } => {
                self.has_spare() && kind != CallKind::Subscription
            }
            error => kind == CallKind::Read && is_temporary_refusal(error),
        }
    }

    async fn socket(&self) -> Result<Arc<Socket>> {
        let asked = Instant::now();
        let mut current = self.current.lock().await;
        if !current.socket.left.is_cancelled() && !current.socket.is_silent() {
            return Ok(current.socket.clone());
        }
        // Callers that waited during a failed attempt share its error, or each would time out in turn.
        if let Some((_, error)) = current.failure.as_ref().filter(|(at, _)| *at > asked) {
            return Err(error.clone());
        }
        let urls = self.urls_after(&current.socket.url);
        let chosen = choose(&urls, Some(self.genesis_hash), self.has_spare()).await;
        let chosen =
            chosen.inspect_err(|error| current.failure = Some((Instant::now(), error.clone())))?;
        current.switch_to(chosen.socket);
        Ok(current.socket.clone())
    }

    /// Every URL, starting after `last` and ending with it.
    fn urls_after(&self, last: &str) -> Vec<&str> {
        let mut urls = Vec::from_iter(self.urls.iter().map(String::as_str));
        urls.rotate_left(self.urls.iter().position(|url| url == last).map_or(0, |place| place + 1));
        urls
    }
}

impl Current {
    fn switch_to(&mut self, socket: Socket) {
        if socket.url != self.socket.url {
            let [from, to] = [&self.socket.url, &socket.url].map(|url| private_url::shown(url));
            tracing::info!(from, to, "moved to another node");
        }
        self.socket.left.cancel();
        *self = Self { socket: socket.into(), failure: None };
    }
}

/// Whether a node refused a valid call, so that a retry may succeed.
fn is_temporary_refusal(error: &Error) -> bool {
    matches!(error, Error::Rpc { code, message, .. }
        if !MALFORMED.contains(code) && !message.contains("Execution failed"))
}

/// This lets subxt's typed methods use the connection.
impl RpcClientT for Connection {
    fn request_raw<'a>(&'a self, method: &'a str, params: Option<Json>) -> RawRpcFuture<'a, Json> {
        Box::pin(self.request(method, params, CallKind::Read).map_err(into_subxt_error))
    }

    fn subscribe_raw<'a>(
        &'a self,
        method: &'a str,
        params: Option<Json>,
        cancel: &'a str,
    ) -> RawRpcFuture<'a, RawRpcSubscription> {
        Box::pin(self.subscribe(method, params, cancel).map_err(into_subxt_error))
    }
}

/// Wraps our error so that it can pass through subxt. [`rpc_error`] unwraps it.
pub fn into_subxt_error(error: Error) -> rpcs::Error {
    rpcs::Error::Client(Box::new(error))
}

/// Recovers our error from one that a typed subxt method returned.
pub fn rpc_error(error: rpcs::Error) -> Error {
    match &error {
        rpcs::Error::Client(ours) if let Some(ours) = ours.downcast_ref::<Error>() => ours.clone(),
        _ => Error::unreadable(format!("the node's answer ({error})")),
    }
}
