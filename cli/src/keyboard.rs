//! What a player types during a match: single keys in a terminal, and else whole lines.

mod terminal;

use crate::output::Output;
use std::io::{Read, stdin};
use terminal::SingleKeys;
use tokio::sync::mpsc;

/// Far longer than any choice.
const LONGEST_LINE: u64 = 256;

pub struct Keyboard {
    typed: mpsc::Receiver<String>,
    terminal: Option<SingleKeys>,
}

impl Keyboard {
    /// Ctrl-C stays a signal, so the caller must handle it for the terminal to be put back.
    /// Ctrl-Z comes as a key, which the caller answers with [`Keyboard::suspend`].
    pub fn new(out: Output) -> Self {
        let terminal = out.is_interactive().then(SingleKeys::new).flatten();
        let (sender, typed) = mpsc::channel(1);
        let read = if terminal.is_some() { read_key } else { read_line };
        // A read of standard input can't be cancelled, so it has a thread that the exit abandons.
        std::thread::spawn(
            move || while read().is_some_and(|text| sender.blocking_send(text).is_ok()) {},
        );
        Self { typed, terminal }
    }

    /// Whether a person presses keys. If not, a script's lines wait until they can be used.
    pub fn is_live(&self) -> bool {
        self.terminal.is_some()
    }

    /// The next key or line, in lower case, or `None` once there will be no more.
    pub async fn next(&mut self) -> Option<String> {
        loop {
            let typed = match &mut self.terminal {
                Some(terminal) => terminal.hold_settings_during(self.typed.recv()).await,
                None => self.typed.recv().await,
            };
            let text = typed?.trim().to_lowercase();
            if !text.is_empty() {
                return Some(text);
            }
        }
    }

    /// Gives the terminal back to the shell, and returns once the player has typed `fg`.
    pub fn suspend(&self) -> nix::Result<()> {
        self.terminal.as_ref().map_or(Ok(()), SingleKeys::suspend)
    }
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
