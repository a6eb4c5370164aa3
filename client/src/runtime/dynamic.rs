//! Picking apart values that were decoded by the metadata.

use super::Weight;
use crate::{Error, Result};
use subxt::ext::scale_value::{At, Primitive, Value, ValueDef};

pub type Dynamic = Value<()>;

pub trait Fields {
    /// A field, by the first of its present and former names that exists.
    fn field(&self, names: &[&str]) -> Result<&Dynamic>;
    /// An enum's variant, and its first field.
    fn variant(&self) -> Result<(&str, Option<&Dynamic>)>;
    fn number(&self) -> Result<u128>;
    fn bytes(&self) -> Result<Vec<u8>>;

    fn array<const N: usize>(&self) -> Result<[u8; N]> {
        self.bytes()?.try_into().map_err(|_| misshapen("an array"))
    }

    fn weight(&self) -> Result<Weight> {
        let part = |name| self.field(&[name])?.number().map(|number| number as u64);
        Ok(Weight { ref_time: part("ref_time")?, proof_size: part("proof_size")? })
    }
}

impl Fields for Dynamic {
    fn field(&self, names: &[&str]) -> Result<&Dynamic> {
        let field = names.iter().find_map(|name| self.at(*name));
        field.ok_or_else(|| misshapen(&format!("the field `{}`", names.join("` or `"))))
    }

    fn variant(&self) -> Result<(&str, Option<&Dynamic>)> {
        match &self.value {
            ValueDef::Variant(variant) => Ok((&variant.name, variant.values.values().next())),
            _ => Err(misshapen("an enum")),
        }
    }

    fn number(&self) -> Result<u128> {
        match &self.value {
            ValueDef::Primitive(Primitive::U128(number)) => Ok(*number),
            // A wrapper, such as a set of flags.
            _ => self.at(0).ok_or_else(|| misshapen("a number"))?.number(),
        }
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        let ValueDef::Composite(items) = &self.value else { return Err(misshapen("bytes")) };
        match self.at(0) {
            // A wrapper, such as a hash.
            Some(inner) if inner.as_u128().is_none() => inner.bytes(),
            _ => items.values().map(|byte| Ok(byte.number()? as u8)).collect(),
        }
    }
}

fn misshapen(what: &str) -> Error {
    Error::unreadable(format!("{what} in the chain's answer"))
}
