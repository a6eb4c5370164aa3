//! The client and the keeper, on the development node.

mod deployments;
mod keeper;
mod proxy;
mod reading;
mod sending;
