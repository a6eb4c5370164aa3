//! Refusals, as JSON.

use crate::query;
use axum::{
    Json,
    http::{StatusCode, header::RETRY_AFTER},
    response::{AppendHeaders, IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;

/// Why a request was refused.
#[derive(Debug, Serialize, ToSchema)]
pub struct Refusal {
    code: Code,
    /// The parameter at fault, if one is.
    #[schema(required)]
    parameter: Option<String>,
    /// A sentence for people. It may change, unlike `code`.
    message: String,
}

#[derive(Serialize, ToSchema)]
pub struct ErrorBody {
    error: Refusal,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadParameter,
    UnknownParameter,
    NotFound,
    MethodNotAllowed,
    UrlTooLong,
    BodyTooLarge,
    Internal,
    Busy,
    TooManyStreams,
    Timeout,
    Unavailable,
}

impl Code {
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self, parameter: None, message: message.to_string() }
    }

    fn status(self) -> StatusCode {
        match self {
            Self::BadParameter | Self::UnknownParameter => StatusCode::BAD_REQUEST,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::UrlTooLong => StatusCode::URI_TOO_LONG,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Busy | Self::TooManyStreams | Self::Timeout | Self::Unavailable => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        }
    }
}

impl From<query::Error> for Refusal {
    fn from(error: query::Error) -> Self {
        let about =
            |code: Code, name: &str| Self { parameter: Some(name.into()), ..code.because(&error) };
        match &error {
            query::Error::BadParameter { name, .. } => about(Code::BadParameter, name),
            query::Error::UnknownParameter { name, .. } => about(Code::UnknownParameter, name),
            query::Error::NotFound(_) | query::Error::Absent(_) => Code::NotFound.because(&error),
            query::Error::Store(crate::Error::NewerSchema { .. }) => Code::Unavailable
                .because("A later release has upgraded the index. Update this server's Chimera."),
            // The cause may name the database's host or tables, so only the log gets the cause.
            query::Error::Store(cause) => {
                tracing::error!(%cause, "a query failed");
                if error.is_passing() {
                    Code::Unavailable.because("The database is not answering. Try again shortly.")
                } else {
                    Code::Internal.because("The query failed. The server's log says why.")
                }
            }
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = self.code.status();
        let retry = (status == StatusCode::SERVICE_UNAVAILABLE).then_some((RETRY_AFTER, "1"));
        (status, AppendHeaders(retry), Json(ErrorBody { error: self })).into_response()
    }
}
