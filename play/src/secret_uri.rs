//! A key as one line of text: a mnemonic or a seed, then any `//derivation` and `///password`.
//!
//! Substrate's own parser takes any text after a slash as a derivation, and an empty start as the
//! public development phrase. A comment or a file's path would then silently give another account,
//! so this parser is stricter.

use crate::{
    json::{from_hex, to_hex},
    phrase::{self, PhraseError},
};

/// The only keys that may be given with no mnemonic or seed.
const DEVELOPMENT_KEYS: [&str; 6] =
    ["//Alice", "//Bob", "//Charlie", "//Dave", "//Eve", "//Ferdie"];

/// The messages never quote the text, which may hold a secret key.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum SecretUriError {
    #[error(transparent)]
    Phrase(#[from] PhraseError),
    #[error(
        "That is not a secret key. Give a mnemonic of 12 to 24 words, or 0x and 64 hex digits."
    )]
    Malformed,
    #[error(
        "That looks like a file's path or a derivation, with no key before it. Give the key \
         itself, or name its file with --key-file."
    )]
    PathAlone,
    #[error(
        "Line {0} has a slash that starts no derivation. Remove any comment. A derivation touches \
         the key, and has only letters, digits, - and _."
    )]
    BadDerivation(usize),
    #[error(
        "The ///password is followed by a comment or another line, or has a hidden character or \
         a separate accent. Type it again, and end the key with it."
    )]
    BadPassword,
    #[error(
        "A ///password does nothing after a 0x seed, so the seed alone opens the account. Remove \
         the password."
    )]
    PasswordAfterSeed,
}

/// Reads a key as people save it, and returns it in a standard form that every Substrate tool reads
/// the same way.
pub fn read(text: &str) -> Result<String, SecretUriError> {
    if DEVELOPMENT_KEYS.contains(&text.trim()) {
        return Ok(text.trim().into());
    }
    let text = text.trim_end();
    let (root, suffix) = text.split_at(text.find('/').unwrap_or(text.len()));
    let (derivation, password) = suffix.split_once("///").unwrap_or((suffix, ""));
    let seed = from_hex::<[u8; 32]>(root).ok();
    let is_one_word =
        !root.trim().contains(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    let is_too_short = seed.is_none() && is_one_word;

    if is_too_short && !text.trim().contains('\n') && text.contains(['/', '\\', '.']) {
        return Err(SecretUriError::PathAlone);
    }
    let touches_key = root.ends_with(|last: char| last.is_ascii_alphanumeric());
    if !(suffix.is_empty() || touches_key && is_derivation(derivation)) {
        return Err(SecretUriError::BadDerivation(root.split('\n').count()));
    }
    if is_too_short {
        return Err(SecretUriError::Malformed);
    }
    if !is_password(password) {
        return Err(SecretUriError::BadPassword);
    }
    match seed {
        Some(_) if !password.is_empty() => Err(SecretUriError::PasswordAfterSeed),
        Some(seed) => Ok(to_hex(&seed) + suffix),
        None => Ok(phrase::read(root)?.to_string() + suffix),
    }
}

fn is_derivation(text: &str) -> bool {
    !text.ends_with('/')
        && text.chars().all(|letter| letter.is_alphanumeric() || "/-_".contains(letter))
}

fn is_password(text: &str) -> bool {
    // Outside ASCII, `escape_debug` escapes exactly the characters that are invisible or combine
    // with another.
    let is_visible = |letter: char| letter.is_ascii_graphic() || letter.escape_debug().len() == 1;
    text.chars().all(is_visible) && !text.contains(" #") && !text.contains(" //")
}
