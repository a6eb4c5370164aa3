//! Whether the house's last round of work succeeded, for a monitor to ask.

use axum::{Json, Router, extract, http::StatusCode, routing::get};
use serde_json::json;
use tokio::sync::watch;

#[derive(Clone, Default)]
enum State {
    #[default]
    Starting,
    Working,
    /// Only the error's code, since an error's sentence may hold a node's URL with its API key.
    Failing(String),
}

#[derive(Default)]
pub struct Health(watch::Sender<State>);

impl Health {
    pub fn record(&self, error_code: Option<String>) {
        self.0.send_replace(error_code.map_or(State::Working, State::Failing));
    }

    pub fn router(&self) -> Router {
        let report = async |extract::State(state): extract::State<watch::Receiver<State>>| {
            let (http, status, problems) = match &*state.borrow() {
                State::Working => (StatusCode::OK, "ok", json!([])),
                State::Starting => (StatusCode::SERVICE_UNAVAILABLE, "starting", json!([])),
                State::Failing(code) => (
                    StatusCode::SERVICE_UNAVAILABLE,
                    "failing",
                    json!([{ "job": "play", "code": code }]),
                ),
            };
            (http, Json(json!({ "status": status, "problems": problems, "warnings": [] })))
        };
        Router::new().route("/health", get(report)).with_state(self.0.subscribe())
    }
}
