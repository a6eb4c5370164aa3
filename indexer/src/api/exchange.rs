//! What handlers take from a request, and what they answer with.

use super::{
    Api,
    error::{Code, Refusal},
};
use crate::query::{Error, FromParams, Params, Snapshot, Value};
use axum::{
    Json,
    extract::{FromRequestParts, Path, path::ErrorKind, rejection::PathRejection},
    http::{HeaderName, HeaderValue, request::Parts},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use std::sync::Arc;

pub const INDEXED_BLOCK: HeaderName = HeaderName::from_static("x-indexed-block");

pub type Answer = Result<Response, Refusal>;

/// Marks `body` as the state at `block`.
pub fn at_block(block: u32, body: impl IntoResponse) -> Answer {
    Ok(([(INDEXED_BLOCK, HeaderValue::from(block))], body).into_response())
}

/// Answers with what was read from `db`.
pub fn json(body: impl Serialize, db: &Snapshot) -> Answer {
    at_block(db.position.block, Json(body))
}

/// A request's parameters. Every handler takes this, so that none ignores an unknown one.
pub struct Input<Q = ()> {
    pub query: Q,
    path: Vec<(String, String)>,
}

impl<Q> Input<Q> {
    pub fn path<T: Value>(&self, name: &str) -> Result<T, Error> {
        let text = self.path.iter().find(|(key, _)| key == name).map_or("", |(_, text)| text);
        T::parse(text).map_err(|expected| Error::must_be(name, expected))
    }
}

impl<Q: FromParams, S: Send + Sync> FromRequestParts<S> for Input<Q> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let Path(path) = Path::from_request_parts(parts, state).await.map_err(refuse_path)?;
        Ok(Self { query: Params::read(parts.uri.query().unwrap_or_default())?, path })
    }
}

fn refuse_path(rejection: PathRejection) -> Refusal {
    if let PathRejection::FailedToDeserializePathParams(failure) = &rejection
        && let ErrorKind::InvalidUtf8InPathParam { key } = failure.kind()
    {
        return Error::must_be(key, "valid UTF-8").into();
    }
    Code::BadParameter.because(rejection)
}

impl FromRequestParts<Arc<Api>> for Snapshot {
    type Rejection = Refusal;

    async fn from_request_parts(_: &mut Parts, api: &Arc<Api>) -> Result<Self, Refusal> {
        Ok(Self::take(&api.store).await?)
    }
}
