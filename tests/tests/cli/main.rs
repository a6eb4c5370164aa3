//! The `chimera` program on the development node, run as users run it.

mod dev;
mod duels;
mod interruptions;
mod market;
mod newcomer;
#[path = "../client/proxy.rs"]
mod proxy;
mod public;
mod services;
mod user;
