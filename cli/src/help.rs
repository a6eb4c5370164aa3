//! Parts of the commands' help.

/// The `Examples:` section of a command's help.
macro_rules! examples {
    ($($line:literal),+ $(,)?) => {
        concat!("\x1b[1m\x1b[4mExamples:\x1b[0m", $("\n  chimera ", $line),+)
    };
}
pub(crate) use examples;
