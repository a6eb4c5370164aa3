//! Transactions that were signed and whose results the user has not yet seen.
//!
//! Each is saved before it is sent, and locked while its command runs. So an entry that nobody
//! has locked was interrupted, and running its command again confirms it and signs nothing new.

use super::{
    Folder,
    files::{self, Save},
};
use crate::{Error, Result, Transaction};
use chimera_rules::protocol::Address;
use serde::{Deserialize, Serialize};
use std::{
    fmt::Display,
    fs::File,
    io::{BufReader, ErrorKind},
    path::PathBuf,
};

#[derive(Deserialize, Serialize)]
pub struct Record {
    pub contract: Address,
    pub sender: Address,
    /// The text of a [`chimera_play::Intent`], which is the same however the command was typed.
    pub intent: String,
    /// Whether the transaction pays the contract, and not just the chain's fee.
    pub pays: bool,
    pub transaction: Transaction,
}

/// A record that this process holds. Dropping the entry leaves the record for a later run.
pub struct Entry {
    pub record: Record,
    pub path: PathBuf,
    _lock: File,
}

impl Entry {
    pub fn begin(folder: &Folder, record: Record) -> Result<Self> {
        let path = folder.journal().join(format!("{}.json", record.transaction.hash()));
        let _lock = files::save(&path, &record, Save::PrivateAndLocked)?;
        Ok(Self { record, path, _lock })
    }

    /// Takes over the first interrupted entry that is `wanted`.
    pub fn adopt(folder: &Folder, wanted: impl Fn(&Record) -> bool) -> Result<Option<Self>> {
        for path in files::json_files(&folder.journal())? {
            let unusable = |cause: &dyn Display| {
                let path = path.display();
                format!("Can't use {path}. If its command took effect, delete it: {cause}")
            };
            let file = match File::open(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                file => file.map_err(|error| Error::Io(unusable(&error)))?,
            };
            let record = serde_json::from_reader(BufReader::new(&file))
                .map_err(|error| Error::Failed(unusable(&error)))?;
            // A holder deletes its entry before unlocking, so an entry that is gone has finished.
            if wanted(&record) && files::try_lock(&file)? && path.exists() {
                return Ok(Some(Self { record, path, _lock: file }));
            }
        }
        Ok(None)
    }

    pub fn finish(self) -> Result<()> {
        std::fs::remove_file(&self.path).map_err(files::cant("delete", &self.path))
    }
}
