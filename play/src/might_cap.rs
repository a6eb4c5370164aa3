//! The cap on might that an opener asks for.

use chimera_rules::{Sha2, protocol::Lineup};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{borrow::Cow, fmt, str::FromStr};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, OneOfBuilder, RefOr, Schema, Type},
};

/// A number, or `none` for no cap. Where this is optional, leaving it out means the might of the
/// opener's own deck, so that no richer player can bring more.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct MightCap(pub Option<u32>);

impl MightCap {
    /// The cap of an offer of `lineup` whose opener `asked` for this.
    pub fn of_offer(asked: Option<Self>, lineup: &Lineup) -> Option<u32> {
        asked.map_or_else(|| lineup.might::<Sha2>(), |asked| asked.0)
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[error("A might cap is a whole number, such as 900, or `none`.")]
pub struct ParseMightCapError;

impl FromStr for MightCap {
    type Err = ParseMightCapError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            none if none.eq_ignore_ascii_case("none") => Ok(Self(None)),
            number => number.parse().map(|cap| Self(Some(cap))).map_err(|_| ParseMightCapError),
        }
    }
}

impl fmt::Display for MightCap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(cap) => cap.fmt(f),
            None => f.write_str("none"),
        }
    }
}

impl Serialize for MightCap {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(cap) => to.serialize_u32(cap),
            None => to.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for MightCap {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(from)? {
            serde_json::Value::String(text) => text.parse(),
            other => other.to_string().parse(),
        }
        .map_err(Error::custom)
    }
}

impl PartialSchema for MightCap {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new()
            .description(Some("The most might that either deck may have, or `none` for no cap."))
            .item(ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(0)))
            .item(ObjectBuilder::new().schema_type(Type::String).enum_values(Some(["none"])))
            .into()
    }
}

impl ToSchema for MightCap {
    fn name() -> Cow<'static, str> {
        "MightCap".into()
    }
}
