//! Accounts and addresses. [`chimera_play::address`] does the parsing.

use crate::{Error, Result};
use chimera_play::address::{self, GENERIC_PREFIX};
use chimera_rules::protocol::Address;
use serde_with::{DeserializeFromStr, SerializeDisplay};
use std::{fmt, str::FromStr};
use utoipa::ToSchema;

/// An account as the chain and wallets know it. It parses from SS58 with any prefix.
#[derive(Clone, Copy, DeserializeFromStr, Eq, Hash, PartialEq, SerializeDisplay, ToSchema)]
#[schema(value_type = String)]
pub struct AccountId(pub [u8; 32]);

impl AccountId {
    /// The origin of read-only calls. A padded address needs neither funds nor mapping.
    pub(crate) const READER: Self = Self([0xEE; 32]);

    /// The account that holds the tokens of an Ethereum wallet with this address.
    pub fn of_ethereum(address: Address) -> Self {
        Self(address::padded(address))
    }

    /// The account as contracts see it.
    pub fn address(&self) -> Address {
        address::of_account(&self.0)
    }

    /// The SS58 form under a chain's prefix. `Display` uses the generic 42.
    pub fn to_ss58(&self, prefix: u16) -> String {
        address::to_ss58(&self.0, prefix)
    }

    pub(crate) fn is_padded_address(&self) -> bool {
        address::is_padded(&self.0)
    }
}

impl FromStr for AccountId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(address::parse_ss58(text)?))
    }
}

impl fmt::Display for AccountId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_ss58(GENERIC_PREFIX))
    }
}

impl fmt::Debug for AccountId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads hex in any letter case, with or without `0x`, or SS58 with any prefix.
pub fn parse_address(text: &str) -> Result<Address> {
    Ok(address::parse(text)?)
}
