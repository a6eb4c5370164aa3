//! The HTTP API over hand-made events. Each test runs on SQLite, and on PostgreSQL too when
//! `CHIMERA_TEST_POSTGRES` holds a server's URL.

mod cards;
mod catalogue;
mod events;
mod fights;
mod http;
mod inbox;
mod ladders;
mod market;
mod names;
mod periods;
mod records;
mod refunds;
mod script;
mod story;
mod tournaments;
mod world;
