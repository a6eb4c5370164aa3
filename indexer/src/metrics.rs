//! What sync reports to Prometheus.

use crate::Position;
use prometheus_client::{
    collector::Collector,
    encoding::{DescriptorEncoder, EncodeMetric},
    metrics::{MetricType, counter::Counter, gauge::ConstGauge},
    registry::Registry,
};
use std::fmt;
use tokio::sync::watch;

/// What has failed in this process.
#[derive(Debug, Default)]
pub(crate) struct Metrics {
    pub rpc_errors: Counter,
    pub database_errors: Counter,
}

impl Metrics {
    pub fn register(&self, registry: &mut Registry, position: watch::Receiver<Position>) {
        let Self { rpc_errors, database_errors } = self;
        registry.register("chimera_rpc_errors", "Failed requests to a node", rpc_errors.clone());
        registry.register(
            "chimera_database_errors",
            "Failures to write a block or to read the cursor",
            database_errors.clone(),
        );
        registry.register_collector(Box::new(Gauges(position)));
    }
}

/// Read at each scrape, so that a read-only server reports the writer's progress too.
#[derive(Debug)]
struct Gauges(watch::Receiver<Position>);

impl Collector for Gauges {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let position = *self.0.borrow();
        let gauges = [
            ("chimera_indexed_block", "The last block that is indexed", position.block),
            ("chimera_finalized_block", "The finalized head that the writer saw", position.head),
            ("chimera_lag_blocks", "Finalized blocks that are not yet indexed", position.lag()),
            ("chimera_ready", "1 while the index is current", position.is_ready().into()),
        ];
        gauges.into_iter().try_for_each(|(name, help, value)| {
            let metric = encoder.encode_descriptor(name, help, None, MetricType::Gauge)?;
            ConstGauge::new(i64::from(value)).encode(metric)
        })
    }
}
