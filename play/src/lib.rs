//! What any Chimera player's program needs above the rules.
//!
//! It has no I/O, clock or async, so the command line, the site's server and the browser all run
//! it. Callers pass in randomness and what they have read.
//!
//! ```
//! use chimera_play::{DeckRules, Collection, Rivals, estimate, suggest};
//! use chimera_rules::{Card, Set, natomon, protocol::Entrant};
//!
//! let entrant = |(id, height)| Entrant { id, card: Card::Natomon(height), condition: <_>::default() };
//! let cards: Collection = (1..=20).zip(natomon::heights()).map(entrant).collect();
//! let rules = DeckRules::new(Set::Natomon, None);
//!
//! let lineup = suggest(&cards, &Rivals::Random, rules).expect("some are monsters");
//! let odds = estimate(&lineup, &Rivals::Random, rules).expect("there are rivals");
//! assert!(odds.win_percent > 50);
//! ```

mod ability;
mod action;
pub mod address;
pub mod amount;
pub mod bot;
pub mod calls;
mod collection;
mod fight;
pub mod forge;
pub mod guest;
mod hints;
mod intent;
pub mod json;
mod legality;
pub mod market;
pub mod matches;
pub mod names;
mod odds;
pub mod outbox;
pub mod phrase;
mod practice;
mod rivals;
pub mod sealed;
mod search;
mod secret;
pub mod secret_uri;
pub mod text;
pub mod view;
mod wire;

pub use ability::Ability;
pub use action::{Action, CardOffer};
pub use collection::{Collection, ids};
pub use fight::Fight;
pub use intent::{DeckChoice, Intent};
pub use legality::{DeckRules, Fault};
pub use odds::{Estimate, Matchup, Tally, estimate};
pub use practice::Practice;
pub use rivals::{Against, Played, RECENT_DUELS, Rival, Rivals};
pub use search::suggest;
pub use secret::{Secret, SecretError};
pub use wire::{Event, Refusal};
