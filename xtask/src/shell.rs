//! Where things are, and how commands are run.

use anyhow::{Context, Result, ensure};
use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub fn root() -> PathBuf {
    // `cargo run` sets this anew each time, so a build folder can serve several checkouts.
    let manifest = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).ancestors().nth(1).unwrap_or(Path::new(".")).into()
}

/// The main build folder. The node, the contract and the tools have folders inside it.
pub fn target() -> PathBuf {
    let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|path| std::path::absolute(path).ok());
    chosen.unwrap_or_else(|| root().join("target"))
}

/// A command in the project's root. `arguments` is split at spaces.
pub fn command(program: &str, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    // Build scripts that watch these would rerun for a plain `cargo build`, and again for us.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            command.env_remove(name);
        }
    }
    command
}

pub fn cargo(arguments: &str) -> Command {
    let mut cargo = command("cargo", arguments);
    cargo.env("CARGO_TARGET_DIR", target());
    cargo
}

/// Cargo in one of the separate workspaces, which builds into a folder of the same name.
pub fn cargo_in(workspace: &str, arguments: &str) -> Command {
    let mut cargo = cargo(arguments);
    cargo.current_dir(root().join(workspace)).env("CARGO_TARGET_DIR", target().join(workspace));
    cargo
}

pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("could not start `{}`", describe(command)))?;
    ensure!(status.success(), "`{}` failed", describe(command));
    Ok(())
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "`{}` failed", describe(command));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

pub fn on_path(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|dir| dir.join(program).is_file())
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
