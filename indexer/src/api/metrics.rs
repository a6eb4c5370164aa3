//! What `/metrics` reports.

use crate::Store;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use std::time::Duration;

type Labels = [(&'static str, String); 2];

pub struct Metrics {
    registry: Registry,
    request_seconds: Family<Labels, Histogram>,
    pub open_streams: Gauge,
}

impl Metrics {
    pub fn new(store: &Store) -> Self {
        // From 0.1 ms, a cached answer, to beyond the time limit.
        let histogram: fn() -> _ = || Histogram::new(exponential_buckets(0.0001, 4.0, 10));
        let request_seconds = Family::new_with_constructor(histogram);
        let open_streams = Gauge::default();
        let mut registry = Registry::default();
        store.metrics().register(&mut registry, store.subscribe());
        registry.register(
            "chimera_http_request_seconds",
            "Time until a response starts",
            request_seconds.clone(),
        );
        registry.register(
            "chimera_http_open_streams",
            "Event listeners and CSV exports",
            open_streams.clone(),
        );
        Self { registry, request_seconds, open_streams }
    }

    /// `route` is a pattern, never a URL, which keeps the number of series bounded.
    pub fn record(&self, route: String, status: u16, took: Duration) {
        let labels = [("route", route), ("status", status.to_string())];
        self.request_seconds.get_or_create(&labels).observe(took.as_secs_f64());
    }

    pub fn text(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        encode(&mut text, &self.registry)?;
        Ok(text)
    }
}
