//! What any Chimera player's program needs above the rules.
//!
//! It has no I/O, clock or async, so the command line, the site's server and the browser all run
//! it. Callers pass in randomness and what they have read.
//!
//! ```
//! use chimera_play::{Collection, Rivals, estimate, suggest};
//! use chimera_rules::{Card, DeckLimits, Set, natomon, protocol::Entrant};
//!
//! let entrant = |(id, height)| Entrant { id, card: Card::Natomon(height), condition: <_>::default() };
//! let cards: Collection = (1..=20).zip(natomon::heights()).map(entrant).collect();
//! let limits = DeckLimits::of(Set::Natomon);
//!
//! let lineup = suggest(&cards, &Rivals::Random, limits).expect("some are monsters");
//! let odds = estimate(&lineup, &Rivals::Random, limits).expect("there are rivals");
//! assert!(odds.win_percent > 50);
//! ```

mod ability;
mod action;
pub mod address;
pub mod amount;
pub mod bot;
pub mod calls;
mod collection;
mod contest;
mod fight;
pub mod forge;
pub mod guest;
mod hints;
mod intent;
pub mod json;
pub mod ladder;
mod legality;
pub mod market;
pub mod matches;
mod might_cap;
pub mod names;
mod odds;
pub mod older;
pub mod outbox;
pub mod phrase;
mod practice;
mod rivals;
mod search;
pub mod secret_uri;
mod task;
pub mod text;
pub mod view;
mod wire;

pub use ability::Ability;
pub use action::{Action, CardOffer};
pub use collection::{Collection, ids};
pub use contest::{Contest, LoneElemental, check_stake};
pub use fight::Fight;
pub use intent::{DeckChoice, Intent};
pub use legality::{Fault, check_deck};
pub use might_cap::{MightCap, ParseMightCapError};
pub use odds::{Estimate, Matchup, Tally, estimate, odds_against_counter};
pub use practice::Practice;
pub use rivals::{Against, Played, RECENT_DUELS, Rival, Rivals};
pub use search::{NoDeck, suggest};
pub use task::Task;
pub use wire::{Event, Refusal};
