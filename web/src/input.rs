//! Reading request bodies.

use crate::error::Error;
use axum::{
    Json,
    extract::{FromRequest, Request},
};
use chimera_client::parse_address;
use chimera_rules::{
    Deck, parse_hex,
    protocol::{Address, Amount, CardId},
};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned},
};

/// A JSON body, whose failures are JSON too.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self, Error> {
        Ok(Self(Json::from_request(request, state).await?.0))
    }
}

/// A value that travels as a JSON string.
#[derive(Clone, Copy, Debug)]
pub struct Text<T>(pub T);

pub trait FromText: Sized {
    fn from_text(text: &str) -> Result<Self, String>;
}

impl<'de, T: FromText> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::from_text(&String::deserialize(from)?).map(Self).map_err(de::Error::custom)
    }
}

impl FromText for Address {
    fn from_text(text: &str) -> Result<Self, String> {
        parse_address(text).map_err(|error| error.to_string())
    }
}

impl FromText for Amount {
    fn from_text(text: &str) -> Result<Self, String> {
        text.parse().map_err(|_| format!("`{text}` is not a whole number of 10^-18 tokens."))
    }
}

impl FromText for Deck<CardId> {
    fn from_text(text: &str) -> Result<Self, String> {
        text.parse().map_err(|error| format!("That is not a deck: {error}."))
    }
}

impl FromText for [u8; 32] {
    fn from_text(text: &str) -> Result<Self, String> {
        parse_hex(text).map_err(|error| format!("A salt or a commitment is 32 bytes: {error}."))
    }
}

impl FromText for Vec<u8> {
    fn from_text(text: &str) -> Result<Self, String> {
        hex::decode(text.strip_prefix("0x").unwrap_or(text))
            .map_err(|error| format!("That is not hex: {error}."))
    }
}
