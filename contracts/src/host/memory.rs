//! A faster `memcpy`. The compiler's own is written for processors that need aligned words, and
//! would take a third of a duel's instructions. PolkaVM reads a word from any address.

/// # Safety
///
/// As in C: both ranges of `length` bytes are valid, and they don't overlap.
#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    // SAFETY: each arm's word is no longer than `length`.
    unsafe {
        match length {
            16.. => copy_as::<u128>(to, from, length),
            8.. => copy_as::<u64>(to, from, length),
            4.. => copy_as::<u32>(to, from, length),
            1.. => copy_as::<u8>(to, from, length),
            0 => {}
        }
    }
    to
}

/// Copies whole words, from the end of the range backwards. The word at the start of the range may
/// overlap its neighbour.
///
/// # Safety
///
/// As for [`memcpy`], and `length` is at least a word.
#[inline(always)]
unsafe fn copy_as<Word>(to: *mut u8, from: *const u8, length: usize) {
    // SAFETY: no offset is above `length` less a word.
    let copy = |offset| unsafe {
        to.add(offset)
            .cast::<Word>()
            .write_unaligned(from.add(offset).cast::<Word>().read_unaligned());
    };
    let mut end = length;
    while end > size_of::<Word>() {
        end -= size_of::<Word>();
        copy(end);
    }
    copy(0);
}
