//! What load balancers and monitors ask. They add parameters of their own, so these ignore any.

use crate::api::{
    Api,
    error::Code,
    exchange::{Answer, at_block},
};
use axum::{
    Json,
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
};
use serde::Serialize;
use std::sync::Arc;
use utoipa::ToSchema;

const OPENMETRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Serialize, ToSchema)]
pub struct Health {
    status: &'static str,
}

#[derive(Serialize, ToSchema)]
struct Readiness {
    ready: bool,
    block: u32,
    /// Finalized blocks that are known and not yet indexed.
    lag: u32,
}

/// Whether the process is running.
#[utoipa::path(get, path = "/health", tag = "Operations", responses((status = OK, body = Health)))]
pub async fn health() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// Whether the index has caught up. The status is 503 until it has.
#[utoipa::path(get, path = "/ready", tag = "Operations",
    responses((status = OK, body = Readiness), (status = SERVICE_UNAVAILABLE, body = Readiness)))]
pub async fn ready(api: State<Arc<Api>>) -> Answer {
    let position = api.store.position();
    let (ready, block) = (position.is_ready(), position.block);
    let status = if ready { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    at_block(block, (status, Json(Readiness { ready, block, lag: position.lag() })))
}

/// Lag, errors and request times, for Prometheus.
#[utoipa::path(get, path = "/metrics", tag = "Operations",
    responses((status = OK, content_type = "application/openmetrics-text", body = String)))]
pub async fn metrics(api: State<Arc<Api>>) -> Answer {
    let text = api.metrics.text().map_err(|error| Code::Internal.because(error))?;
    Ok(([(CONTENT_TYPE, OPENMETRICS)], text).into_response())
}
