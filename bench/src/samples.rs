//! Repeated measurements of one thing.

use std::time::Instant;

#[derive(Clone, Default)]
pub struct Samples(pub Vec<f64>);

impl Samples {
    pub fn push(&mut self, sample: f64) {
        self.0.push(sample);
    }

    /// The least sample that `percent` of them do not exceed.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let rank = (sorted.len() * percent).div_ceil(100);
        sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }
}

pub fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// How many things a second were done, if `count` were done since `start`.
pub fn rate_since(start: Instant, count: u32) -> f64 {
    f64::from(count) / start.elapsed().as_secs_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let samples = Samples((1..=200).rev().map(f64::from).collect());
        assert_eq!([50, 99, 100].map(|percent| samples.percentile(percent)), [100.0, 198.0, 200.0]);
        assert_eq!(Samples(vec![3.0, 1.0, 2.0]).median(), 2.0);
    }
}
