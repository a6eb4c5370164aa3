//! A WebSocket to one of a chain's nodes, reopened on the next use after it is lost.

use crate::{Error, Hash, Result, error::SILENCE, private_url};
use futures::{StreamExt, stream};
use serde_json::value::RawValue;
use std::{
    sync::{Arc, PoisonError},
    time::Duration,
};
use subxt::rpcs::{
    self, RpcClient, RpcClientT,
    client::{RawRpcFuture, RawRpcSubscription, rpc_params},
};
use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};

/// Less than the WebSocket library's own 10 s, whose error can't be told from a refusal.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

type Json = Box<RawValue>;

pub struct Connection {
    pub urls: Vec<String>,
    pub genesis_hash: Hash,
    current: Mutex<Current>,
}

struct Current {
    socket: Option<Arc<Socket>>,
    /// Where in `urls` the next attempt starts.
    next: usize,
    /// Why the last attempt failed, and when.
    failure: Option<(Instant, Error)>,
}

struct Socket {
    url: String,
    client: RpcClient,
    /// When the first request since the last answer was sent.
    unanswered_since: std::sync::Mutex<Option<Instant>>,
}

impl Connection {
    pub async fn open(urls: Vec<String>, genesis_hash: Option<Hash>) -> Result<Self> {
        let (index, socket, genesis_hash) = dial_any(&urls, 0, genesis_hash).await?;
        let current = Mutex::new(Current { socket: Some(socket), next: index + 1, failure: None });
        Ok(Self { urls, genesis_hash, current })
    }

    pub async fn request_once(&self, method: &str, params: Option<Json>) -> Result<Json> {
        let socket = self.socket().await?;
        self.checked(
            &socket,
            socket.answer(method, socket.client.request_raw(method, params)).await,
        )
        .await
    }

    /// For calls that change nothing: a socket may have died unnoticed, so it gets a second try.
    async fn request(&self, method: &str, params: Option<Json>) -> Result<Json> {
        // Failing to connect at all is not tried again.
        self.socket().await?;
        match self.request_once(method, params.clone()).await {
            Err(Error::Connection { .. }) => self.request_once(method, params).await,
            answer => answer,
        }
    }

    /// Its stream ends only after an error.
    async fn subscribe(
        &self,
        method: &str,
        params: Option<Json>,
        cancel: &str,
    ) -> Result<RawRpcSubscription> {
        let mut retried = false;
        loop {
            let socket = self.socket().await?;
            let opening = socket.client.subscribe_raw(method, params.clone(), cancel);
            match self.checked(&socket, socket.answer(method, opening).await).await {
                Err(Error::Connection { .. }) if !retried => retried = true,
                opened => {
                    let (RawRpcSubscription { stream, id }, method) = (opened?, method.to_owned());
                    let end = stream::iter([Err(lost(&socket.url, "it hung up"))]);
                    let items =
                        stream.map(move |item| item.map_err(|it| socket.explain(&method, it)));
                    let stream = items.chain(end).map(|item| item.map_err(carried)).boxed();
                    return Ok(RawRpcSubscription { stream, id });
                }
            }
        }
    }

    async fn socket(&self) -> Result<Arc<Socket>> {
        let asked = Instant::now();
        let mut current = self.current.lock().await;
        // Callers may all give up before their own timeouts show that a socket is dead.
        current.socket.take_if(|socket| socket.is_silent());
        if let Some(socket) = &current.socket {
            return Ok(socket.clone());
        }
        // Those who waited for an attempt share its failure, and don't each make their own in turn.
        if let Some((_, error)) = current.failure.as_ref().filter(|(at, _)| *at > asked) {
            return Err(error.clone());
        }
        // If this caller gives up on a silent node, the next one starts with another.
        let first = current.next;
        current.next += 1;
        let dialled = dial_any(&self.urls, first, Some(self.genesis_hash)).await;
        let (index, socket, _) =
            dialled.inspect_err(|error| current.failure = Some((Instant::now(), error.clone())))?;
        *current = Current { socket: Some(socket.clone()), next: index + 1, failure: None };
        Ok(socket)
    }

    /// Forgets a socket that has failed.
    async fn checked<T>(&self, socket: &Arc<Socket>, answer: Result<T>) -> Result<T> {
        if matches!(answer, Err(Error::Connection { .. })) {
            self.current.lock().await.socket.take_if(|current| Arc::ptr_eq(current, socket));
        }
        answer
    }
}

