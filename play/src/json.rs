//! How values that JSON has no type for are written, and the adapters for `#[serde_as]`.

use chimera_rules::{
    Deck, parse_hex,
    protocol::{Address, Amount, CardId, Entrant},
};
use codec::{DecodeAll, Encode};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_with::{DeserializeAs, SerializeAs, serde_conv};
use utoipa::ToSchema;

/// A decimal string in the contract's 18-decimal unit.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, ToSchema)]
#[schema(value_type = String, pattern = "^[0-9]+$")]
pub struct Money(pub Amount);

impl Serialize for Money {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let wrong = |_| Error::custom(format!("`{text}` is not a whole number of 10^-18 tokens."));
        text.parse().map(Self).map_err(wrong)
    }
}

serde_conv!(
    /// An address, written in hex, and read from hex or SS58.
    pub AnyAddress,
    Address,
    Address::to_string,
    |text: String| crate::address::parse(&text)
);

serde_conv!(
    /// A recipient's address. Unlike [`AnyAddress`], mixed-case hex must pass its EIP-55 checksum.
    pub(crate) CheckedAddress,
    Address,
    Address::to_string,
    |text: String| text.parse().map(|to: crate::address::Recipient| to.address())
);

serde_conv!(
    /// A deck of ids, as `MONSTER+ITEM:TACTIC,MONSTER`.
    pub DeckText,
    Deck<CardId>,
    Deck::to_string,
    |text: String| text.parse().map_err(|error| format!("That is not a deck: {error}."))
);

serde_conv!(
    /// A salt or a commitment.
    pub Hex32,
    [u8; 32],
    |bytes: &[u8; 32]| to_hex(bytes),
    |text: String| {
        parse_hex(&text).map_err(|error| format!("A salt or a commitment is 32 bytes: {error}."))
    }
);

serde_conv!(
    /// Bytes of any length, as hex.
    pub HexBytes,
    Vec<u8>,
    |bytes: &[u8]| to_hex(bytes),
    |text: String| from_hex::<Vec<u8>>(&text).map_err(|error| format!("That is not hex: {error}."))
);

serde_conv!(
    /// A number as big-endian hex with `0x`, as wallets take it.
    pub HexNumber,
    u32,
    |number: &u32| format!("{number:#010x}"),
    |text: String| u32::from_str_radix(text.trim_start_matches("0x"), 16)
);

serde_conv!(
    /// A card with its id and condition, as the hex of its SCALE bytes.
    pub Encoded,
    Entrant,
    |entrant: &Entrant| to_hex(&entrant.encode()),
    |text: String| decode_entrant(&text)
);

/// Reads what [`Encoded`] wrote.
pub fn decode_entrant(text: &str) -> Result<Entrant, &'static str> {
    let entrant =
        from_hex::<Vec<u8>>(text).ok().and_then(|bytes| Entrant::decode_all(&mut &*bytes).ok());
    entrant.ok_or("That is not a card's `encoded` field.")
}

/// Lower-case hex with `0x`.
pub fn to_hex(bytes: &[u8]) -> String {
    format!("0x{}", hex::encode(bytes))
}

/// Takes either letter case, with or without `0x`.
pub fn from_hex<T: hex::FromHex>(text: &str) -> Result<T, T::Error> {
    let text = text.trim();
    T::from_hex(text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text))
}

/// Any of the rules' types, as the hex of its SCALE bytes.
pub struct Scale;

impl<T: Encode> SerializeAs<T> for Scale {
    fn serialize_as<S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&to_hex(&value.encode()))
    }
}

impl<'de, T: DecodeAll> DeserializeAs<'de, T> for Scale {
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        let bytes: Vec<u8> = HexBytes::deserialize_as(from)?;
        T::decode_all(&mut &*bytes).map_err(|_| Error::custom("That hex is not of the right form."))
    }
}

/// Reads only a saved file's `version`, so that a file from a later release is reported as such,
/// whatever its other fields.
pub(crate) fn version_of(text: &str) -> serde_json::Result<u64> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    serde_json::from_str(text).map(|Versioned { version }| version)
}
