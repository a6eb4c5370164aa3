//! Text from a file, a node or an API must not steer the terminal. All that is printed passes here.

use std::fmt::{Display, Write};

const ESCAPE: char = '\x1b';

/// Text with no line break or style of its own, such as an error that quotes others.
pub fn line(text: impl Display) -> String {
    let mut clean = String::new();
    text.to_string().chars().for_each(|letter| push(&mut clean, letter));
    clean
}

/// Text that this program has laid out. Line breaks and the styles that it uses are kept.
pub fn styled(text: impl Display) -> String {
    let (text, mut clean) = (text.to_string(), String::new());
    for (place, letter) in text.char_indices() {
        match letter {
            '\n' | '\t' => clean.push(letter),
            ESCAPE if starts_with_style(&text[place + 1..]) => clean.push(letter),
            _ => push(&mut clean, letter),
        }
    }
    clean
}

/// The start and the end of a text that has more than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most {
        return text.into();
    }
    let (start, end) = (&letters[..most / 2], &letters[letters.len() - most / 2..]);
    start.iter().chain(&['…']).chain(end).collect()
}

/// Plain, bold, dim, or a colour of the text.
fn starts_with_style(text: &str) -> bool {
    let code = text.strip_prefix('[').and_then(|text| Some(text.split_once('m')?.0));
    code.is_some_and(|code| match code.strip_prefix("38;5;") {
        Some(colour) => colour.parse::<u8>().is_ok(),
        None => matches!(code.parse::<u8>(), Ok(0..=2 | 31..=37)),
    })
}

/// Controls, and the marks that reverse text, are written as JSON writes them, so JSON stays JSON.
fn push(clean: &mut String, letter: char) {
    if letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
        let _ = write!(clean, "\\u{:04x}", u32::from(letter));
    } else {
        clean.push(letter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    #[test]
    fn only_this_programs_own_styles_and_breaks_are_kept() {
        let own = "\x1b[38;5;208m\x1b[1mDragon\x1b[0m\n";
        assert_eq!(styled(own), own);
        assert!(!line(own).contains(char::is_control));
        for foreign in ["\x1b[2Jm", "\x1b[8m", "\x1b]0;title\x07", "\r", "\u{9b}2J", "\u{202e}"] {
            assert!(styled(foreign).chars().all(|it| it.is_ascii_graphic()), "{foreign:?}");
        }
    }

    #[test]
    fn json_means_the_same() {
        let value = json!({ "name": "\x1b\u{7f}\u{9b}\u{202e}é" });
        assert_eq!(serde_json::from_str::<Value>(&styled(&value)).unwrap(), value);
    }
}
