//! Query strings, read so that every complaint names its parameter.

use super::{Error, Result};
use chimera_play::view::RequestKind;
use chimera_rules::{Set, protocol::Address};
use std::collections::BTreeSet;
use utoipa::openapi::{ArrayBuilder, Object, ObjectBuilder, OneOfBuilder, Schema, Type};

/// The most rows in a page, and the most values in one parameter.
pub const MAX_PAGE: u32 = 200;

/// Something that one parameter can hold.
pub trait Value: Sized {
    /// The error completes the sentence "`name` must be …".
    fn parse(text: &str) -> Result<Self, String>;
}

pub trait FromParams: Sized {
    fn from_params(params: &mut Params) -> Result<Self>;
}

/// The parameters that have not been read yet.
pub struct Params {
    unread: Vec<(String, String)>,
    known: Vec<String>,
    /// A parameter's usual name, and the name that it has in this query.
    renamed: Option<[&'static str; 2]>,
}

impl Params {
    /// Reads all of `query` as a `T`. A parameter that `T` does not ask for is an error.
    pub fn read<T: FromParams>(query: &str) -> Result<T> {
        let unread = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        let mut params = Self { unread, known: Vec::new(), renamed: None };
        let value = T::from_params(&mut params)?;
        match params.unread.into_iter().next() {
            Some((name, _)) => Err(Error::UnknownParameter { name, known: params.known }),
            None => Ok(value),
        }
    }

    /// Reads a `T` whose parameter `usual` has the name `here`, since `usual` means something else.
    pub fn read_renamed<T: FromParams>(
        &mut self,
        usual: &'static str,
        here: &'static str,
    ) -> Result<T> {
        self.renamed = Some([usual, here]);
        let value = T::from_params(self);
        self.renamed = None;
        value
    }

    /// How many parameters are left to read.
    pub fn unread(&self) -> usize {
        self.unread.len()
    }

    pub fn take<T: Value>(&mut self, name: &str) -> Result<Option<T>> {
        self.take_with(name, T::parse)
    }

    pub fn take_with<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let name = self.renamed.filter(|[usual, _]| *usual == name).map_or(name, |[_, here]| here);
        self.known.push(name.to_owned());
        let mut given = self.unread.extract_if(.., |(key, _)| key == name);
        match (given.next(), given.next()) {
            (None, _) => Ok(None),
            (Some((_, text)), None) => parse(&text).map(Some).map_err(|e| Error::must_be(name, e)),
            (Some(_), Some(_)) => Err(Error::must_be(name, "given only once")),
        }
    }

    /// Some of `choices`, separated by commas, each of them once. It is empty if none is given.
    pub fn take_some_of<T: Copy + ToString>(
        &mut self,
        name: &str,
        choices: &[T],
    ) -> Result<Vec<T>> {
        let names: Vec<_> = choices.iter().map(T::to_string).collect();
        let given = self.take_with(name, |text| each(text, |text| position(text, &names)))?;
        let distinct = BTreeSet::from_iter(given.unwrap_or_default());
        Ok(distinct.into_iter().map(|place| choices[place]).collect())
    }

    /// One of `choices`, in any case.
    pub fn take_choice(
        &mut self,
        name: &str,
        choices: &[&'static str],
    ) -> Result<Option<&'static str>> {
        self.take_with(name, |text| choose(text, choices).copied())
    }
}

/// Finds `text` among `choices`, in any case.
pub fn choose<'a, T: AsRef<str>>(text: &str, choices: &'a [T]) -> Result<&'a T, String> {
    Ok(&choices[position(text, choices)?])
}

fn position<T: AsRef<str>>(text: &str, choices: &[T]) -> Result<usize, String> {
    let names = || choices.iter().map(T::as_ref);
    let found = names().position(|name| name.eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| format!("one of {}", names().collect::<Vec<_>>().join(", ")))
}

/// The schema of a parameter that takes one of `names`.
pub fn one_of(names: impl IntoIterator<Item = impl Into<serde_json::Value>>) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names))
}

/// The schema of a parameter that takes one `value`, or a list of them.
pub fn one_or_more(value: Object) -> Schema {
    let list = ArrayBuilder::new().items(value.clone());
    let either = OneOfBuilder::new().item(value).item(list);
    either.description(Some("Any of these, separated by commas.")).into()
}

/// Parses values that are separated by commas.
pub fn each<T>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    if text.split(',').count() > MAX_PAGE as usize {
        return Err(format!("at most {MAX_PAGE} values"));
    }
    text.split(',').map(parse).collect()
}

macro_rules! whole_numbers {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| format!("a whole number from {} to {}", Self::MIN, Self::MAX))
            }
        }
    )+};
}
whole_numbers!(u32, u64);

impl Value for bool {
    fn parse(text: &str) -> Result<Self, String> {
        choose(text, &["true", "false"]).map(|&choice| choice == "true")
    }
}

/// Values that are separated by commas. One that is repeated counts once.
impl<T: Value + Ord> Value for Vec<T> {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(BTreeSet::from_iter(each(text, T::parse)?).into_iter().collect())
    }
}

impl Value for String {
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

macro_rules! named {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, String> {
                let names: Vec<_> = Self::ALL.iter().map(|value| value.name()).collect();
                Ok(Self::ALL[position(text, &names)?])
            }
        }
    )+};
}
named!(RequestKind, Set);

impl Value for Address {
    fn parse(text: &str) -> Result<Self, String> {
        chimera_client::parse_address(text)
            .map_err(|_| "an address: 0x and 40 hex digits, or SS58".to_owned())
    }
}

impl FromParams for () {
    fn from_params(_: &mut Params) -> Result<Self> {
        Ok(())
    }
}

impl<A: FromParams, B: FromParams> FromParams for (A, B) {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok((A::from_params(params)?, B::from_params(params)?))
    }
}

impl<A: FromParams, B: FromParams, C: FromParams> FromParams for (A, B, C) {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok((A::from_params(params)?, B::from_params(params)?, C::from_params(params)?))
    }
}
