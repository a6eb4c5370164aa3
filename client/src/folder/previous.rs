//! Making room in a folder for its game's successor.

use super::{
    Folder,
    files::{cant, create_private_dir},
};
use crate::{Deployment, Result};
use std::{
    fs,
    io::ErrorKind,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

impl Folder {
    /// The folder of the game from which this folder's cards moved. It has the same accounts, seats,
    /// secrets and journal.
    pub fn previous(&self) -> Self {
        Self(self.0.join("previous"))
    }

    /// Moves the files of `game`, which is this folder's, into [`Folder::previous`]. The deployment
    /// file stays until the successor's replaces it, so a run that is interrupted can be repeated.
    pub fn set_aside(&self, game: &Deployment) -> Result<()> {
        let previous = self.previous();
        if previous.deployment()?.is_some_and(|it| it.contract == game.contract) {
            return Ok(());
        }
        // An even older game's `previous/` goes inside the new one, which so needs another name.
        let staging = Self(self.0.join("previous.new"));
        create_private_dir(&staging.0)?;
        for (from, to) in self.files_of_game().zip(staging.files_of_game()) {
            match fs::rename(&from, to) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                moved => moved.map_err(cant("move", &from))?,
            }
        }
        for (shared, link) in self.shared_folders().into_iter().zip(staging.shared_folders()) {
            create_private_dir(&shared)?;
            if !link.is_symlink() {
                let target = Path::new("..").join(shared.file_name().unwrap_or_default());
                symlink(target, &link).map_err(cant("create", &link))?;
            }
        }
        staging.save_deployment(game)?;
        fs::rename(&staging.0, &previous.0).map_err(cant("move", &staging.0))
    }

    fn files_of_game(&self) -> impl Iterator<Item = PathBuf> {
        let database = ["", "-wal", "-shm"].map(|suffix| PathBuf::from(self.database() + suffix));
        [self.previous().0].into_iter().chain(database)
    }

    /// These stay where they are, since a running client may be playing from them. Each of their
    /// files names its game, or suits any.
    fn shared_folders(&self) -> [PathBuf; 6] {
        [
            self.accounts(),
            self.duel_secrets(),
            self.seats(),
            self.journal(),
            self.turns(),
            self.watches(),
        ]
    }
}
