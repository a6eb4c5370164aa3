//! The measurements. Each takes the `scale` by which to divide its work.

pub mod bot;
pub mod catch_up;
pub mod commands;
pub mod crowd;
pub mod fairness;
mod fetching;
pub mod fights;
pub mod http;
pub mod latency;
pub mod match_start;
mod plans;
pub mod queries;
pub mod rebuild;
pub mod relay;
pub mod season;
pub mod sim;
pub mod succession;

/// How many times a rate is measured, as a shared machine's speed drifts. The median is reported.
const REPEATS: usize = 21;
