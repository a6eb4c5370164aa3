//! Results go to standard output. Progress, warnings and questions go to standard error.

use crate::{
    failure::{self, fail},
    printable,
};
use anyhow::Result;
use console::{Term, style};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};
use std::{
    fmt::Display,
    io::{ErrorKind, IsTerminal, Write},
    sync::LazyLock,
    time::Duration,
};

/// Several things may be under way at once, and other lines must not be drawn over them.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// An error may quote any input. Its cause comes first and its advice last, so the middle can go.
const LONGEST_ERROR: usize = 1000;

/// How this run speaks to its user.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub json: bool,
    /// Every question has been answered in advance.
    pub yes: bool,
}

impl Output {
    /// Prints one result, in whichever form was asked for.
    pub fn result(self, json: Value, text: impl FnOnce() -> String) {
        if self.json { print(json) } else { print(text()) }
    }

    /// Prints a line for each item under `--json`, and else one text for them all.
    pub fn list<T>(self, items: &[T], json: impl Fn(&T) -> Value, text: impl FnOnce() -> String) {
        if self.json { items.iter().map(json).for_each(print) } else { print(text()) }
    }

    pub fn note(self, text: impl Display) {
        remark(text);
    }

    /// Says what to type next. Scripts have no use for that.
    pub fn hint(self, text: impl Display) {
        if !self.json {
            remark(style(text).for_stderr().dim());
        }
    }

    pub fn warn(self, text: impl Display) {
        let text = printable::line(text);
        remark(format_args!("{} {text}", style("warning:").for_stderr().yellow().bold()));
    }

    pub fn error(self, error: &anyhow::Error) {
        let message = printable::shortened(&failure::message(error), LONGEST_ERROR);
        if self.json {
            print(json!({ "error": { "code": failure::code(error), "message": message } }));
        } else {
            let message = printable::line(message);
            remark(format_args!("{} {message}", style("error:").for_stderr().red().bold()));
        }
    }

    /// Whether there is a person to ask.
    pub fn is_interactive(self) -> bool {
        !self.json && std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
    }

    /// Lets a person back out. With nobody to ask, it goes on.
    pub fn confirm(self, question: &str) -> Result<()> {
        if self.yes || !self.is_interactive() {
            return Ok(());
        }
        let mut answer = String::new();
        BARS.suspend(|| {
            Term::stderr().write_str(&format!("{} [y/N] ", printable::line(question)))?;
            std::io::stdin().read_line(&mut answer)
        })?;
        if !matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
            fail!("declined", "Stopped. Nothing was sent.");
        }
        Ok(())
    }

    /// Shows that something is under way, until the returned value is dropped.
    pub fn waiting(self, what: impl Into<String>) -> ProgressBar {
        self.bar(what.into(), "{spinner} {msg} ({elapsed} so far)", ProgressBar::new_spinner())
    }

    /// A line whose message changes in place, until the returned value is dropped.
    pub fn status_line(self) -> ProgressBar {
        self.bar(String::new(), "{spinner} {msg}", ProgressBar::new_spinner())
    }

    /// Shows how much of some reading is done, unless there is no more of it than is `quick`.
    pub fn counting(self, what: &str, total: usize, quick: usize) -> ProgressBar {
        if total <= quick {
            return ProgressBar::hidden();
        }
        let what = format!("{what}, {total} at most");
        self.bar(what, "{msg} {wide_bar} {pos}", ProgressBar::new(total as u64))
    }

    fn bar(self, what: String, look: &str, bar: ProgressBar) -> ProgressBar {
        if !self.is_interactive() {
            remark(format_args!("{what}..."));
            return ProgressBar::hidden();
        }
        let look = ProgressStyle::with_template(look).expect("the template is valid");
        let bar = BARS.add(bar.with_style(look).with_finish(ProgressFinish::AndClear));
        bar.set_message(printable::line(what));
        bar.enable_steady_tick(Duration::from_millis(100));
        bar
    }
}

/// Prints a line on standard output. A reader that has seen enough, like `head`, is no error.
pub fn print(line: impl Display) {
    let line = printable::styled(line);
    match BARS.suspend(|| writeln!(std::io::stdout().lock(), "{line}")) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            remark(format_args!("error: Can't write the result: {error}"));
            std::process::exit(1)
        }
    }
}

fn remark(line: impl Display) {
    let line = printable::styled(line);
    // Losing a remark must not stop a payment halfway.
    let _ = BARS.suspend(|| writeln!(std::io::stderr().lock(), "{line}"));
}

/// Joins JSON objects. The later one wins where both have a field.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}

/// `1 card`, `2 cards`.
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
