//! The keeper's metrics, and its account of what is wrong.

use crate::Error;
use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use chimera_rules::protocol::{Amount, TOKEN};
use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge},
    registry::{Metric, Registry},
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, atomic::AtomicU64},
};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Job {
    Follow,
    Settle,
    Close,
    Draw,
    Withdraw,
}

type Labels = Vec<(&'static str, String)>;

#[derive(Debug)]
pub struct Health {
    pub settled: Counter,
    pub closed: Counter,
    pub draws: Counter,
    pub lost_races: Counter,
    pub block: Gauge,
    pub waiting: Gauge,
    pub overdue: Gauge,
    balance: Gauge<f64, AtomicU64>,
    credit: Gauge<f64, AtomicU64>,
    errors: Family<Labels, Counter>,
    failing: Family<Labels, Gauge>,
    /// The code of each failing job's error, so that a fault is logged once, not at every retry.
    faults: Mutex<HashMap<Job, String>>,
    registry: Arc<Registry>,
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
            draws: add(to, "requested_draws", "Tournament draws that it requested"),
            lost_races: add(to, "lost_races", "Times that someone else did the work first"),
            block: add(to, "block", "The latest finalized block that it has seen"),
            waiting: add(to, "waiting_requests", "The length of the queue"),
            overdue: add(to, "overdue_seconds", "How long the queue's head has been due"),
            balance: add(to, "balance_tokens", "What it can spend on fees"),
            credit: add(to, "credit_tokens", "What it has earned and not withdrawn"),
            errors: add(to, "errors", "Failed attempts, by job and error code"),
            failing: add(to, "failing", "1 while a job's latest attempt has failed"),
            faults: Mutex::default(),
            registry: Arc::new(registry),
        }
    }

    pub fn router(&self) -> Router {
        let registry = self.registry.clone();
        let metrics = move || async move {
            let mut text = String::new();
            encode(&mut text, &registry).expect("a string takes any write");
            ([(CONTENT_TYPE, OPEN_METRICS)], text)
        };
        Router::new().route("/metrics", get(metrics))
    }

    /// Prometheus has only floats, and nothing is computed from these.
    pub fn set_funds(&self, balance: Amount, credit: Amount) {
        self.balance.set(balance as f64 / TOKEN as f64);
        self.credit.set(credit as f64 / TOKEN as f64);
    }

    pub fn record(&self, job: Job, error: Option<&Error>) {
        let name = format!("{job:?}").to_lowercase();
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
