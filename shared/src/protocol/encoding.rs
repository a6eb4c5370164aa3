//! One way to encode. A type's encoder is compiled anew for each kind of output that it is given, and
//! every call to the contract pays for the code's size.

use alloc::{vec, vec::Vec};
use codec::{Encode, Output};

/// Enough for most records and events, so that their bytes are never moved.
const USUAL_BYTES: usize = 256;

/// The same bytes as [`Encode::encode`] gives.
pub fn encode(value: &impl Encode) -> Vec<u8> {
    let mut bytes = Bytes::new();
    value.encode_to(&mut bytes);
    bytes.room.truncate(bytes.length);
    bytes.room
}

/// Writes into room that is made ahead, which takes half the instructions of extending a `Vec`.
struct Bytes {
    room: Vec<u8>,
    length: usize,
}

impl Bytes {
    #[inline(never)]
    fn new() -> Self {
        Self { room: vec![0; USUAL_BYTES], length: 0 }
    }

    #[cold]
    #[inline(never)]
    fn grow_and_write(&mut self, bytes: &[u8]) {
        let mut room = vec![0; 2 * (self.length + bytes.len())];
        room[..self.length].copy_from_slice(&self.room[..self.length]);
        self.room = room;
        self.write(bytes);
    }
}

impl Output for Bytes {
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        let Some(place) = self.room[self.length..].get_mut(..bytes.len()) else {
            return self.grow_and_write(bytes);
        };
        self.length += bytes.len();
        place.copy_from_slice(bytes);
    }

    #[inline(never)]
    fn push_byte(&mut self, byte: u8) {
        let Some(place) = self.room.get_mut(self.length) else {
            return self.grow_and_write(&[byte]);
        };
        *place = byte;
        self.length += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_are_the_codecs_however_the_room_runs_out() {
        for length in 0..4 * USUAL_BYTES {
            let value = (vec![7_u8; length], vec![Some(9_u32); length % 5], true);
            assert_eq!(encode(&value), value.encode(), "{length}");
        }
    }
}
