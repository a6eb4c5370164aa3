//! Arguments as people type them. The rules and the client have the other parsers.

use chimera_rules::{
    Set, UnknownName,
    elemental::Tier,
    protocol::{ContestStatus, Kind},
};
use clap::builder::{PossibleValue, TypedValueParser};
use std::{ffi::OsStr, fmt::Display, str::FromStr};

/// A card's, a duel's, a match's or a request's id: `12` or `#12`.
pub use chimera_rules::parse_id as id;

/// A whole number, with any spaces around it.
pub fn number<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.trim().replace('_', "").parse().map_err(|error| format!("give a whole number ({error})"))
}

/// A length of time such as `90s` or `1h 30m`, in seconds.
pub fn seconds(text: &str) -> Result<u32, String> {
    // In lower case, `M` is minutes like `m`, and not humantime's months.
    let time = humantime::parse_duration(&text.trim().to_lowercase());
    let time = time.map_err(|_| "give a time with its unit, such as 90s, 15m, 2h or 7d")?;
    time.as_secs().try_into().map_err(|_| "that is too long".into())
}

/// A URL that other people's programs can follow, and that a path can be added to.
pub fn web_address(text: &str) -> Result<String, String> {
    let url = reqwest::Url::parse(text.trim()).ok().filter(|url| {
        matches!(url.scheme(), "http" | "https") && url.query().or(url.fragment()).is_none()
    });
    let url = url.ok_or("give a URL such as https://chimera.example, with no ? or #")?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("it will be public for good, so leave out the name and password".into());
    }
    Ok(url.as_str().trim_end_matches('/').into())
}

/// A share in percent, such as `2.5` or `2,5%`, in basis points.
pub fn percent(text: &str) -> Result<u16, String> {
    const BASIS_POINT: u128 = chimera_rules::protocol::TOKEN / 100;
    let share = chimera_play::amount::parse(text.trim().trim_end_matches('%')).ok();
    let points =
        share.filter(|share| share.is_multiple_of(BASIS_POINT)).map(|share| share / BASIS_POINT);
    match points {
        Some(points @ 0..=10_000) => Ok(points as u16),
        _ => Err("give a percentage from 0 to 100, with at most two decimals".into()),
    }
}

/// One of an enum's names, in any case and also in the plural.
pub fn name<T: FromStr<Err = UnknownName>>(text: &str) -> Result<T, UnknownName> {
    text.parse()
        .or_else(|error| text.trim().trim_end_matches(['s', 'S']).parse().map_err(|_| error))
}

pub fn set() -> Named<Set> {
    Named(Set::ALL.map(Set::name).into(), std::marker::PhantomData)
}

pub fn tier() -> Named<Tier> {
    Named(Tier::ALL.map(Tier::name).into(), std::marker::PhantomData)
}

pub fn status(kind: Kind) -> Named<ContestStatus> {
    let names = ContestStatus::all_of(kind).iter().map(|status| status.name());
    Named(names.collect(), std::marker::PhantomData)
}

/// Parses an enum's [`name`], and lists the names in help and completions.
#[derive(Clone)]
pub struct Named<T>(Vec<&'static str>, std::marker::PhantomData<T>);

impl<T: FromStr<Err = UnknownName> + Clone + PartialEq + Send + Sync + 'static> TypedValueParser
    for Named<T>
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        let listed = self.0.clone();
        let parse = move |text: &str| match name::<T>(text) {
            Ok(found) if listed.iter().any(|it| it.parse().is_ok_and(|it: T| it == found)) => {
                Ok(found)
            }
            Ok(_) => Err(format!("give one of {}", listed.join(", "))),
            Err(error) => Err(error.to_string()),
        };
        parse.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_unit_in_any_case() {
        assert_eq!(
            [" 90s", "15M", "1h 30m", "7 days"].map(seconds),
            [90, 900, 5400, 604_800].map(Ok)
        );
        assert!(["90", "", "-1h", "999years"].iter().all(|text| seconds(text).is_err()));
    }

    #[test]
    fn percentages_are_exact() {
        assert_eq!(["2.5", "2,5%", " 100 % ", "0.01"].map(percent), [250, 250, 10_000, 1].map(Ok));
        assert!(["100.01", "0.001", "-1", "%"].iter().all(|text| percent(text).is_err()));
    }
}
