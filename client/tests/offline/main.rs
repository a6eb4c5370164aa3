//! What can be tested without a node.

mod beacon;
mod connecting;
mod deployment;
mod keys;
mod metadata;
mod parsers;
mod released;