/// This lets subxt's typed methods use the connection.
impl RpcClientT for Connection {
    fn request_raw<'a>(&'a self, method: &'a str, params: Option<Json>) -> RawRpcFuture<'a, Json> {
        Box::pin(async move { self.request(method, params).await.map_err(carried) })
    }

    fn subscribe_raw<'a>(
        &'a self,
        method: &'a str,
        params: Option<Json>,
        cancel: &'a str,
    ) -> RawRpcFuture<'a, RawRpcSubscription> {
        Box::pin(async move { self.subscribe(method, params, cancel).await.map_err(carried) })
    }
}

/// Our error travels through subxt inside one of its own, and [`rpc_error`] takes it out again.
fn carried(error: Error) -> rpcs::Error {
    rpcs::Error::Client(Box::new(error))
}

/// Why one of subxt's typed methods failed.
pub fn rpc_error(error: rpcs::Error) -> Error {
    match &error {
        rpcs::Error::Client(ours) if let Some(ours) = ours.downcast_ref::<Error>() => ours.clone(),
        _ => Error::unreadable(format!("the node's answer ({error})")),
    }
}

async fn dial_any(
    urls: &[String],
    first: usize,
    genesis: Option<Hash>,
) -> Result<(usize, Arc<Socket>, Hash)> {
    let mut failure = Error::Connection { url: "no URL".into(), reason: "none was given".into() };
    for index in (0..urls.len()).map(|offset| (first + offset) % urls.len()) {
        match (dial(urls[index].trim()).await, genesis) {
            (Ok((_, found)), Some(expected)) if found != expected => {
                failure = Error::WrongChain { expected, found };
            }
            (Ok((socket, found)), _) => return Ok((index, Arc::new(socket), found)),
            (Err(error), _) => failure = error,
        }
    }
    Err(failure)
}

async fn dial(url: &str) -> Result<(Socket, Hash)> {
    if !url.starts_with("ws://") && !url.starts_with("wss://") {
        return Err(lost(url, "a node's URL starts with ws:// or wss://"));
    }
    let client = timeout(CONNECT_TIMEOUT, RpcClient::from_insecure_url(url)).await;
    let client = client.map_err(|_| lost(url, SILENCE))?;
    let client = client.map_err(|error| lost(url, cause(error)))?;
    let socket = Socket { url: url.into(), client, unanswered_since: None.into() };
    const METHOD: &str = "chain_getBlockHash";
    let genesis_hash = socket.answer(METHOD, socket.client.request(METHOD, rpc_params![0])).await?;
    Ok((socket, genesis_hash))
}

impl Socket {
    fn unanswered_since(&self) -> std::sync::MutexGuard<'_, Option<Instant>> {
        self.unanswered_since.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_silent(&self) -> bool {
        self.unanswered_since().is_some_and(|since| since.elapsed() > ANSWER_TIMEOUT)
    }

    async fn answer<T>(
        &self,
        method: &str,
        call: impl Future<Output = Result<T, rpcs::Error>>,
    ) -> Result<T> {
        self.unanswered_since().get_or_insert_with(Instant::now);
        let answer = timeout(ANSWER_TIMEOUT, call).await.map_err(|_| lost(&self.url, SILENCE))?;
        *self.unanswered_since() = None;
        answer.map_err(|error| self.explain(method, error))
    }

    fn explain(&self, method: &str, error: rpcs::Error) -> Error {
        match error {
            rpcs::Error::User(error) => {
                let detail = error.data.map(|data| format!(": {}", data.get().trim_matches('"')));
                let message = error.message + &detail.unwrap_or_default();
                if message.contains("already discarded") {
                    return Error::Pruned;
                }
                Error::Rpc { method: method.into(), code: error.code, message }
            }
            rpcs::Error::Deserialization(error) => {
                Error::unreadable(format!("the node's answer to `{method}` ({error})"))
            }
            error => lost(&self.url, cause(error)),
        }
    }
}

/// The last link of a chain such as `RPC error: client error: …: Connection refused`.
fn cause(error: rpcs::Error) -> String {
    error.to_string().rsplit(": ").next().unwrap_or_default().into()
}

fn lost(url: &str, reason: impl Into<String>) -> Error {
    Error::Connection { url: private_url::shown(url), reason: reason.into() }
}
