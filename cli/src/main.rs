//! The `chimera` command: it joins the rules, the client, the indexer and the site.

mod app;
mod arguments;
mod commands;
mod failure;
mod filters;
mod help;
mod hosting;
mod identity;
mod input;
mod keyboard;
mod lineage;
mod news;
mod online;
mod output;
mod player;
mod precautions;
mod printable;
mod recipient;
mod render;
mod rivals;
mod service;
mod stages;
mod url_flags;

use arguments::Arguments;
use output::Output;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = match Arguments::read() {
        Ok(arguments) => arguments,
        Err(error) => return explain_usage(&error),
    };
    let out = arguments.options.output();
    let run = || {
        let runtime = tokio::runtime::Runtime::new()?;
        let result = runtime.block_on(Box::pin(arguments.run()));
        // A lookup of a host's name can't be cancelled, and must not hold up the exit.
        runtime.shutdown_background();
        result
    };
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            out.error(&error);
            match &*failure::code(&error) {
                "interrupted" => service::INTERRUPTED.into(),
                _ => ExitCode::FAILURE,
            }
        }
    }
}

/// Prints help, or why the command line can't be read. Under `--json` that complaint is JSON too.
fn explain_usage(error: &clap::Error) -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let text = without_private_arguments(error.to_string(), &arguments);
    let wants_json = arguments.iter().any(|argument| argument == "--json");
    if !error.use_stderr() || (!wants_json && text == error.to_string()) {
        error.exit();
    }
    let problem = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let problem = problem.split_whitespace().collect::<Vec<_>>().join(" ");
    Output { json: wants_json, yes: false }.error(&failure::failure!("usage", "{problem}"));
    ExitCode::from(2)
}

/// clap repeats what it can't read, which may be a URL with a password, or a whole file.
fn without_private_arguments(mut complaint: String, arguments: &[String]) -> String {
    const LONGEST_SHOWN: usize = 200;
    for argument in arguments {
        let flags_value = argument.split_once('=').filter(|_| argument.starts_with("--"));
        let value = flags_value.map_or(argument.as_str(), |(_, value)| value);
        let shown = match ["://", "@", "password="].iter().any(|sign| value.contains(sign)) {
            true => "…".into(),
            false => printable::shortened(value, LONGEST_SHOWN),
        };
        complaint = complaint.replace(&format!("'{value}'"), &format!("'{shown}'"));
    }
    complaint
}
