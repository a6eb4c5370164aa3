//! The two texts that the contract takes: an account's name, and the base of the cards' URIs.

use super::Error;

/// The most characters in an account's name.
pub const MAX_NAME: usize = 16;
/// The most characters in the base of `tokenURI`, so that the base fits one stored value.
pub const MAX_BASE_URI: usize = 256;

/// Checks an account's name. The empty name means that the account has none.
///
/// A name must start with a letter, so that it can pass for neither an address nor a spreadsheet's
/// formula.
pub fn check_name(name: &str) -> Result<(), Error> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
    let is_valid = name.len() <= MAX_NAME
        && name.bytes().next().is_none_or(|first| first.is_ascii_alphabetic())
        && name.bytes().all(is_allowed);
    if is_valid { Ok(()) } else { Err(Error::BadName) }
}

/// Checks the text that `tokenURI` puts before a card's id. An empty base means that cards have no
/// URI.
pub fn check_base_uri(base: &str) -> Result<(), Error> {
    let is_valid = base.len() <= MAX_BASE_URI && base.bytes().all(|byte| byte.is_ascii_graphic());
    if is_valid { Ok(()) } else { Err(Error::BadBaseUri) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_short_plain_text_that_starts_with_a_letter() {
        for name in ["", "a", "Alice", "x-ray_9", "SixteenLettersOk"] {
            assert_eq!(check_name(name), Ok(()), "{name}");
        }
        let look_alike = "\u{430}lice";
        for name in [
            "SeventeenLettersX",
            "0x12ab",
            "-1",
            "=A1",
            "a b",
            "a\n",
            "<b>",
            "a\x1b[0m",
            look_alike,
        ] {
            assert_eq!(check_name(name), Err(Error::BadName), "{name}");
        }
    }

    #[test]
    fn a_base_is_bounded_and_has_only_what_a_uri_may() {
        for base in ["", "https://chimera.example/v1/cards/", &"a".repeat(MAX_BASE_URI)] {
            assert_eq!(check_base_uri(base), Ok(()), "{base}");
        }
        for base in ["https://a b/", "https://é/", &"a".repeat(MAX_BASE_URI + 1)] {
            assert_eq!(check_base_uri(base), Err(Error::BadBaseUri), "{base}");
        }
    }
}
