//! Where keys come from: a prompt, a file or the environment, and never an argument.
//!
//! No message here repeats what it was given, since that may be a secret in the wrong place.

use crate::{
    app::App,
    failure::{fail, failure},
    files::{self, Save},
    folder::Folder,
    output::Output,
};
use anyhow::{Context, Result};
use chimera_client::{AccountId, Chain, Signer};
use chimera_play::text;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The account that `account new` makes, and that is used when none is named.
pub const DEFAULT_NAME: &str = "main";
pub const SECRET_VARIABLE: &str = "CHIMERA_SECRET";
const PASSWORD_VARIABLE: &str = "CHIMERA_PASSWORD";
const UNTIDY_KEY: &str = "This account's stored key holds text, such as a comment, that is refused in \
    a new key. Its words alone may restore another account, so back up its whole file.";

/// A key as it is kept. An export stays encrypted.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Secret(String),
    Export(Value),
}

/// The file of one account. It names the account, so that looking needs no password.
#[derive(Deserialize, Serialize)]
pub struct Stored {
    pub account: AccountId,
    #[serde(flatten)]
    key: Key,
}

/// A key as someone gave it, before it is unlocked.
pub enum Given {
    New(Key),
    AccountFile(Stored),
}

impl Given {
    /// Reads a mnemonic or secret URI, a polkadot.js export, or an account's file.
    fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes).map_err(|error| failure!("bad_key", "The key {error}."))?;
        if !text.trim_start().starts_with('{') {
            return Ok(Self::New(Key::Secret(Signer::secret_uri(&text)?)));
        }
        let json: Value = serde_json::from_str(&text).map_err(|error| {
            failure!("bad_key", "The key's JSON is damaged on line {}.", error.line())
        })?;
        Ok(Stored::deserialize(&json)
            .map_or_else(|_| Self::New(Key::Export(json.clone())), Self::AccountFile))
    }

    pub fn read(path: &Path, out: Output) -> Result<Self> {
        if !path.exists() && path != "-" {
            fail!(
                "bad_key",
                "There is no such key file. Give a file's path, and never the key itself."
            );
        }
        let given = Self::parse(files::read_text(path)?.as_bytes())?;
        let (Self::New(key) | Self::AccountFile(Stored { key, .. })) = &given;
        if matches!(key, Key::Secret(_)) && files::is_shared(path) {
            out.warn(format!("Others can read this key. Run: chmod 600 {}", path.display()));
        }
        Ok(given)
    }

    pub fn from_environment() -> Option<Result<Self>> {
        let value = std::env::var_os(SECRET_VARIABLE).filter(|value| !value.is_empty())?;
        Some(Self::parse(value.as_encoded_bytes()).context(SECRET_VARIABLE))
    }

    /// Pasted words may take several lines, and any that were left unread would go to the shell.
    pub fn from_prompt() -> Result<Self> {
        let mut text = String::new();
        let mut prompt = "Mnemonic or secret URI (hidden): ";
        loop {
            match rpassword::prompt_password(prompt)? {
                line if line.is_empty() => return Self::parse(text.as_bytes()),
                line => text += &(line + "\n"),
            }
            prompt = "More words, or Enter to finish: ";
        }
    }

    pub fn unlock(self, out: Output) -> Result<(Signer, Key)> {
        match self {
            Self::New(key) => Ok((key.unlock(out)?, key)),
            Self::AccountFile(stored) => Ok((stored.unlock(out)?, stored.key)),
        }
    }
}

impl Key {
    fn unlock(&self, out: Output) -> Result<Signer> {
        let export = match self {
            Self::Secret(secret) => return Ok(Signer::from_uri(secret)?),
            Self::Export(export) => export.to_string(),
        };
        Signer::check_json(&export)?;
        let password = match std::env::var(PASSWORD_VARIABLE) {
            Ok(password) => password,
            Err(_) if out.is_interactive() => {
                rpassword::prompt_password("The account's password: ")?
            }
            Err(_) => fail!("no_password", "This key needs its password. Set {PASSWORD_VARIABLE}."),
        };
        Ok(Signer::from_json(&export, &password)?)
    }
}

impl Stored {
    fn unlock(&self, out: Output) -> Result<Signer> {
        let signer = self.key.unlock(out)?;
        if signer.account() != self.account {
            fail!(
                "bad_key",
                "The key in the account's file is not that of {}. Restore the file from your backup.",
                self.account
            );
        }
        if matches!(&self.key, Key::Secret(secret) if Signer::secret_uri(secret).is_err()) {
            out.warn(UNTIDY_KEY);
        }
        Ok(signer)
    }
}

