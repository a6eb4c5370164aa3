//! Chimera's rules: cards, fights, tournaments, dice, and the types that cross the chain.
//!
//! The contract, the indexer and the simulator all run this code, so anyone can replay a result.
//!
//! ```
//! use chimera_rules::{Card, Deck, Seed, Set, Sha2, Side, duel};
//!
//! let deck = |text| Deck::parse(text, |name| Card::parse(Set::Natomon, name));
//! let (first, second) = (deck("61988")?, deck("491870")?);
//! let seed: Seed = "01".repeat(32).parse()?;
//! let outcome = duel::<Sha2, _>([&first, &second], seed, &mut ());
//! assert_eq!((outcome.winner, outcome.fame), (Some(Side::Second), 1023));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
#![no_std]

extern crate alloc;
#[cfg(feature = "openapi")]
#[macro_use]
extern crate std;

/// A fieldless enum with `ALL`, a lower-case `name`, and the codecs that use them.
macro_rules! named_enum {
    ($(#[$doc:meta])* $enum:ident { $($(#[$attr:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
        #[derive(codec::Decode, codec::Encode, scale_info::TypeInfo)]
        #[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
        pub enum $enum {
            $(
                #[doc = concat!("`", $name, "`")]
                $(#[$attr])*
                #[cfg_attr(feature = "serde", serde(rename = $name))]
                $variant,
            )+
        }

        impl $enum {
            /// Every value, in the order of the rules' tables.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];
            const NAMES: &[&str] = &[$($name),+];

            /// The name used in JSON and on the command line.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $enum {
            type Err = crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::ALL
                    .into_iter()
                    .find(|value| value.name().eq_ignore_ascii_case(text.trim()))
                    .ok_or_else(|| crate::UnknownName::new(text, Self::NAMES))
            }
        }
    };
}

pub mod beacon;
mod card;
mod deck;
mod dice;
pub mod elemental;
mod fight;
pub mod gabimon;
mod hash;
#[cfg(feature = "serde")]
mod json;
pub mod ladder;
pub mod log;
pub mod natomon;
mod odds;
pub mod pool;
pub mod protocol;
mod rarity;
#[cfg(feature = "openapi")]
mod schema;
mod text;
pub mod tournament;
mod traits;
pub mod transcript;

pub use card::{Card, Condition, Set};
pub use deck::{Deck, DeckError, DeckLimits, Slot, Tactic};
pub use dice::{Dice, Seed};
pub use fight::{Outcome, Playable, Side, challenge, duel, shuffle_fighters};
pub use hash::{Hasher, Sha2};
pub use odds::Frequency;
pub use text::{HexError, ParseCardError, ParseDeckError, UnknownName, parse_hex, parse_id};
pub use traits::TraitValue;
