//! The match client, against a chain in memory that runs the contract's own rules.

mod cheat;
mod client;
mod scene;
