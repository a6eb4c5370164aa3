//! The keeper's metrics and its health report.

use crate::{Error, game::KEEPERS_HEAD_START};
use axum::{
    Json, Router,
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};
use chimera_play::amount;
use chimera_rules::protocol::{Amount, TOKEN};
use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::{Metric, Registry},
};
use serde_json::{Value, json};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, atomic::AtomicU64},
};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Job {
    Follow,
    /// Whether new blocks come.
    Blocks,
    Settle,
    /// What became of the settlement that was sent last.
    Outcome,
    Close,
    /// Settling the fights that the relay lists.
    Relay,
    Draw,
    Withdraw,
    Funds,
}

impl Job {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

type Labels = Vec<(&'static str, String)>;

#[derive(Debug)]
pub struct Health {
    pub settled: Counter,
    pub closed: Counter,
    pub settled_matches: Counter,
    pub closed_matches: Counter,
    pub draws: Counter,
    pub lost_races: Counter,
    pub block: Gauge,
    pub waiting: Gauge,
    pub overdue: Gauge,
    balance: Gauge<f64, AtomicU64>,
    credit: Gauge<f64, AtomicU64>,
    loss: Gauge<f64, AtomicU64>,
    errors: Family<Labels, Counter>,
    failing: Family<Labels, Gauge>,
    /// The code of each failing job's error, so that a fault is logged once, not at every retry.
    faults: Mutex<BTreeMap<Job, String>>,
    registry: Registry,
}

impl Health {
    pub fn new() -> Self {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
            let metric = M::default();
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("chimera_keeper");
        let to = &mut registry;
        Self {
            settled: add(to, "settled_requests", "Requests that this keeper settled"),
            closed: add(to, "closed_duels", "Overdue duels that it closed"),
            settled_matches: add(to, "settled_matches", "Finished matches that it settled"),
            closed_matches: add(to, "closed_matches", "Overdue matches that it closed"),
            draws: add(to, "requested_draws", "Tournament draws that it requested"),
            lost_races: add(to, "lost_races", "Times that someone else did the work first"),
            block: add(to, "block", "The latest finalized block that it has seen"),
            waiting: add(to, "waiting_requests", "The length of the queue"),
            overdue: add(to, "overdue_seconds", "How long the queue's head has been due"),
            balance: add(to, "balance_tokens", "What it can spend on fees"),
            credit: add(to, "credit_tokens", "What it has earned and not withdrawn"),
            loss: add(to, "loss_tokens", "What its latest settlements cost beyond their fees"),
            errors: add(to, "errors", "Failed attempts, by job and error code"),
            failing: add(to, "failing", "1 while a job's latest attempt has failed"),
            faults: Mutex::default(),
            registry,
        }
    }

    pub fn router(self: Arc<Self>) -> Router {
        let metrics = async |State(health): State<Arc<Self>>| {
            let mut text = String::new();
            encode(&mut text, &health.registry).expect("a string takes any write");
            ([(CONTENT_TYPE, OPEN_METRICS)], text)
        };
        let report = async |State(health): State<Arc<Self>>| health.report();
        Router::new().route("/metrics", get(metrics)).route("/health", get(report)).with_state(self)
    }

    /// Reports only error codes, since an error's text may hold a node's URL with its API key.
    fn report(&self) -> (StatusCode, Json<Value>) {
        let problem = |job: Job, code: &str| json!({ "job": job.name(), "code": code });
        let faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
        let mut problems: Vec<_> = faults.iter().map(|(job, code)| problem(*job, code)).collect();
        if self.overdue.get() >= KEEPERS_HEAD_START as i64 {
            problems.push(problem(Job::Settle, "overdue"));
        }
        let warnings: Vec<_> = (self.loss.get() > 0.0)
            .then(|| problem(Job::Settle, "losing_money"))
            .into_iter()
            .collect();
        let (http, status) = match (problems.is_empty(), self.block.get()) {
            (false, _) => (StatusCode::SERVICE_UNAVAILABLE, "failing"),
            (true, 0) => (StatusCode::SERVICE_UNAVAILABLE, "starting"),
            (true, _) => (StatusCode::OK, "ok"),
        };
        (http, Json(json!({ "status": status, "problems": problems, "warnings": warnings })))
    }

    /// Rounding to floats is harmless here, since the gauges are only for display.
    pub fn set_funds(&self, balance: Amount, credit: Amount) {
        self.balance.set(balance as f64 / TOKEN as f64);
        self.credit.set(credit as f64 / TOKEN as f64);
    }

    pub fn set_loss(&self, loss: Amount) {
        let was_losing = self.loss.set(loss as f64 / TOKEN as f64) > 0.0;
        if loss > 0 && !was_losing {
            tracing::warn!(
                loss = amount::format(loss),
                "Settling loses money. The chain's prices are above the game's fees, or another \
                 keeper is quicker."
            );
        } else if loss == 0 && was_losing {
            tracing::info!("settling pays again");
        }
    }

    pub fn record(&self, job: Job, error: Option<&Error>) {
        let name = job.name();
        self.failing.get_or_create(&vec![("job", name.clone())]).set(error.is_some().into());
        let mut faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(error) = error else {
            if faults.remove(&job).is_some() {
                tracing::info!(job = name, "working again");
            }
            return;
        };
        let code = error.code();
        self.errors.get_or_create(&vec![("job", name.clone()), ("code", code.clone())]).inc();
        if faults.insert(job, code.clone()).as_ref() != Some(&code) {
            tracing::warn!(job = name, code, "{error}");
        }
    }
}
