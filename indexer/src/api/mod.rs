//! The HTTP API, which `docs/api.md` describes.

mod cache;
mod columns;
mod error;
mod exchange;
mod metrics;
mod middleware;
mod openapi;
mod routes;
mod streams;

pub use crate::query::cards::select_cards;
pub use openapi::description;

use crate::{Store, query::bracket::Brackets};
use axum::{
    Router,
    http::{Method, header::RETRY_AFTER},
    middleware::from_fn_with_state,
    routing::any,
};
use chimera_client::Deployment;
use error::Code;
use std::{sync::Arc, time::Duration};
use tokio::sync::Semaphore;
use tower_http::{
    CompressionLevel,
    compression::CompressionLayer,
    cors::{Any, CorsLayer},
};
use utoipa::openapi::OpenApi;

/// Past these, a request is refused with status 503.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Requests that are reading the database, or waiting to. Cached answers don't count.
    pub requests: u16,
    /// Event listeners and CSV exports.
    pub streams: u16,
    /// How long until an answer starts.
    pub time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { requests: 256, streams: 1000, time: Duration::from_secs(10) }
    }
}

struct Api {
    store: Store,
    deployment: Deployment,
    limits: Limits,
    requests: Semaphore,
    streams: Arc<Semaphore>,
    stream_reads: Semaphore,
    cache: cache::Cache,
    brackets: Brackets,
    metrics: metrics::Metrics,
}

/// Serves `/v1`, `/health`, `/ready`, `/metrics`, `/openapi.json` and `/docs`.
///
/// The router has no fallback, so it merges with a site's router. Event streams last until
/// [`Store::close`], so call that before waiting for a graceful shutdown.
pub fn router(store: Store, deployment: Deployment) -> Router {
    router_with(store, deployment, Limits::default(), OpenApi::default())
}

/// [`router`] with `limits`, whose description also has the routes that are served `beside` it.
pub fn router_with(
    store: Store,
    deployment: Deployment,
    limits: Limits,
    beside: OpenApi,
) -> Router {
    let api = Arc::new(Api {
        metrics: metrics::Metrics::new(&store),
        store,
        deployment,
        limits,
        requests: Semaphore::new(limits.requests.into()),
        streams: Arc::new(Semaphore::new(limits.streams.into())),
        stream_reads: Semaphore::new(streams::READS_AT_ONCE),
        cache: cache::Cache::default(),
        brackets: Brackets::default(),
    });
    let bound = from_fn_with_state(api.clone(), middleware::bound);
    let remember = from_fn_with_state(api.clone(), middleware::remember);
    let (router, _) = routes::cached()
        .route_layer(bound.clone())
        .route_layer(remember)
        .merge(routes::streamed().route_layer(bound))
        .merge(routes::operations())
        .split_for_parts();

    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::HEAD])
        .allow_headers(Any)
        .expose_headers([exchange::INDEXED_BLOCK, RETRY_AFTER]);
    router
        .merge(openapi::router(description(beside)))
        .method_not_allowed_fallback(async || {
            Code::MethodNotAllowed.because("This API only reads. Use GET.")
        })
        .route("/v1/{*rest}", any(async || Code::NotFound.because("No such route. See /docs.")))
        .route_layer(from_fn_with_state(api.clone(), middleware::observe))
        .route_layer(CompressionLayer::new().quality(CompressionLevel::Fastest))
        .route_layer(cors)
        .with_state(api)
}
