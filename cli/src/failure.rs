//! Errors as users see them: a sentence that says what to do, and a stable code for scripts.

use chimera_play::{Fault, Refusal};

/// An error of the command line's own.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub code: String,
    pub message: String,
}

/// Makes an error from a code and a format string.
macro_rules! failure {
    ($code:literal, $($message:tt)+) => {
        anyhow::Error::new($crate::failure::Failure { code: $code.into(), message: format!($($message)+) })
    };
}

/// Returns early with a [`failure!`].
macro_rules! fail {
    ($($failure:tt)+) => {
        return Err($crate::failure::failure!($($failure)+))
    };
}

pub(crate) use {fail, failure};

/// The `code` of an error under `--json`: that of its outermost cause that has one.
pub fn code(error: &anyhow::Error) -> String {
    let known = error.chain().find_map(|cause| {
        let own = cause.downcast_ref().map(|failure: &Failure| failure.code.clone());
        own.or_else(|| cause.downcast_ref().map(chimera_client::Error::code))
            .or_else(|| cause.downcast_ref().map(|fault: &Fault| refusal_code(&fault.error)))
            .or_else(|| cause.downcast_ref().map(chimera_indexer::Error::code))
            .or_else(|| cause.is::<std::io::Error>().then(|| "io".into()))
    });
    known.unwrap_or_else(|| "failed".into())
}

fn refusal_code(error: &Refusal) -> String {
    chimera_client::Error::from(error.clone()).code()
}

/// A deck's fault, worded for an older game's reveal, when it is too late to change the deck.
pub fn unrevealable(fault: &Fault) -> anyhow::Error {
    Failure { code: refusal_code(&fault.error), message: fault.at_reveal() }.into()
}

/// One of the contract's refusals, foreseen without asking it.
pub fn refused(error: impl Into<Refusal>) -> anyhow::Error {
    chimera_client::Error::Refused(error.into()).into()
}

/// The error with its causes, less any that an outer message already quotes.
pub fn message(error: &anyhow::Error) -> String {
    let mut text = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !text.contains(&cause) {
            text = format!("{}: {cause}", text.trim_end_matches('.'));
        }
    }
    text
}
