//! The client and the keeper, on the development node.

mod deployments;
mod keeper;
mod keeping_pace;
mod protocols;
mod reading;
mod running;
mod sending;
mod wallets;
