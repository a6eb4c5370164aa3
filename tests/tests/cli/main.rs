//! The `chimera` program on the development node, run as users run it.

mod batches;
mod decks;
mod dev;
mod duels;
mod growth;
mod hosting;
mod interruptions;
mod market;
mod matches;
mod names;
mod newcomer;
mod nodes;
mod pace;
mod private_urls;
mod protocols;
mod public;
mod refunds;
mod released;
mod services;
mod slips;
mod strangers;
mod successors;
mod survey;
mod tokens;
mod user;
