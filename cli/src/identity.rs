//! Where keys come from: a prompt, a file or the environment, and never an argument.
//!
//! No message here repeats its input, which may be a secret in the wrong place.

use crate::{
    app::App,
    failure::{fail, failure},
    output::Output,
};
use anyhow::{Context, Result};
use chimera_client::{
    AccountId, Signer,
    folder::{
        files,
        keys::{self, AccountFile, Key, LockedKey},
    },
};
use serde_json::{Value, json};
use std::path::Path;

/// The account that `account new` makes, and that is used when none is named.
pub const DEFAULT_NAME: &str = "main";
pub const SECRET_VARIABLE: &str = "CHIMERA_SECRET";
const PASSWORD_VARIABLE: &str = "CHIMERA_PASSWORD";
const STRAY_TEXT: &str = "This account's stored key holds text, such as a comment, that is refused in \
    a new key. Its words alone may restore another account, so back up its whole file.";

pub fn key_from_file(path: &Path, out: Output) -> Result<LockedKey> {
    if !path.exists() && path != "-" {
        fail!(
            "bad_key",
            "There is no such key file. Give a file's path, and never the key itself."
        );
    }
    let locked = LockedKey::parse(files::read_text(path)?.as_bytes())?;
    if matches!(locked.key, Key::Secret(_)) {
        warn_if_shared(path, out);
    }
    Ok(locked)
}

pub fn key_from_environment() -> Option<Result<LockedKey>> {
    let value = std::env::var_os(SECRET_VARIABLE).filter(|value| !value.is_empty())?;
    Some(LockedKey::parse(value.as_encoded_bytes()).context(SECRET_VARIABLE))
}

/// Pasted words may take several lines, and any that were left unread would go to the shell.
pub fn key_from_prompt() -> Result<LockedKey> {
    let mut text = String::new();
    let mut prompt = "Mnemonic or secret URI (hidden): ";
    loop {
        match rpassword::prompt_password(prompt)? {
            line if line.is_empty() => return Ok(LockedKey::parse(text.as_bytes())?),
            line => text += &(line + "\n"),
        }
        prompt = "More words, or Enter to finish: ";
    }
}

pub fn unlock(locked: &LockedKey, out: Output) -> Result<Signer> {
    let password = match (locked.needs_password()?, std::env::var(PASSWORD_VARIABLE)) {
        (false, _) => String::new(),
        (true, Ok(password)) => password,
        _ if out.is_interactive() => rpassword::prompt_password("The account's password: ")?,
        _ => fail!("no_password", "This key needs its password. Set {PASSWORD_VARIABLE}."),
    };
    let signer = locked.unlock(&password)?;
    if locked.has_stray_text() {
        out.warn(STRAY_TEXT);
    }
    Ok(signer)
}

fn warn_if_shared(path: &Path, out: Output) {
    if files::is_shared(path) {
        out.warn(format!("Others can read this key. Run: chmod 600 {}", path.display()));
    }
}

pub fn account_name(text: &str) -> Result<String> {
    keys::account_name(text).ok_or_else(|| {
        failure!(
            "bad_account_name",
            "An account's name has up to 24 letters, digits, - or _. A key is never an argument: \
             use `account import`, --key-file or {SECRET_VARIABLE}."
        )
    })
}

/// An account's address in both forms, as JSON.
pub fn addresses(account: AccountId) -> Value {
    json!({ "address": account.address(), "ss58": account })
}

/// The account that a command acts as.
pub enum Identity {
    Unlocked(Signer),
    Stored(AccountFile),
}

impl Identity {
    /// From `--key-file`, `--as`, the environment, or the folder's main or only account.
    pub fn find(app: &App) -> Result<Option<Self>> {
        let folder = app.folder()?;
        let unlocked = |key| Ok(Some(Self::Unlocked(unlock(&key, app.out)?)));
        let name = match (&app.options.key_file, &app.options.account) {
            (Some(file), _) => return unlocked(key_from_file(file, app.out)?),
            (None, Some(text)) => account_name(text)?,
            (None, None) => match (key_from_environment(), &keys::names(&folder)?[..]) {
                (Some(key), _) => return unlocked(key?),
                _ if keys::path(&folder, DEFAULT_NAME).exists() => DEFAULT_NAME.into(),
                (None, [only]) => only.clone(),
                _ => return Ok(None),
            },
        };
        Self::named(app, &name).map(Some)
    }

    /// One of the folder's accounts, or of the development chain's.
    pub fn named(app: &App, text: &str) -> Result<Self> {
        let name = account_name(text)?;
        if let Ok(signer) = Signer::dev(&name) {
            return Ok(Self::Unlocked(signer));
        }
        let path = keys::path(&app.folder()?, &name);
        if !path.exists() {
            let (new, list) =
                (app.command(format!("account new {name}")), app.command("account list"));
            fail!(
                "no_account",
                "There is no account named {name}. Make it with `{new}`, or see `{list}`."
            );
        }
        warn_if_shared(&path, app.out);
        Ok(Self::Stored(keys::load(&path)?))
    }

    pub fn require(app: &App) -> Result<Self> {
        if let Some(identity) = Self::find(app)? {
            return Ok(identity);
        }
        let folder = app.folder()?;
        let names = keys::names(&folder)?;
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
            Self::Stored(stored) => unlock(&stored.into(), out),
        }
    }
}
