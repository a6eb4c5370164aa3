//! What a side does in one step of a fight, as a value, a byte and a word.

use super::Element;
use alloc::string::String;
use core::{fmt, str::FromStr};

/// The text form is `wait`, `send:N`, `attack:N`, `attack:N:ELEMENT` or `resign`.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Choice {
    /// Does nothing, while the teams are prepared or the other side sends a monster.
    Wait,
    /// Puts the monster at this place of the deck on the field. Places count from 0, and in text
    /// from 1.
    Send(u8),
    /// Strikes with the monster on the field.
    Attack {
        which: Which,
        /// The element that a Chameleon changes to before striking. Other monsters ignore this.
        element: Option<Element>,
    },
    Resign,
}

/// One of a monster's two attacks.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Which {
    First,
    Second,
}

impl Which {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Choice {
    /// An attack that changes no element.
    pub const fn attack(which: Which) -> Self {
        Self::Attack { which, element: None }
    }

    /// Every byte decodes, so that no move can make a step fail. A byte with no meaning is `wait`.
    pub fn from_byte(byte: u8) -> Self {
        let detail = byte & 0x0f;
        let element = Element::ALL.get(usize::from(detail).wrapping_sub(1)).copied();
        match byte {
            0x11..=0x1f => Self::Send(detail - 1),
            0x20..=0x24 => Self::Attack { which: Which::First, element },
            0x30..=0x34 => Self::Attack { which: Which::Second, element },
            0xff => Self::Resign,
            _ => Self::Wait,
        }
    }

    /// The inverse of [`Choice::from_byte`].
    pub fn to_byte(self) -> u8 {
        match self {
            Self::Wait => 0,
            Self::Send(place) => 0x11 + place.min(14),
            Self::Attack { which, element } => {
                0x20 + 0x10 * which as u8 + element.map_or(0, |element| element as u8 + 1)
            }
            Self::Resign => 0xff,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Wait => f.write_str("wait"),
            Self::Send(place) => write!(f, "send:{}", u16::from(place) + 1),
            Self::Attack { which, element } => {
                write!(f, "attack:{}", which.index() + 1)?;
                element.map_or(Ok(()), |element| write!(f, ":{element}"))
            }
            Self::Resign => f.write_str("resign"),
        }
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("`{0}` is not a choice: write attack:1, attack:2:fire, send:3, wait or resign")]
pub struct ParseChoiceError(String);

impl FromStr for Choice {
    type Err = ParseChoiceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower_case = text.to_ascii_lowercase();
        let mut words = lower_case.splitn(3, ':').map(str::trim);
        let index = |number: &str| number.parse::<u8>().ok()?.checked_sub(1);
        let attack = |number, element| {
            Some(Self::Attack { which: *Which::BOTH.get(usize::from(index(number)?))?, element })
        };
        let choice = match [words.next(), words.next(), words.next()] {
            [Some("wait"), None, _] => Some(Self::Wait),
            [Some("resign"), None, _] => Some(Self::Resign),
            [Some("send"), Some(number), None] => index(number).map(Self::Send),
            [Some("attack"), Some(number), None] => attack(number, None),
            [Some("attack"), Some(number), Some(element)] => {
                element.parse().ok().and_then(|element| attack(number, Some(element)))
            }
            _ => None,
        };
        choice.ok_or_else(|| ParseChoiceError(text.trim().into()))
    }
}
