//! The contract on the real pallet, through real transactions.

mod beacon;
mod callers;
mod cancelling;
mod cards;
mod crafting;
mod duels;
mod matches;
mod model;
mod names;
mod offers;
mod pages;
mod queue;
mod replays;
mod support;
mod tournaments;
mod weights;
