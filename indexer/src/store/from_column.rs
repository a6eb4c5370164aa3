//! Reading a column as the type that was written to it.

use super::column::{self, Scale};
use crate::Error;
use chimera_play::json::Money;
use chimera_rules::{
    Set, Side,
    gabimon::Gabimon,
    protocol::{Address, Amount, ContestStatus, Kind},
};
use codec::Decode;
use sqlx::{Any, Row, any::AnyRow};

pub trait FromColumn: Sized {
    type Stored: for<'r> sqlx::Decode<'r, Any> + sqlx::Type<Any>;

    fn convert(stored: Self::Stored) -> Result<Self, Error>;

    fn read(row: &AnyRow, name: &str) -> Result<Self, Error> {
        Self::convert(row.try_get(name)?)
    }
}

impl<T: FromColumn> FromColumn for Option<T> {
    type Stored = Option<T::Stored>;

    fn convert(stored: Self::Stored) -> Result<Self, Error> {
        stored.map(T::convert).transpose()
    }
}

impl<T: Decode> FromColumn for Scale<T> {
    type Stored = Vec<u8>;

    fn convert(stored: Vec<u8>) -> Result<Self, Error> {
        column::decode(&stored).map(Self)
    }
}

macro_rules! from_columns {
    ($($stored:ty => $($type:ty),+ = $convert:expr;)+) => {$($(
        impl FromColumn for $type {
            type Stored = $stored;

            fn convert(stored: $stored) -> Result<Self, Error> {
                $convert(stored)
            }
        }
    )+)+};
}

from_columns! {
    i64 => u8, u16, u32, u64, i64 = column::narrow;
    i64 => Side = side;
    i64 => Gabimon = gabimon;
    String => String = Ok;
    String => Amount = |text: String| column::parse_amount(&text);
    String => Money = |text| Amount::convert(text).map(Money);
    String => Address, ContestStatus, Kind, Set = |text: String| {
        Ok(text.parse().map_err(|error| sqlx::Error::Decode(Box::new(error)))?)
    };
}

fn side(stored: i64) -> Result<Side, Error> {
    let side = Side::BOTH.get(column::narrow::<usize>(stored)?);
    side.copied().ok_or_else(|| Error::Corrupt(format!("{stored} is no side")))
}

fn gabimon(stored: i64) -> Result<Gabimon, Error> {
    let card = Gabimon::new(column::narrow(stored)?);
    card.ok_or_else(|| Error::Corrupt(format!("{stored} is no Gabimon's number")))
}
