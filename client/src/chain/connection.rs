//! A WebSocket to one of a chain's nodes, reopened on the next use after it is lost.

use crate::{Error, Hash, Result};
use futures::{StreamExt, stream::BoxStream};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::{sync::Arc, time::Duration};
use subxt::rpcs::{self, RpcClient, client::RpcParams};
use tokio::{sync::Mutex, time::timeout};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Connection {
    pub urls: Vec<String>,
    pub genesis_hash: Hash,
    current: Mutex<Current>,
}

struct Current {
    socket: Option<Arc<Socket>>,
    /// Where in `urls` the next attempt starts.
    next: usize,
}

struct Socket {
    url: String,
    client: RpcClient,
}

impl Connection {
    pub async fn open(urls: Vec<String>, genesis_hash: Option<Hash>) -> Result<Self> {
        let (index, socket, genesis_hash) = dial_any(&urls, 0, genesis_hash).await?;
        let current = Mutex::new(Current { socket: Some(socket), next: index + 1 });
        Ok(Self { urls, genesis_hash, current })
    }

    /// For calls that change nothing: a socket may have died unnoticed, so it gets a second try.
    pub async fn request<T: DeserializeOwned>(&self, method: &str, params: Value) -> Result<T> {
        // Boxed, as are the steps of sending: callers join many, and would overflow their stacks.
        Box::pin(async {
            let socket = self.socket().await?;
            match self.checked(&socket, socket.request(method, &params).await).await {
                Err(Error::Connection { .. }) => self.request_once(method, params).await,
                answer => answer,
            }
        })
        .await
    }

    pub async fn request_once<T: DeserializeOwned>(
        &self,
        method: &str,
        params: Value,
    ) -> Result<T> {
        let socket = self.socket().await?;
        self.checked(&socket, socket.request(method, &params).await).await
    }

    /// A stream that ends only after an error.
    pub async fn subscribe<T: DeserializeOwned + Send + 'static>(
        &self,
        method: &'static str,
        cancel: &'static str,
    ) -> Result<BoxStream<'static, Result<T>>> {
        let mut retried = false;
        loop {
            let socket = self.socket().await?;
            let opening =
                socket.answer(method, socket.client.subscribe(method, RpcParams::new(), cancel));
            match self.checked(&socket, opening.await).await {
                Err(Error::Connection { .. }) if !retried => retried = true,
                items => {
                    let end = futures::stream::iter([Err(lost(&socket.url, "it hung up"))]);
                    let items =
                        items?.map(move |item| item.map_err(|error| socket.explain(method, error)));
                    return Ok(items.chain(end).boxed());
                }
            }
        }
    }

    async fn socket(&self) -> Result<Arc<Socket>> {
        let mut current = self.current.lock().await;
        if let Some(socket) = &current.socket {
            return Ok(socket.clone());
        }
        let (index, socket, _) =
            dial_any(&self.urls, current.next, Some(self.genesis_hash)).await?;
        *current = Current { socket: Some(socket.clone()), next: index + 1 };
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

async fn dial_any(
    urls: &[String],
    first: usize,
    genesis: Option<Hash>,
) -> Result<(usize, Arc<Socket>, Hash)> {
    let mut failure = lost("no URL", "none was given");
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
    let client = client.map_err(|_| lost(url, "timed out"))?;
    let socket =
        Socket { url: url.into(), client: client.map_err(|error| lost(url, cause(error)))? };
    let genesis_hash = socket.request("chain_getBlockHash", &json!([0])).await?;
    Ok((socket, genesis_hash))
}

impl Socket {
    async fn request<T: DeserializeOwned>(&self, method: &str, params: &Value) -> Result<T> {
        let mut list = RpcParams::new();
        for param in params.as_array().map_or(std::slice::from_ref(params), Vec::as_slice) {
            list.push(param).map_err(|error| self.explain(method, error))?;
        }
        self.answer(method, self.client.request(method, list)).await
    }

    async fn answer<T>(
        &self,
        method: &str,
        call: impl Future<Output = Result<T, rpcs::Error>>,
    ) -> Result<T> {
        let answer =
            timeout(ANSWER_TIMEOUT, call).await.map_err(|_| lost(&self.url, "timed out"))?;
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
    Error::Connection { url: url.into(), reason: reason.into() }
}