/// An account's name in lower case. It is also a file's name, and too short to be a secret.
pub fn name(text: &str) -> Result<String> {
    let name = text.trim().to_lowercase();
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if !(1..=24).contains(&name.len()) || !name.chars().all(is_allowed) {
        fail!(
            "bad_account_name",
            "An account's name has up to 24 letters, digits, - or _. A key is never an argument: \
             use `account import`, --key-file or {SECRET_VARIABLE}."
        );
    }
    Ok(name)
}

pub fn path(folder: &Folder, name: &str) -> PathBuf {
    folder.accounts().join(format!("{name}.json"))
}

pub fn save(folder: &Folder, name: &str, account: AccountId, key: Key) -> Result<()> {
    files::save(&path(folder, name), &Stored { account, key }, Save::PrivateAndNew).map(drop)
}

fn load(path: &Path) -> Result<Stored> {
    serde_json::from_str(&files::read_text(path)?).map_err(|_| {
        failure!("bad_key", "{} is damaged. Restore it from your backup.", path.display())
    })
}

/// The names of the folder's accounts, whether or not their files are damaged.
fn names(folder: &Folder) -> Result<Vec<String>> {
    let name = |path: PathBuf| Some(path.file_stem()?.to_str()?.to_owned());
    Ok(files::json_files(&folder.accounts())?.into_iter().filter_map(name).collect())
}

/// The folder's accounts, by name. One that is damaged is reported when it is used.
pub fn stored(folder: &Folder) -> Result<Vec<(String, AccountId)>> {
    let entry = |name: String| load(&path(folder, &name)).ok().map(|file| (name, file.account));
    Ok(names(folder)?.into_iter().filter_map(entry).collect())
}

/// Every account that has a name here: the folder's, and on the development chain its own.
pub fn named_accounts(folder: &Folder, chain: &Chain) -> Result<Vec<(String, AccountId)>> {
    let mut accounts = stored(folder)?;
    if chain.is_development() {
        for name in Signer::DEV_NAMES {
            accounts.push((name.into(), Signer::dev(name)?.account()));
        }
    }
    Ok(accounts)
}

/// The account that a command acts as.
pub enum Identity {
    Unlocked(Signer),
    Stored(Stored),
}

impl Identity {
    /// From `--key-file`, `--as`, the environment, or the folder's main or only account.
    pub fn find(app: &App) -> Result<Option<Self>> {
        let folder = app.folder()?;
        let unlocked = |given: Given| Ok(Some(Self::Unlocked(given.unlock(app.out)?.0)));
        let name = match (&app.options.key_file, &app.options.account) {
            (Some(file), _) => return unlocked(Given::read(file, app.out)?),
            (None, Some(text)) => name(text)?,
            (None, None) => match (Given::from_environment(), &names(&folder)?[..]) {
                (Some(given), _) => return unlocked(given?),
                _ if path(&folder, DEFAULT_NAME).exists() => DEFAULT_NAME.into(),
                (None, [only]) => only.clone(),
                _ => return Ok(None),
            },
        };
        Self::named(app, &name).map(Some)
    }

    /// One of the folder's accounts, or of the development chain's.
    pub fn named(app: &App, text: &str) -> Result<Self> {
        let name = name(text)?;
        if let Ok(signer) = Signer::dev(&name) {
            return Ok(Self::Unlocked(signer));
        }
        let path = path(&app.folder()?, &name);
        if !path.exists() {
            let (new, list) =
                (app.command(format!("account new {name}")), app.command("account list"));
            fail!(
                "no_account",
                "There is no account named {name}. Make it with `{new}`, or see `{list}`."
            );
        }
        if files::is_shared(&path) {
            app.out.warn(format!("Others can read this key. Run: chmod 600 {}", path.display()));
        }
        Ok(Self::Stored(load(&path)?))
    }

    pub fn require(app: &App) -> Result<Self> {
        if let Some(identity) = Self::find(app)? {
            return Ok(identity);
        }
        let folder = app.folder()?;
        let names = names(&folder)?;
        if !names.is_empty() {
            fail!("no_account", "Say which account with --as. You have: {}.", names.join(", "));
        }
        if folder.dev_chain().exists() {
            fail!("no_account", "Say who you are: add --as alice or --as bob.");
        }
        let (new, import) = (app.command("account new"), app.command("account import"));
        fail!("no_account", "You have no account yet. Run `{new}` or `{import}`.")
    }

    pub fn account(&self) -> AccountId {
        match self {
            Self::Unlocked(signer) => signer.account(),
            Self::Stored(stored) => stored.account,
        }
    }

    pub fn signer(self, out: Output) -> Result<Signer> {
        match self {
            Self::Unlocked(signer) => Ok(signer),
            Self::Stored(stored) => stored.unlock(out),
        }
    }
}
