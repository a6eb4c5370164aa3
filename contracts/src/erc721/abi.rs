//! As much of Solidity's encoding as ERC-721 needs. Every value is a word of 32 bytes, big-endian.

use crate::host::raw;
use alloc::vec::Vec;
use chimera_rules::protocol::Address;

pub type Word = [u8; 32];
pub type Selector = [u8; 4];

#[inline(never)]
pub fn number(number: u32) -> Word {
    let mut word = [0; 32];
    word[28..].copy_from_slice(&number.to_be_bytes());
    word
}

#[inline(never)]
pub fn address(address: Address) -> Word {
    let mut word = [0; 32];
    word[12..].copy_from_slice(&address.0);
    word
}

/// A `bytes4`, which unlike a number is at the start of its word.
pub fn selector(selector: Selector) -> Word {
    let mut word = [0; 32];
    word[..4].copy_from_slice(&selector);
    word
}

/// `None` if the word's value does not fit in a `u32`.
#[inline(never)]
pub fn to_number(word: &Word) -> Option<u32> {
    let [.., a, b, c, d] = *word;
    let value = u32::from_be_bytes([a, b, c, d]);
    (number(value) == *word).then_some(value)
}

/// Appends `words`, and then one `bytes` or `string` argument: its offset, its length, and its
/// padded data.
#[inline(never)]
pub fn append_with_bytes(output: &mut Vec<u8>, words: &[Word], bytes: &[u8]) {
    let start = 32 * (words.len() as u32 + 1);
    let padding = bytes.len().next_multiple_of(32) - bytes.len();
    let (start, length) = (number(start), number(bytes.len() as u32));
    for part in [words.as_flattened(), &start, &length, bytes, &[0; 32][..padding]] {
        output.extend_from_slice(part);
    }
}

/// A call's arguments, read here because ink! would pad a short input with zeros. As in Solidity, a
/// missing argument or a malformed address or `bool` reverts with no data.
pub struct Arguments(Vec<u8>);

impl Arguments {
    pub fn read() -> Self {
        Self(raw::input())
    }

    #[inline(never)]
    pub fn word(&self, place: usize) -> Word {
        self.word_at(32 * place)
    }

    #[inline(never)]
    pub fn address(&self, place: usize) -> Address {
        let word = self.word(place);
        let mut value = Address::default();
        value.0.copy_from_slice(&word[12..]);
        if address(value) == word { value } else { malformed() }
    }

    pub fn boolean(&self, place: usize) -> bool {
        match to_number(&self.word(place)) {
            Some(0) => false,
            Some(1) => true,
            _ => malformed(),
        }
    }

    pub fn bytes(&self, place: usize) -> &[u8] {
        let size = |word| to_number(&word).unwrap_or_else(|| malformed()) as usize;
        let start = size(self.word(place));
        self.slice(start + 32, size(self.word_at(start)))
    }

    fn word_at(&self, offset: usize) -> Word {
        let mut word = [0; 32];
        word.copy_from_slice(self.slice(offset, 32));
        word
    }

    /// Offsets count from the end of the selector.
    fn slice(&self, offset: usize, length: usize) -> &[u8] {
        let start = size_of::<Selector>() + offset;
        self.0.get(start..start + length).unwrap_or_else(|| malformed())
    }
}

fn malformed() -> ! {
    raw::revert(&[])
}
