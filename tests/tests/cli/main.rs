//! The `chimera` program on the development node, run as users run it.

mod dev;
mod duels;
mod interruptions;
mod market;
mod newcomer;
mod services;
mod user;
