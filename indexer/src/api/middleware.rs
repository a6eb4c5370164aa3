//! What happens around handlers: limits, the cache and metrics.

use super::{
    Api,
    error::Code,
    exchange::{Answer, INDEXED_BLOCK},
};
use axum::{
    body::{Body, HttpBody, to_bytes},
    extract::{MatchedPath, Request, State},
    http::{Method, StatusCode},
    middleware::Next,
    response::{IntoResponse, Response},
};
use std::{sync::Arc, time::Instant};

const MAX_URL_BYTES: usize = 4096;

/// For every route: refuses oversized requests, names the block and records the time taken.
pub async fn observe(State(api): State<Arc<Api>>, request: Request, next: Next) -> Response {
    let started = Instant::now();
    let block = api.store.position().block;
    let route = request.extensions().get().map_or("", MatchedPath::as_str).to_owned();

    let mut response = if url(&request).len() > MAX_URL_BYTES {
        Code::UrlTooLong.because(format!("A URL may have {MAX_URL_BYTES} bytes.")).into_response()
    } else if request.method().is_safe() && !request.body().is_end_stream() {
        Code::BodyTooLarge.because("Send no body. Parameters go in the URL.").into_response()
    } else {
        next.run(request).await
    };

    response.headers_mut().entry(INDEXED_BLOCK).or_insert_with(|| block.into());
    api.metrics.record(route, response.status().as_u16(), started.elapsed());
    response
}

/// For routes that read the database: refuses all until the tables are today's, and then bounds how
/// many read at once, and for how long.
pub async fn bound(State(api): State<Arc<Api>>, request: Request, next: Next) -> Answer {
    if let Some(percent) = api.store.position().rebuilt_percent {
        return Err(Code::Unavailable.because(rebuild_notice(percent)));
    }
    let Ok(_turn) = api.requests.try_acquire() else {
        return Err(Code::Busy.because("Too many requests are in progress. Try again shortly."));
    };
    let limit = api.limits.time;
    tokio::select! {
        biased;
        () = tokio::time::sleep(limit) => {
            Err(Code::Timeout.because(format!("No answer came in {limit:?}. Try again shortly.")))
        }
        response = next.run(request) => Ok(response),
    }
}

/// Only the writer's process knows how far a rebuild has come, or that one has begun.
fn rebuild_notice(percent: u8) -> String {
    match percent {
        0 => "The index is from an older release, and must be rebuilt. This release's `chimera \
              index` does so when it starts. Try again when it has finished."
            .into(),
        _ => format!(
            "The index is being rebuilt for this release: {percent}% done. Try again later."
        ),
    }
}

/// For routes that don't stream: works each answer out once a block.
pub async fn remember(State(api): State<Arc<Api>>, request: Request, next: Next) -> Answer {
    // The router strips the body from the answer to a HEAD, which must not be kept for a GET.
    if request.method() != Method::GET {
        return Ok(next.run(request).await);
    }
    if let Some(response) = api.cache.get(url(&request), api.store.position().block) {
        return Ok(response);
    }
    let url = url(&request).to_owned();
    let response = next.run(request).await;
    let block = response.headers().get(INDEXED_BLOCK).and_then(|b| b.to_str().ok()?.parse().ok());
    let (StatusCode::OK, Some(block)) = (response.status(), block) else { return Ok(response) };

    let (parts, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX).await.map_err(|error| Code::Internal.because(error))?;
    api.cache.put(url, block, parts.headers.clone(), &body);
    Ok(Response::from_parts(parts, Body::from(body)))
}

fn url(request: &Request) -> &str {
    request.uri().path_and_query().map_or("", |url| url.as_str())
}
