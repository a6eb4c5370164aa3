//! What a player types during a match: single keys in a terminal, and else whole lines.

use crate::output::Output;
use nix::sys::termios::{self, FlushArg, LocalFlags, SetArg, SpecialCharacterIndices, Termios};
use std::io::{Read, stdin};
use tokio::sync::mpsc;

/// Far longer than any choice.
const LONGEST_LINE: u64 = 256;

pub struct Keyboard {
    typed: mpsc::Receiver<String>,
    /// How the terminal was set, if there is one.
    original: Option<Termios>,
}

impl Keyboard {
    /// Ctrl-C stays a signal, so the caller must handle it for the terminal to be put back.
    pub fn new(out: Output) -> Self {
        let original = out.is_interactive().then(single_keys).flatten();
        let (sender, typed) = mpsc::channel(1);
        let read = if original.is_some() { read_key } else { read_line };
        // A read of standard input can't be cancelled, so it has a thread that the exit abandons.
        std::thread::spawn(
            move || while read().is_some_and(|text| sender.blocking_send(text).is_ok()) {},
        );
        Self { typed, original }
    }

    /// Whether a person presses keys. If not, a script's lines wait until they can be used.
    pub fn is_live(&self) -> bool {
        self.original.is_some()
    }

    /// The next key or line, in lower case, or `None` once there will be no more.
    pub async fn next(&mut self) -> Option<String> {
        loop {
            let text = self.typed.recv().await?.trim().to_lowercase();
            if !text.is_empty() {
                return Some(text);
            }
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if let Some(original) = &self.original {
            let _ = termios::tcflush(stdin(), FlushArg::TCIFLUSH);
            let _ = termios::tcsetattr(stdin(), SetArg::TCSANOW, original);
        }
    }
}

/// It also drops whatever was typed earlier, which was no move.
fn single_keys() -> Option<Termios> {
    let original = termios::tcgetattr(stdin()).ok()?;
    let mut changed = original.clone();
    changed.local_flags.remove(LocalFlags::ICANON | LocalFlags::ECHO);
    changed.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
    termios::tcsetattr(stdin(), SetArg::TCSAFLUSH, &changed).ok().map(|()| original)
}

/// An arrow or a function key comes as several bytes at once, and so matches no single key.
fn read_key() -> Option<String> {
    let mut bytes = [0; 16];
    let count = stdin().read(&mut bytes).ok().filter(|&count| count > 0)?;
    Some(String::from_utf8_lossy(&bytes[..count]).into())
}

fn read_line() -> Option<String> {
    let mut bytes = Vec::new();
    std::io::BufRead::read_until(&mut stdin().lock().take(LONGEST_LINE), b'\n', &mut bytes).ok()?;
    (!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).replace('\u{feff}', ""))
}
