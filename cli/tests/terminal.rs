//! A fight's keys in a terminal, with the test in the place of the shell.

use nix::{
    pty::openpty,
    sys::{
        signal::{Signal, kill},
        termios::{LocalFlags, SetArg, Termios, tcgetattr, tcsetattr},
        wait::{WaitPidFlag, WaitStatus, waitpid},
    },
    unistd::Pid,
};
use std::{
    fs::File,
    io::{BufRead, BufReader, Write},
    os::unix::process::CommandExt,
    process::{Child, Command},
    sync::mpsc::{Receiver, channel},
    thread,
    time::{Duration, Instant},
};

/// Only there to end a test that has failed.
const PATIENCE: Duration = Duration::from_secs(60);
const MENUS_END: &str = "[q] Leave";

/// `chimera practice`, as a shell's job. Dropping it kills it.
struct Job {
    child: Child,
    terminal: File,
    shells_settings: Termios,
    lines: Receiver<String>,
}

impl Job {
    fn start() -> Self {
        let pty = openpty(None, None).unwrap();
        let (terminal, device) = (File::from(pty.master), || pty.slave.try_clone().unwrap());
        let shells_settings = tcgetattr(&terminal).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_chimera"));
        command.args(["practice", "--seed", &"1".repeat(64)]).env_clear().process_group(0);
        let child = command.stdin(device()).stdout(device()).stderr(device()).spawn().unwrap();
        let (screen, (sender, lines)) = (BufReader::new(terminal.try_clone().unwrap()), channel());
        thread::spawn(move || {
            screen.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        let job = Self { child, terminal, shells_settings, lines };
        job.shows(MENUS_END);
        job
    }

    fn shows(&self, text: &str) {
        while !self.lines.recv_timeout(PATIENCE).expect(text).contains(text) {}
    }

    fn press(&mut self, key: &str) {
        self.terminal.write_all(key.as_bytes()).unwrap();
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id().try_into().unwrap())
    }

    fn stops(&self, signal: Signal) {
        let flags = Some(WaitPidFlag::WUNTRACED | WaitPidFlag::WNOHANG);
        until(|| waitpid(self.pid(), flags) == Ok(WaitStatus::Stopped(self.pid(), signal)));
    }

    fn settings(&self) -> Termios {
        tcgetattr(&self.terminal).unwrap()
    }

    fn plays_on_and_leaves_the_terminal_as_it_was(mut self) {
        self.press("1");
        self.shows("% to hit");
        self.press("q");
        until(|| self.child.try_wait().unwrap().is_some_and(|status| status.success()));
        assert_eq!(self.settings(), self.shells_settings);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
fn until(mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !has_happened() {
        assert!(Instant::now() < deadline, "gave up waiting");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_asks_again() {
    let mut job = Job::start();
    for _ in 0..2 {
        job.press("\u{1a}");
        job.stops(Signal::SIGTSTP);
        assert_eq!(job.settings(), job.shells_settings);
        kill(job.pid(), Signal::SIGCONT).unwrap();
        job.shows(MENUS_END);
    }
    job.plays_on_and_leaves_the_terminal_as_it_was();
}

#[test]
fn keys_work_again_after_a_stop_from_outside() {
    let job = Job::start();
    kill(job.pid(), Signal::SIGSTOP).unwrap();
    job.stops(Signal::SIGSTOP);
    tcsetattr(&job.terminal, SetArg::TCSANOW, &job.shells_settings).unwrap();
    kill(job.pid(), Signal::SIGCONT).unwrap();
    until(|| !job.settings().local_flags.contains(LocalFlags::ICANON));
    job.plays_on_and_leaves_the_terminal_as_it_was();
}
