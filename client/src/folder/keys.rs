//! The folder's accounts, each a file that holds a key.
//!
//! No error here repeats its input, which may be a secret in the wrong place.

use super::{
    Folder,
    files::{self, Save},
};
use crate::{AccountId, Chain, Error, Result, Signer};
use chimera_play::text;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    /// A mnemonic or a secret URI.
    Secret(String),
    /// A polkadot.js export, which stays encrypted.
    Export(Value),
}

/// The file of one account. The file names the account, so that looking needs no password.
#[derive(Deserialize, Serialize)]
pub struct AccountFile {
    pub account: AccountId,
    #[serde(flatten)]
    pub key: Key,
}

/// A key that has been read, and not yet checked or decrypted.
pub struct LockedKey {
    pub key: Key,
    /// The account that the key must unlock, if the key came from an account's file.
    account: Option<AccountId>,
}

impl From<AccountFile> for LockedKey {
    fn from(file: AccountFile) -> Self {
        Self { key: file.key, account: Some(file.account) }
    }
}

impl LockedKey {
    /// Reads a mnemonic or secret URI, a polkadot.js export, or an account's file.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text =
            text::decode(bytes).map_err(|error| Error::BadKey(format!("The key {error}.")))?;
        if !text.trim_start().starts_with('{') {
            return Ok(Self { key: Key::Secret(Signer::secret_uri(&text)?), account: None });
        }
        let json: Value = serde_json::from_str(&text).map_err(|error| {
            Error::BadKey(format!("The key's JSON is damaged on line {}.", error.line()))
        })?;
        Ok(match AccountFile::deserialize(&json) {
            Ok(file) => file.into(),
            Err(_) => Self { key: Key::Export(json), account: None },
        })
    }

    /// Fails for an export that no password could open, so that nobody is asked for one in vain.
    pub fn needs_password(&self) -> Result<bool> {
        let Key::Export(export) = &self.key else { return Ok(false) };
        Signer::check_json(&export.to_string()).map(|_| true)
    }

    /// Only an export uses `password`.
    pub fn unlock(&self, password: &str) -> Result<Signer> {
        let signer = match &self.key {
            Key::Secret(secret) => Signer::from_uri(secret)?,
            Key::Export(export) => Signer::from_json(&export.to_string(), password)?,
        };
        match self.account {
            Some(account) if account != signer.account() => Err(Error::BadKey(format!(
                "The key in the account's file is not that of {account}. Restore the file from your backup."
            ))),
            _ => Ok(signer),
        }
    }

    /// Whether an earlier release stored text with the key, such as a comment, that is now refused.
    pub fn has_stray_text(&self) -> bool {
        self.account.is_some()
            && matches!(&self.key, Key::Secret(secret) if Signer::secret_uri(secret).is_err())
    }
}

/// An account's name in lower case, if `text` is safe as a file's name and too short to be a secret.
pub fn account_name(text: &str) -> Option<String> {
    let name = text.trim().to_lowercase();
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    ((1..=24).contains(&name.len()) && name.chars().all(is_allowed)).then_some(name)
}

/// `name` is one that [`account_name`] gave.
pub fn path(folder: &Folder, name: &str) -> PathBuf {
    folder.accounts().join(format!("{name}.json"))
}

/// Never replaces an account.
pub fn save(folder: &Folder, name: &str, file: &AccountFile) -> Result<()> {
    files::save(&path(folder, name), file, Save::PrivateAndNew).map(drop)
}

pub fn load(path: &Path) -> Result<AccountFile> {
    serde_json::from_str(&files::read_text(path)?).map_err(|_| {
        Error::BadKey(format!("{} is damaged. Restore it from your backup.", path.display()))
    })
}

/// The names of the folder's accounts, whether or not their files are damaged.
pub fn names(folder: &Folder) -> Result<Vec<String>> {
    let name = |path: PathBuf| Some(path.file_stem()?.to_str()?.to_owned());
    Ok(files::json_files(&folder.accounts())?.into_iter().filter_map(name).collect())
}

/// The folder's accounts, by name. A damaged one is left out, and reported when it is used.
pub fn stored(folder: &Folder) -> Result<Vec<(String, AccountId)>> {
    let entry = |name: String| load(&path(folder, &name)).ok().map(|file| (name, file.account));
    Ok(names(folder)?.into_iter().filter_map(entry).collect())
}

/// The folder's accounts, and on the development chain alice, bob and the rest.
pub fn named_accounts(folder: &Folder, chain: &Chain) -> Result<Vec<(String, AccountId)>> {
    let mut accounts = stored(folder)?;
    if chain.is_development() {
        for name in Signer::DEV_NAMES {
            accounts.push((name.into(), Signer::dev(name)?.account()));
        }
    }
    Ok(accounts)
}
