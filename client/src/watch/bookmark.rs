//! How far a feed has been posted to a webhook, kept in the folder.

use super::{Feed, Place, Webhook};
use crate::{
    Error, Result,
    folder::{
        Folder,
        files::{self, Save},
    },
    hash::blake2,
};
use serde_json::json;
use std::{fs::File, path::PathBuf};

pub struct Bookmark {
    file: PathBuf,
    /// A second watcher would post every event again.
    _lock: File,
}

impl Bookmark {
    /// Takes the bookmark of this game, filter and webhook, and moves `feed` to it. The first time,
    /// the feed's own place is saved, so that even a run that posts nothing leaves no gap.
    pub fn take(folder: &Folder, feed: &mut Feed<'_>, webhook: &Webhook) -> Result<Self> {
        // The webhook's URL is a secret, so only a hash of it is stored.
        let name = blake2(json!([feed.identity(), webhook.secret_url()]).to_string().as_bytes());
        let dir = folder.watches().join(hex::encode(&name[..16]));
        let _lock = files::lock_dir(&dir)?.ok_or(Error::AlreadyWatching)?;
        let bookmark = Self { file: dir.join("place.json"), _lock };
        if let Some(saved) = bookmark.read()? {
            feed.move_to(resumed(saved, feed.place()));
        }
        bookmark.save(feed.place())?;
        Ok(bookmark)
    }

    pub fn save(&self, place: Place) -> Result<()> {
        files::save(&self.file, &place, Save::Private).map(drop)
    }

    fn read(&self) -> Result<Option<Place>> {
        if !self.file.exists() {
            return Ok(None);
        }
        serde_json::from_str(&files::read_text(&self.file)?).map(Some).map_err(|_| {
            let file = self.file.display();
            Error::BadFile(format!("{file} is damaged. Delete it to post from now on."))
        })
    }
}

/// An event that the user `asked` to start after can skip ahead. It never goes back over what was
/// posted, since a service is restarted with the same command.
fn resumed(saved: Place, asked: Place) -> Place {
    match (saved, asked) {
        (_, Place::AfterBlock(_)) => saved,
        (Place::AfterEvent(posted), Place::AfterEvent(skipped)) if posted > skipped => saved,
        _ => asked,
    }
}

#[cfg(test)]
mod tests {
    use super::{Place::*, *};

    #[test]
    fn a_restart_goes_on_from_the_saved_place_unless_asked_to_skip_ahead() {
        assert_eq!(resumed(AfterBlock(5), AfterBlock(9)), AfterBlock(5));
        assert_eq!(resumed(AfterEvent(5), AfterBlock(9)), AfterEvent(5));
        assert_eq!(resumed(AfterEvent(5), AfterEvent(0)), AfterEvent(5));
        assert_eq!(resumed(AfterEvent(5), AfterEvent(6)), AfterEvent(6));
        assert_eq!(resumed(AfterBlock(5), AfterEvent(0)), AfterEvent(0));
    }
}
