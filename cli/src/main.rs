//! The `chimera` command: it joins the rules, the client, the indexer and the site.

mod app;
mod arguments;
mod commands;
mod failure;
mod files;
mod filters;
mod folder;
mod hosting;
mod index;
mod input;
mod journal;
mod keyboard;
mod keys;
mod ledger;
mod online;
mod output;
mod player;
mod precautions;
mod recipient;
mod render;
mod rivals;
mod seats;
mod secrets;
mod service;
mod stages;

use arguments::Arguments;
use clap::Parser;
use output::Output;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return misuse(&error),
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
            ExitCode::FAILURE
        }
    }
}

/// Help, or a command line that can't be read, which a script must be able to read in turn.
fn misuse(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || !std::env::args_os().any(|argument| argument == "--json") {
        error.exit();
    }
    let text = error.to_string();
    let problem = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let problem = problem.split_whitespace().collect::<Vec<_>>().join(" ");
    Output { json: true, yes: false }.error(&failure::failure!("usage", "{problem}"));
    ExitCode::from(2)
}
