//! The two forms of an account: the chain's 32 bytes in SS58, and a contract's 20 in hex.

use blake2::{Blake2b512, Digest};
use chimera_rules::{HexError, protocol::Address};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use sha3::Keccak256;
use std::{fmt, str::FromStr};

/// pallet-revive makes a 32-byte account for an unmapped address by appending these bytes.
const PADDING: [u8; 12] = [0xEE; 12];

/// The SS58 prefix that belongs to no particular chain.
pub const GENERIC_PREFIX: u16 = 42;

/// The messages never quote the text, which may be a secret pasted in the wrong place.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum AddressError {
    #[error(
        "That is not an address. Give 40 hex digits (0x…) or the SS58 form that a wallet shows."
    )]
    Malformed,
    #[error("That SS58 address has a typo. Copy it again: its letter case matters.")]
    Checksum,
    #[error("A hex address has 40 digits, and that has {0}. Copy it again.")]
    Length(usize),
    #[error("That address has a typo: its capitals are a checksum, which fails. Copy it again.")]
    Capitals,
}

/// The recipient of a card, an approval or a payment, in the form that the player gave.
///
/// A payment to an address reaches its 32-byte account only if the chain has mapped the two. The
/// account is kept so that a client can check the mapping.
#[derive(Clone, Copy, Debug, DeserializeFromStr, Eq, PartialEq, SerializeDisplay)]
pub enum Recipient {
    Address(Address),
    Account([u8; 32]),
}

impl Recipient {
    /// The 20-byte form that contracts see.
    pub fn address(&self) -> Address {
        match self {
            Self::Address(address) => *address,
            Self::Account(account) => of_account(account),
        }
    }

    fn parse_unchecked(text: &str) -> Result<Self, AddressError> {
        match text.parse() {
            Ok(address) => Ok(Self::Address(address)),
            Err(HexError::Length { found: found @ 1.., .. }) => Err(AddressError::Length(found)),
            Err(_) => parse_ss58(text).map(Self::Account),
        }
    }
}

/// Hex in mixed case must pass its EIP-55 checksum, since anything sent to a mistyped address is
/// lost.
impl FromStr for Recipient {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        match Self::parse_unchecked(text)? {
            Self::Address(_) if !passes_eip55(text) => Err(AddressError::Capitals),
            recipient => Ok(recipient),
        }
    }
}

/// EIP-55 capitalises a letter if the digit at the same place in the hash of the lower-case address
/// is 8 or more. Text that is all in one case has no checksum, and passes.
fn passes_eip55(hex: &str) -> bool {
    let digits = hex.trim().trim_start_matches("0x").trim_start_matches("0X");
    let lower = digits.to_ascii_lowercase();
    let hash = hex::encode(Keccak256::digest(&lower));
    let cased = |(digit, hash): (char, char)| match hash {
        '0'..='7' => digit,
        _ => digit.to_ascii_uppercase(),
    };
    let checksummed: String = lower.chars().zip(hash.chars()).map(cased).collect();
    [checksummed, digits.to_ascii_uppercase(), lower].iter().any(|form| form == digits)
}

impl fmt::Display for Recipient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(f),
            Self::Account(account) => f.write_str(&to_ss58(account, GENERIC_PREFIX)),
        }
    }
}

/// Reads hex in any letter case, with or without `0x`, or SS58 with any prefix. Hex capitals are
/// not checked, so parse a [`Recipient`] instead before sending anything to the address.
pub fn parse(text: &str) -> Result<Address, AddressError> {
    Recipient::parse_unchecked(text).map(|recipient| recipient.address())
}

/// Reads SS58 with any prefix.
pub fn parse_ss58(text: &str) -> Result<[u8; 32], AddressError> {
    use AddressError::{Checksum, Malformed};
    let mut buffer = [0; 36];
    let length = bs58::decode(text.trim()).onto(&mut buffer).map_err(|_| Malformed)?;
    let (body, sum) = buffer[..length].split_last_chunk().ok_or(Malformed)?;
    let (prefix, account) = body.split_last_chunk().ok_or(Malformed)?;
    if !matches!(prefix, [0..64] | [64..128, _]) {
        return Err(Malformed);
    }
    if checksum(body) != *sum {
        return Err(Checksum);
    }
    Ok(*account)
}

/// An account's SS58 form under a chain's prefix.
pub fn to_ss58(account: &[u8; 32], prefix: u16) -> String {
    let mut bytes = match prefix & 0x3FFF {
        short @ 0..64 => vec![short as u8],
        long => vec![(long as u8 >> 2) | 0x40, (long >> 8) as u8 | (long as u8) << 6],
    };
    bytes.extend(account);
    bytes.extend(checksum(&bytes));
    bs58::encode(bytes).into_string()
}

/// Such as `0x9621…4ebe`: enough to tell apart accounts that chose one name.
pub fn abbreviated(address: Address) -> String {
    let hex = address.to_string();
    format!("{}…{}", &hex[..6], &hex[38..])
}

/// The 20-byte address by which contracts know a 32-byte account.
pub fn of_account(account: &[u8; 32]) -> Address {
    let mut address = [0; 20];
    match is_padded(account) {
        true => address.copy_from_slice(&account[..20]),
        false => address.copy_from_slice(&Keccak256::digest(account)[12..]),
    }
    Address(address)
}

/// The 32-byte account that the chain uses for an unmapped address, such as an Ethereum wallet's.
pub fn padded(address: Address) -> [u8; 32] {
    let mut account = [0; 32];
    account[..20].copy_from_slice(&address.0);
    account[20..].copy_from_slice(&PADDING);
    account
}

/// Whether the account was made by [`padded`], and so has no Substrate key.
pub fn is_padded(account: &[u8; 32]) -> bool {
    account.ends_with(&PADDING)
}

fn checksum(body: &[u8]) -> [u8; 2] {
    let hash = Blake2b512::new().chain_update(b"SS58PRE").chain_update(body).finalize();
    [hash[0], hash[1]]
}
