//! How the game's types are written in columns, and read back.

use crate::Error;
use chimera_client::Hash;
use chimera_rules::{
    Set, Side,
    protocol::{Address, Amount, ContestStatus, Kind},
};
use codec::{DecodeAll, Encode};
use std::any::type_name;

/// As many digits as the largest amount has, so that text sorts as numbers do.
pub(crate) fn amount(amount: Amount) -> String {
    format!("{amount:039}")
}

pub(crate) fn parse_amount(text: &str) -> Result<Amount, Error> {
    text.parse().map_err(|_| Error::Corrupt(format!("{text:?} is not an amount")))
}

pub(crate) fn parse_address(text: &str) -> Result<Address, Error> {
    chimera_client::parse_address(text)
        .map_err(|_| Error::Corrupt(format!("{text:?} is not an address")))
}

/// Reads a column that holds a SCALE encoding.
pub(crate) fn decode<T: DecodeAll>(mut bytes: &[u8]) -> Result<T, Error> {
    T::decode_all(&mut bytes)
        .map_err(|_| Error::Corrupt(format!("a {} can't be decoded", type_name::<T>())))
}

/// Reads an integer column as the type that was written to it.
pub(crate) fn narrow<T: TryFrom<i64>>(value: i64) -> Result<T, Error> {
    T::try_from(value).map_err(|_| Error::Corrupt(format!("{value} is out of range")))
}

/// A value that `sql!` can bind.
pub(crate) trait Column {
    type Sql;

    fn to_sql(self) -> Self::Sql;
}

/// Binds a value as its SCALE encoding.
#[derive(Clone, Copy)]
pub(crate) struct Scale<T>(pub T);

impl<T: Encode> Column for Scale<T> {
    type Sql = Vec<u8>;

    fn to_sql(self) -> Vec<u8> {
        self.0.encode()
    }
}

impl<T: Column> Column for Option<T> {
    type Sql = Option<T::Sql>;

    fn to_sql(self) -> Self::Sql {
        self.map(T::to_sql)
    }
}

macro_rules! columns {
    ($($($from:ty),+ => $sql:ty = $convert:expr;)+) => {$($(
        impl Column for $from {
            type Sql = $sql;

            fn to_sql(self) -> $sql {
                $convert(self)
            }
        }
    )+)+};
}

columns! {
    bool, u8, u16, u32, i64 => i64 = i64::from;
    // Only a round of an absurd beacon can be so large, and it must not stop the index.
    u64 => i64 = |value| i64::try_from(value).unwrap_or(i64::MAX);
    Side => i64 = |side: Side| side.index() as i64;
    Amount => String = amount;
    Address, ContestStatus, Hash, Kind, Set, &str, String => String = |value: Self| value.to_string();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_sort_as_numbers_and_read_back() {
        let amounts = [0, 9, 10, u64::MAX.into(), Amount::MAX];
        let texts = amounts.map(amount);
        assert!(texts.is_sorted());
        assert_eq!(texts.map(|text| parse_amount(&text).unwrap()), amounts);
    }
}
