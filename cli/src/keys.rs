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
use chimera_play::json::from_hex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// The account that `account new` makes, and that is used when none is named.
pub const DEFAULT_NAME: &str = "main";
pub const SECRET_VARIABLE: &str = "CHIMERA_SECRET";
const PASSWORD_VARIABLE: &str = "CHIMERA_PASSWORD";
const IDLE_PASSWORD: &str = "A ///password changes only a mnemonic's key. After a 0x seed it does \
    nothing, so the seed alone opens this account.";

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

impl Key {
    /// Reads a mnemonic or secret URI, a polkadot.js export, or an account's file.
    pub fn parse(text: &str) -> Result<Self> {
        if !text.trim_start().starts_with('{') {
            return Ok(Self::Secret(text.trim().into()));
        }
        let json: Value = serde_json::from_str(text).map_err(|error| {
            failure!("bad_key", "The key's JSON is damaged on line {}.", error.line())
        })?;
        Ok(Stored::deserialize(&json)
            .map_or_else(|_| Self::Export(json.clone()), |stored| stored.key))
    }

    pub fn read(path: &Path, out: Output) -> Result<Self> {
        if !path.exists() && path != "-" {
            fail!(
                "bad_key",
                "There is no such key file. Give a file's path, and never the key itself."
            );
        }
        let key = Self::parse(&files::read_text(path)?)?;
        if matches!(key, Self::Secret(_)) && files::is_shared(path) {
            out.warn(format!("Others can read this key. Run: chmod 600 {}", path.display()));
        }
        Ok(key)
    }

    pub fn from_environment() -> Option<Result<Self>> {
        std::env::var(SECRET_VARIABLE)
            .ok()
            .filter(|text| !text.is_empty())
            .map(|text| Self::parse(&text))
    }

    pub fn unlock(&self, out: Output) -> Result<Signer> {
        let export = match self {
            Self::Secret(secret) => {
                if has_idle_password(secret) {
                    out.warn(IDLE_PASSWORD);
                }
                return Ok(Signer::from_secret(secret)?);
            }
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

fn has_idle_password(secret: &str) -> bool {
    let seed = secret.split('/').next().unwrap_or_default();
    secret.contains("///") && from_hex::<[u8; 32]>(seed).is_ok()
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

/// The folder's accounts, by name. One that is damaged is reported when it is used.
pub fn stored(folder: &Folder) -> Result<Vec<(String, AccountId)>> {
    let entry =
        |path: PathBuf| Some((path.file_stem()?.to_str()?.to_owned(), load(&path).ok()?.account));
    Ok(files::json_files(&folder.accounts())?.into_iter().filter_map(entry).collect())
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
        let unlocked = |key: Key| Ok(Some(Self::Unlocked(key.unlock(app.out)?)));
        let name = match (&app.options.key_file, &app.options.account) {
            (Some(file), _) => return unlocked(Key::read(file, app.out)?),
            (None, Some(text)) => name(text)?,
            (None, None) => match (Key::from_environment(), &stored(&folder)?[..]) {
                (Some(key), _) => return unlocked(key.context(SECRET_VARIABLE)?),
                _ if path(&folder, DEFAULT_NAME).exists() => DEFAULT_NAME.into(),
                (None, [(only, _)]) => only.clone(),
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
        let names: Vec<_> = stored(&folder)?.into_iter().map(|(name, _)| name).collect();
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
            Self::Stored(stored) => stored.key.unlock(out),
        }
    }
}
