//! The client and the keeper, on the development node.

mod crowding;
mod deployments;
mod failing_nodes;
mod forks;
mod keeper;
mod keeping_pace;
mod protocols;
mod reading;
mod running;
mod sending;
mod wallets;
