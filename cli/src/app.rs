//! The options that every command takes, and the hints that repeat them.

use crate::{failure::failure, output::Output};
use anyhow::Result;
use chimera_client::folder::Folder;
use clap::Args;
use std::{ffi::OsStr, fmt::Display, path::PathBuf};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// The folder for a deployment's settings, keys and database [default: a per-user folder]
    #[arg(long, global = true, env = "CHIMERA_DIR", hide_env_values = true, value_name = "FOLDER")]
    pub dir: Option<PathBuf>,
    /// The account to act as: one of yours, or alice, bob... on the development chain
    #[arg(
        long = "as",
        global = true,
        env = "CHIMERA_ACCOUNT",
        hide_env_values = true,
        value_name = "NAME"
    )]
    pub account: Option<String>,
    /// Act as the key in this file: a mnemonic, a secret URI or a polkadot.js export
    #[arg(
        long,
        global = true,
        env = "CHIMERA_KEY_FILE",
        hide_env_values = true,
        value_name = "FILE"
    )]
    pub key_file: Option<PathBuf>,
    /// A private node to use in place of the game's. Repeat it for others to fall back on. `join` and `deploy` remember it
    #[arg(long = "node", global = true, value_name = "URL")]
    pub nodes: Vec<String>,
    /// Print one JSON object a line, and never prompt
    #[arg(long, global = true)]
    pub json: bool,
    /// Ask nothing, and go ahead despite warnings
    #[arg(short, long, global = true)]
    pub yes: bool,
    /// Trust a deployment whose dice don't come from drand's evmnet
    #[arg(long, global = true)]
    pub allow_custom_beacon: bool,
}

impl Options {
    pub fn output(&self) -> Output {
        Output { json: self.json, yes: self.yes }
    }
}

pub struct App {
    pub options: Options,
    pub out: Output,
}

impl App {
    pub fn new(options: Options) -> Self {
        Self { out: options.output(), options }
    }

    pub fn folder(&self) -> Result<Folder> {
        let per_user =
            || Some(directories::ProjectDirs::from("", "", "chimera")?.data_dir().into());
        let dir = self.options.dir.clone().or_else(per_user);
        dir.map(Folder::new)
            .ok_or_else(|| failure!("no_folder", "You have no home folder. Name one with --dir."))
    }

    /// A command line that needs no folder. It starts with the name by which this program is run.
    pub fn offline_command(&self, arguments: impl Display) -> String {
        let named = std::env::var("CHIMERA_COMMAND").ok().filter(|name| !name.trim().is_empty());
        // Whoever runs it by its path may not have it on their PATH.
        let path =
            || std::env::args_os().next()?.to_str().filter(|path| path.contains('/')).map(quoted);
        let program = named.or_else(path);
        format!("{} {arguments}", program.as_deref().unwrap_or("chimera"))
    }

    /// A command line for this folder, to be pasted in this terminal.
    pub fn command(&self, arguments: impl Display) -> String {
        let dir = self.options.dir.as_ref().filter(|dir| !is_set_to("CHIMERA_DIR", dir));
        self.command_in(dir, arguments)
    }

    /// A command line for this folder in another terminal, which may lack this one's variables.
    pub fn command_elsewhere(&self, arguments: impl Display) -> String {
        self.command_in(self.options.dir.as_ref(), arguments)
    }

    fn command_in(&self, dir: Option<&PathBuf>, arguments: impl Display) -> String {
        let mut line = self.offline_command(arguments);
        if let Some(dir) = dir {
            let dir = std::path::absolute(dir).unwrap_or_else(|_| dir.clone());
            line += &format!(" --dir {}", quoted(&dir.to_string_lossy()));
        }
        if self.options.allow_custom_beacon {
            line += " --allow-custom-beacon";
        }
        line
    }

    /// A command line for this folder and this account.
    pub fn own_command(&self, arguments: impl Display) -> String {
        match (&self.options.key_file, &self.options.account) {
            (Some(file), _) if !is_set_to("CHIMERA_KEY_FILE", file) => {
                self.command(format!("{arguments} --key-file {}", quoted(&file.to_string_lossy())))
            }
            (None, Some(name)) if !is_set_to("CHIMERA_ACCOUNT", name) => {
                self.command(format!("{arguments} --as {}", name.trim()))
            }
            _ => self.command(arguments),
        }
    }
}

fn is_set_to(variable: &str, value: impl AsRef<OsStr>) -> bool {
    std::env::var_os(variable).is_some_and(|set| set == value.as_ref())
}

/// A word as a POSIX shell reads it back.
fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-".contains(letter);
    if word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
