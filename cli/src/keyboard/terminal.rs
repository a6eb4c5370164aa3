//! A terminal that gives each key at once, and is put back whenever the shell takes over.

use nix::{
    sys::{
        signal::{SigSet, Signal, killpg, raise},
        termios::{
            _POSIX_VDISABLE, FlushArg, LocalFlags, SetArg, SpecialCharacterIndices, Termios,
            tcflush, tcgetattr, tcsetattr,
        },
    },
    unistd::getpgrp,
};
use std::{io::stdin, pin::pin};
use tokio::signal::unix::{self, SignalKind};

pub struct SingleKeys {
    original: Termios,
    changed: Termios,
    continued: unix::Signal,
}

impl SingleKeys {
    /// Drops whatever was typed earlier, since that was not meant as a move.
    pub fn new() -> Option<Self> {
        let original = tcgetattr(stdin()).ok()?;
        let mut changed = original.clone();
        changed.local_flags.remove(LocalFlags::ICANON | LocalFlags::ECHO);
        changed.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
        // As a signal, Ctrl-Z would stop the process before the terminal could be put back.
        changed.control_chars[SpecialCharacterIndices::VSUSP as usize] = _POSIX_VDISABLE;
        let continued = unix::signal(SignalKind::from_raw(Signal::SIGCONT as i32)).ok()?;
        tcsetattr(stdin(), SetArg::TCSAFLUSH, &changed).ok()?;
        Some(Self { original, changed, continued })
    }

    /// A shell resets the terminal when `kill` stops its job, so each `fg` is answered by setting it again.
    pub async fn hold_settings_during<T>(&mut self, reading: impl Future<Output = T>) -> T {
        let mut reading = pin!(reading);
        loop {
            tokio::select! {
                read = &mut reading => return read,
                _ = self.continued.recv() => {
                    let _ = tcsetattr(stdin(), SetArg::TCSANOW, &self.changed);
                }
            }
        }
    }

    pub fn suspend(&self) -> nix::Result<()> {
        tcsetattr(stdin(), SetArg::TCSANOW, &self.original)?;
        stop_job()?;
        tcsetattr(stdin(), SetArg::TCSAFLUSH, &self.changed)
    }
}

impl Drop for SingleKeys {
    fn drop(&mut self) {
        let _ = tcflush(stdin(), FlushArg::TCIFLUSH);
        let _ = tcsetattr(stdin(), SetArg::TCSANOW, &self.original);
    }
}

/// Stops every process of the shell's job, as Ctrl-Z does, and returns once the job goes on.
/// With no shell to return to, the system drops the signal, and this returns at once.
fn stop_job() -> nix::Result<()> {
    // Another thread may take the job's signal while this one runs on. So this thread gets a signal
    // of its own, held back until both are sent. Continuing discards whichever of them is left.
    let stop = SigSet::from(Signal::SIGTSTP);
    stop.thread_block()?;
    raise(Signal::SIGTSTP)?;
    killpg(getpgrp(), Signal::SIGTSTP)?;
    stop.thread_unblock()
}
