//! The two forms of an account: the chain's 32 bytes in SS58, and a contract's 20 in hex.

use crate::{
    Error, Result,
    hash::{from_hex, keccak},
};
use blake2::{Blake2b512, Digest};
use chimera_rules::protocol::Address;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt, str::FromStr};

/// The prefix that belongs to no particular chain.
const GENERIC_PREFIX: u16 = 42;
/// pallet-revive pads an address that has no 32-byte account with these.
const PADDING: [u8; 12] = [0xEE; 12];

/// An account as the chain and wallets know it. It parses from SS58 with any prefix.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct AccountId(pub [u8; 32]);

impl AccountId {
    /// The origin of read-only calls. A padded address needs neither funds nor mapping.
    pub(crate) const READER: Self = Self([0xEE; 32]);

    /// The account as contracts see it.
    pub fn address(&self) -> Address {
        let mut address = [0; 20];
        match self.is_padded_address() {
            true => address.copy_from_slice(&self.0[..20]),
            false => address.copy_from_slice(&keccak(&self.0)[12..]),
        }
        Address(address)
    }

    /// The SS58 form under a chain's prefix. `Display` uses the generic 42.
    pub fn to_ss58(&self, prefix: u16) -> String {
        let mut bytes = match prefix & 0x3FFF {
            short @ 0..64 => vec![short as u8],
            long => vec![(long as u8 >> 2) | 0x40, (long >> 8) as u8 | (long as u8) << 6],
        };
        bytes.extend(self.0);
        bytes.extend(checksum(&bytes));
        bs58::encode(bytes).into_string()
    }

    pub(crate) fn is_padded_address(&self) -> bool {
        self.0.ends_with(&PADDING)
    }
}

fn checksum(body: &[u8]) -> [u8; 2] {
    let hash = Blake2b512::new().chain_update(b"SS58PRE").chain_update(body).finalize();
    [hash[0], hash[1]]
}

impl FromStr for AccountId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // The text is not repeated in errors: it may be a secret pasted in the wrong place.
        let malformed = || {
            let forms = "40 hex digits (0x…) or the SS58 form that a wallet shows";
            Error::BadAddress(format!("That is not an address. Give {forms}."))
        };
        let mut buffer = [0; 36];
        let length = bs58::decode(text.trim()).onto(&mut buffer).map_err(|_| malformed())?;
        let (body, sum) = buffer[..length].split_last_chunk().ok_or_else(malformed)?;
        let (prefix, key) = body.split_last_chunk().ok_or_else(malformed)?;
        if !matches!(prefix, [0..64] | [64..128, _]) {
            return Err(malformed());
        }
        if checksum(body) != *sum {
            let advice = "Copy it again: its letter case matters";
            return Err(Error::BadAddress(format!("That SS58 address has a typo. {advice}.")));
        }
        Ok(Self(*key))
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

impl Serialize for AccountId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for AccountId {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Reads hex in any letter case, with or without `0x`, or SS58 with any prefix.
pub fn parse_address(text: &str) -> Result<Address> {
    if let Ok(bytes) = from_hex(text) {
        return Ok(Address(bytes));
    }
    let lower = text.trim().to_ascii_lowercase();
    let digits = lower.strip_prefix("0x").unwrap_or(&lower);
    if !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        let count = digits.len();
        let problem = format!("A hex address has 40 digits, and that has {count}. Copy it again.");
        return Err(Error::BadAddress(problem));
    }
    Ok(text.parse::<AccountId>()?.address())
}
