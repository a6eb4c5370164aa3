//! Decoding a text file, and joining words into a sentence.

use std::borrow::Cow;

/// The message follows a file's name.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[error("is not text. Save it as UTF-8")]
pub struct NotText;

/// A file's text, without any byte order mark. The file is UTF-8, or the UTF-16 that
/// PowerShell's `>` writes.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, _, true) => Err(NotText),
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(words: &[String]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_whatever_its_byte_order_mark() {
        for bytes in [&b"{}"[..], b"\xef\xbb\xbf{}", b"\xff\xfe{\0}\0", b"\xfe\xff\0{\0}"] {
            assert_eq!(decode(bytes).as_deref(), Ok("{}"));
        }
        assert_eq!(decode(b"\xff\xfe{"), Err(NotText));
        assert_eq!(decode(b"\x89PNG"), Err(NotText));
    }
}
