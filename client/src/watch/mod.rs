//! Following a game's events as its API tells them, and posting them to a chat.

mod bookmark;
mod chat;
mod feed;
mod webhook;

pub use bookmark::Bookmark;
pub use feed::{Feed, Heard, Place};
pub use webhook::Webhook;
