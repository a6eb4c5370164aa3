//! Games of protocols 1 and 2, in which an opener sealed their deck and revealed it later.
//!
//! Only this module knows those games' encodings, and it turns them into today's types. It can
//! finish a sealed contest, but not start one.

pub mod calls;
pub mod encodings;
mod events;
mod records;
mod refusal;
mod seal;
mod secret;

pub(crate) use events::{decode_game_event, decode_v2_event, encode_game_event};
pub use records::{decode_settings, decode_status};
pub use refusal::{OlderRefusal, is_added_by_v2, renumber_v2_error};
pub use seal::{Seal, SealedEvent, commitment};
pub use secret::{Secret, SecretError};
