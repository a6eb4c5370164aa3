//! The contract on the real pallet, through real transactions.

mod beacon;
mod callers;
mod cards;
mod challenges;
mod contests;
mod crafting;
mod duels;
mod ladders;
mod market;
mod matches;
mod model;
mod names;
mod queue;
mod successors;
mod support;
mod tournaments;
mod voiding;
mod weights;
