//! The words that restore a key. Wallets call them a mnemonic, or a seed phrase.

use bip39::Mnemonic;

/// Text that restores no key. It is never repeated, as most of it may be right.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum PhraseError {
    #[error("A mnemonic has 12, 15, 18, 21 or 24 words, not {0}. Enter all of it.")]
    WordCount(usize),
    #[error("Word {0} of the mnemonic is not a known word. Check its spelling.")]
    UnknownWord(usize),
    #[error("The mnemonic's checksum is wrong. Check its words and their order.")]
    Checksum,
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

/// Twelve words. `entropy` must be new random bytes.
pub fn generate(entropy: [u8; 16]) -> String {
    Mnemonic::from_entropy(&entropy).expect("twelve words hold 16 bytes").to_string()
}

/// Words as people type them, in lower case and one space apart. It does not check them.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
