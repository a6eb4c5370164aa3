//! Transactions that were signed and whose results the user has not yet seen.
//!
//! Each transaction is saved before it is sent, and locked while its command runs. So an entry that nobody
//! has locked was interrupted, and running its command again confirms it and signs nothing new.

use super::{
    Folder,
    files::{self, Save},
};
use crate::{Error, Result, Transaction};
use std::{
    fmt::Display,
    fs::File,
    io::{BufReader, ErrorKind},
    path::{Path, PathBuf},
};

pub const HOW_TO_PICK_UP: &str = "Run the same command again to pick it up without paying twice";

pub type Record = chimera_play::outbox::Record<Transaction>;

/// Advice for a user whose transaction, saved at `record`, may have taken effect.
pub fn how_to_resume(record: &Path) -> String {
    format!("{HOW_TO_PICK_UP}, or delete {} to forget it.", record.display())
}

/// A record that this process holds. Dropping the entry leaves the record for a later run.
pub struct Entry {
    pub record: Record,
    pub path: PathBuf,
    /// An interrupted command may have got as far as sending, so only a new entry is known to be unsent.
    pub(super) may_be_sent: bool,
    _lock: File,
}

impl Entry {
    pub(super) fn begin(folder: &Folder, record: Record) -> Result<Self> {
        let path = folder.journal().join(format!("{}.json", record.transaction.hash()));
        let _lock = files::save(&path, &record, Save::PrivateAndLocked)?;
        Ok(Self { record, path, may_be_sent: false, _lock })
    }

    /// Takes over the first interrupted entry that is `wanted`.
    pub(super) fn adopt(folder: &Folder, wanted: impl Fn(&Record) -> bool) -> Result<Option<Self>> {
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
                return Ok(Some(Self { record, path, may_be_sent: true, _lock: file }));
            }
        }
        Ok(None)
    }

    /// Deletes the record, once the user has seen the result.
    pub fn finish(self) -> Result<()> {
        std::fs::remove_file(&self.path).map_err(files::cant("delete", &self.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_stored_record_has_one_holder_at_a_time_until_it_is_finished() {
        let stored = json!({
            "contract": format!("0x{}", "11".repeat(20)),
            "sender": format!("0x{}", "22".repeat(20)),
            "intent": "mint natomon",
            "pays": true,
            "transaction": {
                "account": "5FHneW46xGXgs5mUiveU4sbTyGBzmstUspZC92UhjJM694ty",
                "nonce": 3, "born": 40, "call_offset": 1, "extrinsic": "0x0102",
            },
        });
        let dir = tempfile::tempdir().unwrap();
        let folder = Folder::new(dir.path().into());
        files::save(&dir.path().join("pending/1.json"), &stored, Save::Private).unwrap();
        let adopt = || Entry::adopt(&folder, |_| true).unwrap();

        let entry = adopt().unwrap();
        assert_eq!(json!(entry.record), stored);
        assert!(adopt().is_none());
        drop(entry);
        adopt().unwrap().finish().unwrap();
        assert!(adopt().is_none());
    }
}
