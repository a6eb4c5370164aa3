//! A failure as JSON, in the same form as the indexer's.

use axum::{
    Json,
    extract::rejection::JsonRejection,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use chimera_client::{Error as ClientError, shortfall};
use chimera_play::Refusal;
use serde::Serialize;
use std::fmt::Display;
use utoipa::ToSchema;

pub type Answer<T> = Result<Json<T>, Error>;

#[derive(Debug)]
pub struct Error {
    status: StatusCode,
    pub failure: Failure,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Failure {
    /// A stable name in snake case: the site's own, the client's or the contract's.
    code: String,
    /// A sentence for people. It may change, unlike `code`.
    message: String,
}

#[derive(Serialize, ToSchema)]
pub struct FailureBody {
    error: Failure,
}

impl Error {
    pub fn new(status: StatusCode, code: impl Into<String>, message: impl Display) -> Self {
        Self { status, failure: Failure { code: code.into(), message: message.to_string() } }
    }

    pub fn bad_request(problem: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", problem)
    }

    pub fn not_found(message: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", message)
    }

    pub fn no_dev_accounts() -> Self {
        let message = "Development accounts work only on the site of `chimera dev`, opened on the \
            same machine. Connect a wallet.";
        Self::new(StatusCode::FORBIDDEN, "no_dev_accounts", message)
    }

    pub fn no_node() -> Self {
        let message = "The site can't reach the chain. Try again in a moment.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "connection", message)
    }

    /// An unknown outcome and a wallet's bad signature get their own codes, since a page must not
    /// treat either as a plain failure.
    pub fn of_transaction(error: ClientError) -> Self {
        let status = StatusCode::UNPROCESSABLE_ENTITY;
        match error {
            ClientError::Pruned => {
                let message = "It reached the chain too long ago to tell what it did. Look at \
                    your cards and duels before you pay again.";
                Self::new(status, "outcome_unknown", message)
            }
            _ if error.is_bad_signature() => Self::new(status, "bad_wallet_signature", error),
            _ => error.into(),
        }
    }

    pub fn not_in_play() -> Self {
        let message = "A match has a relay from when it is accepted until its end is final.";
        Self::new(StatusCode::CONFLICT, "not_in_play", message)
    }

    pub fn starting() -> Self {
        let message = "The chain is still being built. Practice and the rules work meanwhile.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "starting", message)
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", "The server is busy. Try again soon.")
    }
}

impl From<ClientError> for Error {
    fn from(error: ClientError) -> Self {
        match error {
            // The error's sentence has the node's URL, which may hold the operator's API key.
            ClientError::Connection { .. } => {
                tracing::warn!(%error, "the site can't reach the node");
                Self::no_node()
            }
            // The error's sentence has the relays' URLs, and advice that only the operator can follow.
            ClientError::RelaysFailed { .. } => {
                let message = "No relay of the beacon has the dice. Try again in a moment.";
                Self::new(StatusCode::SERVICE_UNAVAILABLE, error.code(), message)
            }
            // The error's advice is for a terminal. A page gives its own, from `/play/config`.
            ClientError::InsufficientFunds { ref account, balance, needed, .. } => {
                let message = shortfall(account, balance, needed);
                Self::new(StatusCode::UNPROCESSABLE_ENTITY, error.code(), message)
            }
            ClientError::NoSuchRequest(_)
            | ClientError::Refused(Refusal::NoSuchDuel | Refusal::NoSuchMatch) => {
                Self::new(StatusCode::NOT_FOUND, error.code(), error)
            }
            ClientError::Unconfirmed(_) => {
                Self::new(StatusCode::GATEWAY_TIMEOUT, error.code(), error)
            }
            _ if error.is_transient() => {
                Self::new(StatusCode::SERVICE_UNAVAILABLE, error.code(), error)
            }
            _ => Self::new(StatusCode::UNPROCESSABLE_ENTITY, error.code(), error),
        }
    }
}

impl From<Refusal> for Error {
    fn from(error: Refusal) -> Self {
        ClientError::from(error).into()
    }
}

impl From<JsonRejection> for Error {
    fn from(rejection: JsonRejection) -> Self {
        match rejection {
            JsonRejection::JsonDataError(error) => {
                // The cause alone: axum's preamble means nothing to a player.
                let cause = std::error::Error::source(&error).map(ToString::to_string);
                let cause = cause.unwrap_or_else(|| error.body_text());
                let cause = cause.split(" at line ").next().unwrap_or_default();
                // Our own complaints are whole sentences. Only serde's need the field's name.
                let sentence = cause
                    .split_once(": ")
                    .filter(|(field, complaint)| !field.contains(' ') && complaint.ends_with('.'));
                Self::bad_request(sentence.map_or(cause, |(_, complaint)| complaint))
            }
            other => Self::new(other.status(), "bad_request", other.body_text()),
        }
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        (self.status, Json(FailureBody { error: self.failure })).into_response()
    }
}
