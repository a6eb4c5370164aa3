//! Reads files however they were saved, and writes them so that a crash loses nothing.

use crate::{Error, Result};
use serde::Serialize;
use std::{
    fs::{self, DirBuilder, File, Permissions},
    io::{self, ErrorKind, Read, Write},
    os::unix::fs::{DirBuilderExt, PermissionsExt},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

/// Far above any settings, key or secret, and low enough that a wrong path fails at once.
pub const LARGEST: usize = 1 << 20;

/// For `map_err`: words an I/O error as `Can't {verb} {path}: {cause}`.
pub(crate) fn cant(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io(format!("Can't {verb} {}: {cause}", path.display()))
}

/// The text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        source.take(LARGEST as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = read().map_err(cant("read", path))?;
    let bad = |problem: String| Error::BadFile(format!("{} {problem}.", path.display()));
    if bytes.len() > LARGEST {
        return Err(bad("is over 1 MiB, so it is not the file that is needed".into()));
    }
    Ok(chimera_play::text::decode(&bytes).map_err(|error| bad(error.to_string()))?.into())
}

/// Creates a folder, and any above it, that only its owner can enter.
pub(super) fn create_private_dir(dir: &Path) -> Result<()> {
    let created = DirBuilder::new().recursive(true).mode(0o700).create(dir);
    created.map_err(cant("create the folder", dir))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Save {
    /// Anyone may read the file. In every other case, only its owner may.
    Public,
    Private,
    /// Locked from the moment that the file appears until the returned handle is dropped.
    PrivateAndLocked,
    /// Never replaces a file. For keys, which nothing can bring back.
    PrivateAndNew,
}

/// Writes JSON, creating the file's folder if need be. A crash leaves the old file or the new, whole.
pub fn save(path: &Path, value: &impl Serialize, how: Save) -> Result<File> {
    create_private_dir(parent(path))?;
    write_atomically(path, value, how).map_err(cant("save", path))
}

pub(crate) fn write_atomically(path: &Path, value: &impl Serialize, how: Save) -> io::Result<File> {
    let dir = parent(path);
    // A temporary file is its owner's alone from the start.
    let mut file = NamedTempFile::new_in(dir)?;
    file.write_all((serde_json::to_string_pretty(value)? + "\n").as_bytes())?;
    match how {
        Save::Public => file.as_file().set_permissions(Permissions::from_mode(0o644))?,
        Save::PrivateAndLocked => file.as_file().lock()?,
        Save::Private | Save::PrivateAndNew => {}
    }
    file.as_file().sync_all()?;
    let file = match how {
        Save::PrivateAndNew => file.persist_noclobber(path)?,
        _ => file.persist(path)?,
    };
    File::open(dir)?.sync_all()?;
    // The folder may be new too. Its parent may be one that this user can't open.
    let _ = File::open(dir.join("..")).and_then(|parent| parent.sync_all());
    Ok(file)
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|dir| dir != &Path::new("")).unwrap_or(Path::new("."))
}

/// The JSON files of a folder, sorted by name. A missing folder has none.
pub(super) fn json_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let entries = entries.map_err(cant("list", dir))?;
    let mut paths: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    Ok(paths)
}

/// Moves a file into `finished/` beside it, so that listing the unfinished ones stays quick.
pub(super) fn move_to_finished(path: &Path) -> Result<()> {
    let finished = parent(path).join(FINISHED);
    create_private_dir(&finished)?;
    // Another program may have moved the file first.
    let _ = fs::rename(path, finished.join(path.file_name().unwrap_or_default()));
    Ok(())
}

pub(super) const FINISHED: &str = "finished";

/// Whether anyone but its owner may read a file.
pub fn is_shared(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o044 != 0)
}

/// Takes a lock that ends with the file or with the process. False if another holds the lock.
pub(super) fn try_lock(file: &File) -> Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(fs::TryLockError::WouldBlock) => Ok(false),
        Err(fs::TryLockError::Error(error)) => Err(Error::Io(error.to_string())),
    }
}

/// Creates a private folder, and locks it until the handle is dropped. `None` if another holds the lock.
pub fn lock_dir(dir: &Path) -> Result<Option<File>> {
    create_private_dir(dir)?;
    let lock = File::open(dir).map_err(|error| Error::Io(error.to_string()))?;
    Ok(try_lock(&lock)?.then_some(lock))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_private_and_never_replaced() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("accounts/main.json");
        save(&path, &"first", Save::PrivateAndNew).unwrap();
        assert!(save(&path, &"second", Save::PrivateAndNew).is_err());
        assert_eq!(read_text(&path).unwrap(), "\"first\"\n");
        assert!(!is_shared(&path));
        assert_eq!(fs::read_dir(dir.path().join("accounts")).unwrap().count(), 1);
    }
}
