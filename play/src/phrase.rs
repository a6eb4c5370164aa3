//! The words that restore a key. Wallets call them a mnemonic, or a seed phrase.

use bip39::Mnemonic;

/// What people put between words, and after the numbers of a list.
const SEPARATORS: [char; 5] = [',', ';', '.', ')', ':'];

/// The messages never quote the text, since a mnemonic with one mistake is still a secret.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum PhraseError {
    #[error("A mnemonic has 12, 15, 18, 21 or 24 words, not {0}. Enter all of it, and no more.")]
    WordCount(usize),
    #[error("Word {0} of the mnemonic is not a known word. Check its spelling.")]
    UnknownWord(usize),
    #[error("The mnemonic's checksum is wrong. Check its words and their order.")]
    Checksum,
    #[error("Line {0} has more than words, numbers and commas. Remove any note, quote or symbol.")]
    StrayText(usize),
    #[error("Numbered words need 1, 2, 3 and so on, each once and before its word. Check them.")]
    Numbering,
    #[error(
        "A whole mnemonic starts on line {0}, and there are other words too. Remove them, or put \
         them all on one line if they belong to it."
    )]
    ExtraLines(usize),
}

impl From<bip39::Error> for PhraseError {
    fn from(error: bip39::Error) -> Self {
        match error {
            bip39::Error::BadWordCount(count) => Self::WordCount(count),
            bip39::Error::UnknownWord(index) => Self::UnknownWord(index + 1),
            _ => Self::Checksum,
        }
    }
}

struct Line<'a> {
    number: usize,
    /// The line's words and list numbers.
    tokens: Vec<&'a str>,
}

/// A new mnemonic of twelve words. `entropy` must be fresh random bytes.
pub fn generate(entropy: [u8; 16]) -> String {
    Mnemonic::from_entropy(&entropy).expect("twelve words hold 16 bytes").to_string()
}

/// Reads words as people type and copy them: in any letter case, on any number of lines, with
/// commas, or numbered. Numbers give the order, so a list may be copied across its columns.
pub fn read(text: &str) -> Result<Mnemonic, PhraseError> {
    let text = text.to_ascii_lowercase();
    let lines = lines(&text)?;
    let tokens = tokens(&lines);
    if tokens.iter().any(|token| token.starts_with(|first: char| first.is_ascii_digit())) {
        return mnemonic(&in_numbered_order(&tokens)?);
    }
    // A title above the words may itself be made of mnemonic words, and the whole text may then
    // pass the checksum as a longer mnemonic, for the wrong key. So refuse the text if some run of
    // lines with equal word counts is a whole mnemonic by itself.
    let blocks = lines.chunk_by(|line, next| line.tokens.len() == next.tokens.len());
    match blocks.filter(|block| block.len() < lines.len()).find(|block| is_mnemonic(block)) {
        Some(block) => Err(PhraseError::ExtraLines(block[0].number)),
        None => mnemonic(&tokens),
    }
}

/// The lines that are not blank.
fn lines(text: &str) -> Result<Vec<Line<'_>>, PhraseError> {
    let is_gap = |letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter);
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if !line.chars().all(|letter| is_gap(letter) || letter.is_ascii_alphanumeric()) {
            return Err(PhraseError::StrayText(number));
        }
        let tokens: Vec<_> = line.split(is_gap).filter(|token| !token.is_empty()).collect();
        if !tokens.is_empty() {
            lines.push(Line { number, tokens });
        }
    }
    Ok(lines)
}

fn tokens<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    lines.iter().flat_map(|line| &line.tokens).copied().collect()
}

fn in_numbered_order<'a>(tokens: &[&'a str]) -> Result<Vec<&'a str>, PhraseError> {
    let (pairs, []) = tokens.as_chunks() else { return Err(PhraseError::Numbering) };
    let word_at = |place| pairs.iter().find(|[number, _]| number.parse() == Ok(place));
    (1..=pairs.len()).map(|place| Ok(word_at(place).ok_or(PhraseError::Numbering)?[1])).collect()
}

fn is_mnemonic(lines: &[Line]) -> bool {
    mnemonic(&tokens(lines)).is_ok()
}

fn mnemonic(words: &[&str]) -> Result<Mnemonic, PhraseError> {
    Ok(Mnemonic::parse_normalized(&words.join(" "))?)
}
