//! The indexer against a real node and real databases. Each fault must end with the tables of a
//! fresh index, or with a refusal that changes nothing.

mod finality;
mod nodes;
mod processes;
mod reading;
mod refusals;
mod store;
mod successors;
mod support;
mod upgrade;
mod verify;
