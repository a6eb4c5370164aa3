//! One WebSocket to one node.

use super::{Tips, rpc_error};
use crate::{Error, Hash, Result, error::SILENCE, private_url, tls};
use base64::prelude::{BASE64_STANDARD, Engine};
use jsonrpsee::ws_client::{HeaderMap, WsClientBuilder};
use percent_encoding::percent_decode_str;
use reqwest::{Url, header::AUTHORIZATION};
use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use subxt::rpcs::{self, LegacyRpcMethods, RpcClient, client::rpc_params};
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

/// Less than the WebSocket library's own 10 s, whose error can't be told from a refusal.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Socket {
    pub url: String,
    pub client: RpcClient,
    /// Cancelled when the connection leaves this node, which ends the socket's calls and subscriptions.
    pub left: CancellationToken,
    /// When the first request since the last answer was sent.
    unanswered_since: Mutex<Option<Instant>>,
}

impl Socket {
    pub async fn open(url: &str) -> Result<Self> {
        let address = Url::parse(url.trim()).ok().filter(|it| matches!(it.scheme(), "ws" | "wss"));
        let address = address
            .ok_or_else(|| connection_error(url, "a node's URL starts with ws:// or wss://"))?;
        let mut builder = WsClientBuilder::new().with_custom_cert_store(tls::config());
        if let Some(headers) = credentials(&address) {
            // One request and no more, since a redirect would take the password to another host.
            builder = builder.set_headers(headers).max_redirections(1);
        }
        let client = timeout(CONNECT_TIMEOUT, builder.build(address)).await;
        let client = client
            .map_err(|_| connection_error(url, SILENCE))?
            .map_err(|it| connection_error(url, cause(&it)))?;
        let (left, unanswered_since) = Default::default();
        Ok(Self { url: url.into(), client: RpcClient::new(client), left, unanswered_since })
    }

    pub async fn genesis_hash(&self) -> Result<Hash> {
        const METHOD: &str = "chain_getBlockHash";
        self.answer(METHOD, self.client.request(METHOD, rpc_params![0])).await
    }

    pub async fn tips(&self) -> Result<Tips> {
        let methods = LegacyRpcMethods::new(self.client.clone());
        self.answer("chain_getHeader", Tips::read(&methods)).await
    }

    /// Whether requests have gone unanswered too long. This finds a dead socket even if every
    /// caller gave up before its own timeout.
    pub fn is_silent(&self) -> bool {
        self.unanswered_since().is_some_and(|since| since.elapsed() > ANSWER_TIMEOUT)
    }

    pub async fn answer<T>(
        &self,
        method: &str,
        call: impl Future<Output = Result<T, rpcs::Error>>,
    ) -> Result<T> {
        self.unanswered_since().get_or_insert_with(Instant::now);
        let answer = timeout(ANSWER_TIMEOUT, self.left.run_until_cancelled(call)).await;
        let answer = answer.ok().flatten().ok_or_else(|| connection_error(&self.url, SILENCE))?;
        *self.unanswered_since() = None;
        answer.map_err(|error| self.explain(method, error))
    }

    pub fn explain(&self, method: &str, error: rpcs::Error) -> Error {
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
            rpcs::Error::Client(ref ours) if ours.is::<Error>() => rpc_error(error),
            error => connection_error(&self.url, cause(&error)),
        }
    }

    fn unanswered_since(&self) -> MutexGuard<'_, Option<Instant>> {
        self.unanswered_since.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The Basic auth header for a URL. The WebSocket library's own would keep the percent-encoding.
fn credentials(url: &Url) -> Option<HeaderMap> {
    let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    let header =
        format!("Basic {}", BASE64_STANDARD.encode(Vec::from_iter(percent_decode_str(&pair))));
    (pair != ":").then_some(HeaderMap::from_iter([(AUTHORIZATION, header.parse().ok()?)]))
}

/// The last part of a message such as `RPC error: client error: …: Connection refused`.
fn cause(error: &dyn std::error::Error) -> String {
    match tls::refused_certificate(error) {
        true => format!("it {}", tls::BAD_CERTIFICATE),
        false => error.to_string().rsplit(": ").next().unwrap_or_default().into(),
    }
}

pub fn connection_error(url: &str, reason: impl Into<String>) -> Error {
    Error::Connection { url: private_url::shown(url), reason: reason.into() }
}
