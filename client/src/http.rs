//! Asking an HTTP server that is not trusted.

use crate::tls;
use reqwest::{Client, ClientBuilder, Response, Url};
use std::time::Duration;

pub fn client(url: &str, timeout: Duration) -> reqwest::Result<Client> {
    builder(url).timeout(timeout).build()
}

/// Starts a client for `url`. It bypasses any proxy for a local URL, which a proxy could not reach.
pub(crate) fn builder(url: &str) -> ClientBuilder {
    let is_local = Url::parse(url)
        .is_ok_and(|url| matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")));
    let builder = Client::builder().use_preconfigured_tls(tls::config());
    if is_local { builder.no_proxy() } else { builder }
}

/// The body, or `None` as soon as it is longer than `longest`.
pub async fn body(mut response: Response, longest: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        body.extend(chunk);
        if body.len() > longest {
            return Ok(None);
        }
    }
    Ok(Some(body))
}

/// What is wrong with the server, as the end of a sentence about it.
pub fn fault(error: &reqwest::Error) -> &'static str {
    match error {
        error if error.is_timeout() => "timed out",
        error if error.is_builder() => "is not an HTTP URL",
        error if tls::refused_certificate(error) => tls::BAD_CERTIFICATE,
        _ => "can't be reached",
    }
}
