//! One module for each command, or for a few that belong together.

pub mod account;
pub mod beacon;
pub mod card;
pub mod cards;
pub mod challenge;
pub mod claim;
pub mod contest;
pub mod deck;
pub mod deploy;
pub mod dev;
pub mod duel;
pub mod forge;
pub mod fund;
pub mod join;
pub mod ladder;
pub mod market;
pub mod matches;
pub mod mint;
pub mod name;
pub mod offers;
pub mod operate;
pub mod practice;
pub mod queue;
pub mod refund;
pub mod serving;
pub mod sim;
pub mod status;
pub mod survey;
pub mod tokens;
pub mod tournament;
pub mod watch;
pub mod welcome;
pub mod withdraw;

mod batches;
mod results;
