//! Reading and printing what people type: names, ids, hex, cards and decks.

use crate::{
    Card, Deck, Seed, Set, Slot, Tactic,
    elemental::{Origin, Recipe},
    gabimon::Gabimon,
    natomon,
    protocol::{Address, CardId},
};
use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, str::FromStr};

/// A word that is none of an enum's names.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("`{word}` is not one of: {}", .names.join(", "))]
pub struct UnknownName {
    word: String,
    names: &'static [&'static str],
}

impl UnknownName {
    pub(crate) fn new(word: &str, names: &'static [&'static str]) -> Self {
        Self { word: word.trim().into(), names }
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum HexError {
    #[error("expected {expected} hex digits, but found {found} characters")]
    Length { expected: usize, found: usize },
    #[error("`{0}` is not a hex digit")]
    Digit(char),
    #[error("a seed can't be all zeros")]
    ZeroSeed,
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum ParseCardError {
    #[error("`{0}` is not an id: write a whole number, such as 12 or #12")]
    Id(String),
    #[error(
        "`{0}` is not a Generation 1 height: use 60480-62495, 489888-491903, 659232-661247 or 701568-703583"
    )]
    Height(String),
    #[error("`{0}` is not a Gabimon's number: use 1 to 10000")]
    Number(String),
    #[error("an Elemental is named by its mint seed: {0}")]
    Seed(#[from] HexError),
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub enum ParseDeckError {
    #[error("a card is missing: write a deck as MONSTER+ITEM:TACTIC,MONSTER")]
    MissingCard,
    #[error(transparent)]
    Card(#[from] ParseCardError),
    #[error("the tactic {0}")]
    Tactic(#[from] UnknownName),
}

/// Reads exactly `N` bytes of hex, in any case, with or without `0x`.
pub fn parse_hex<const N: usize>(text: &str) -> Result<[u8; N], HexError> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    if let Some(stranger) = digits.chars().find(|digit| !digit.is_ascii_hexdigit()) {
        return Err(HexError::Digit(stranger));
    }
    let mut bytes = [0; N];
    hex::decode_to_slice(digits, &mut bytes)
        .map_err(|_| HexError::Length { expected: 2 * N, found: digits.len() })?;
    Ok(bytes)
}

/// Reads `12` or `#12`.
pub fn parse_id(text: &str) -> Result<CardId, ParseCardError> {
    let text = text.trim();
    let digits = text.strip_prefix('#').unwrap_or(text).trim_start();
    digits.parse().map_err(|_| ParseCardError::Id(text.into()))
}

impl Card {
    /// Reads a card's offline name: a Natomon's height, a Gabimon's number or an Elemental's mint seed.
    pub fn parse(set: Set, text: &str) -> Result<Self, ParseCardError> {
        let number = parse_id(text).ok();
        match set {
            Set::Natomon => number
                .filter(|&height| natomon::in_generation_1(height))
                .map(Self::Natomon)
                .ok_or_else(|| ParseCardError::Height(text.trim().into())),
            Set::Gabimon => number
                .and_then(|number| Gabimon::new(number.try_into().ok()?))
                .map(Self::Gabimon)
                .ok_or_else(|| ParseCardError::Number(text.trim().into())),
            Set::Elemental => {
                Ok(Self::Elemental(Origin { seed: text.parse()?, recipe: Recipe::Mint }))
            }
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Natomon(height) => height.fmt(f),
            Self::Elemental(origin) => origin.seed.fmt(f),
            Self::Gabimon(gabimon) => gabimon.number().fmt(f),
        }
    }
}

impl<C> Deck<C> {
    /// Reads `MONSTER+ITEM:TACTIC,MONSTER`, without checking that the deck is legal.
    pub fn parse(
        text: &str,
        parse_card: impl Fn(&str) -> Result<C, ParseCardError>,
    ) -> Result<Self, ParseDeckError> {
        let card = |name: &str| match name.trim() {
            "" => Err(ParseDeckError::MissingCard),
            name => Ok(parse_card(name)?),
        };
        let slot = |text: &str| {
            let (names, tactic) = match text.split_once(':') {
                Some((names, tactic)) => (names, tactic.parse()?),
                None => (text, Tactic::default()),
            };
            let mut items = names.split('+').map(card).collect::<Result<Vec<C>, _>>()?;
            Ok(Slot { card: items.remove(0), items, tactic })
        };
        text.trim().trim_end_matches(',').split(',').map(slot).collect::<Result<_, _>>().map(Self)
    }
}

impl<C: fmt::Display> fmt::Display for Deck<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, slot) in self.0.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "," }, slot.card)?;
            slot.items.iter().try_for_each(|item| write!(f, "+{item}"))?;
            if slot.tactic != Tactic::default() {
                write!(f, ":{}", slot.tactic)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Deck<CardId> {
    type Err = ParseDeckError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, parse_id)
    }
}

impl FromStr for Seed {
    type Err = HexError;

    fn from_str(text: &str) -> Result<Self, HexError> {
        Self::new(parse_hex(text)?).ok_or(HexError::ZeroSeed)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.to_bytes()))
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Seed").field(&self.to_string()).finish()
    }
}

impl FromStr for Address {
    type Err = HexError;

    fn from_str(text: &str) -> Result<Self, HexError> {
        parse_hex(text).map(Self)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&alloc::format!("0x{}", hex::encode(self.0)))
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
