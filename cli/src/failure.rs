//! Errors as users see them: a sentence that says what to do, and a stable code for scripts.

/// An error of the command line's own.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub code: &'static str,
    pub message: String,
}

/// Makes an error from a code and a format string.
macro_rules! failure {
    ($code:literal, $($message:tt)+) => {
        anyhow::Error::new($crate::failure::Failure { code: $code, message: format!($($message)+) })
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
        let own = cause.downcast_ref().map(|failure: &Failure| failure.code.into());
        own.or_else(|| cause.downcast_ref().map(chimera_client::Error::code))
            .or_else(|| cause.downcast_ref().map(chimera_indexer::Error::code))
            .or_else(|| cause.is::<std::io::Error>().then(|| "io".into()))
    });
    known.unwrap_or_else(|| "failed".into())
}

/// One of the contract's refusals, foreseen without asking it.
pub fn refused(error: impl Into<chimera_rules::protocol::Error>) -> anyhow::Error {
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
