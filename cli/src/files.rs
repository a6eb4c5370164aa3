//! Reads files however they were saved, and writes them so that a crash loses nothing.

use crate::failure::{fail, failure};
use anyhow::{Context, Result};
use serde::Serialize;
use std::{
    fs::{self, DirBuilder, File},
    io::{ErrorKind, Read, Write},
    os::unix::fs::{DirBuilderExt, PermissionsExt},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

/// Far above any settings, key or secret, and low enough that a wrong path fails at once.
pub const LARGEST: usize = 1 << 20;

/// The text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(std::io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        source.take(LARGEST as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = read().with_context(|| format!("Can't read {}", path.display()))?;
    if bytes.len() > LARGEST {
        fail!(
            "bad_file",
            "{} is over 1 MiB, so it is not the file that is needed.",
            path.display()
        );
    }
    let text = chimera_play::text::decode(&bytes);
    Ok(text.map_err(|error| failure!("bad_file", "{} {error}.", path.display()))?.into())
}

/// Creates a folder, and any above it, that only its owner can enter.
pub fn create_private_dir(dir: &Path) -> Result<()> {
    let created = DirBuilder::new().recursive(true).mode(0o700).create(dir);
    created.with_context(|| format!("Can't create the folder {}", dir.display()))
}

/// How a file is saved. Only its owner may read it, in every case.
#[derive(Clone, Copy, PartialEq)]
pub enum Save {
    Private,
    /// Locked from the moment that it appears until the returned file is dropped.
    PrivateAndLocked,
    /// For keys, which nothing can bring back.
    PrivateAndNew,
}

/// Writes JSON. Once this returns the whole file is on the disk, and until then the old one is.
pub fn save(path: &Path, value: &impl Serialize, how: Save) -> Result<File> {
    let dir = path.parent().filter(|dir| dir != &Path::new("")).unwrap_or(Path::new("."));
    create_private_dir(dir)?;
    let write = || {
        // A temporary file is its owner's alone from the start.
        let mut file = NamedTempFile::new_in(dir)?;
        serde_json::to_writer_pretty(&mut file, value)?;
        file.write_all(b"\n")?;
        file.as_file().sync_all()?;
        if how == Save::PrivateAndLocked {
            file.as_file().lock()?;
        }
        let file = match how {
            Save::PrivateAndNew => file.persist_noclobber(path)?,
            _ => file.persist(path)?,
        };
        File::open(dir)?.sync_all()?;
        // The folder may be new too. Its parent may be one that this user can't open.
        let _ = File::open(dir.join("..")).and_then(|parent| parent.sync_all());
        Ok(file)
    };
    let written: std::io::Result<File> = write();
    written.with_context(|| format!("Can't save {}", path.display()))
}

/// The JSON files of a folder, by name. A folder that is not there has none.
pub fn json_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let entries = entries.with_context(|| format!("Can't list {}", dir.display()))?;
    let mut paths: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    Ok(paths)
}

/// Whether anyone but its owner may read a file.
pub fn is_shared(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o044 != 0)
}

/// Takes a lock that ends with the file or with the process, unless another holds it.
pub fn try_lock(file: &File) -> std::io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(fs::TryLockError::WouldBlock) => Ok(false),
        Err(fs::TryLockError::Error(error)) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_private_and_never_replaced() -> Result<()> {
        let dir = tempfile::tempdir()?;
        let path = dir.path().join("accounts/main.json");
        save(&path, &"first", Save::PrivateAndNew)?;
        assert!(save(&path, &"second", Save::PrivateAndNew).is_err());
        assert_eq!(read_text(&path)?, "\"first\"\n");
        assert!(!is_shared(&path));
        assert_eq!(fs::read_dir(dir.path().join("accounts"))?.count(), 1);
        Ok(())
    }
}
