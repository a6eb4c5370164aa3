//! An account's turn to sign. Commands that signed side by side would take one nonce, and all but
//! one of their transactions would be dropped.

use super::{Folder, files};
use chimera_rules::protocol::Address;
use std::{fs::File, time::Duration};
use tokio::{
    sync::{Mutex, MutexGuard},
    time::{sleep, timeout},
};

/// A command that is stuck or suspended in its turn must not hold up a reveal for long.
const PATIENCE: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(20);

/// The queue for one account, among this process's tasks and the folder's commands.
pub struct Turns {
    tasks: Mutex<()>,
    file: std::path::PathBuf,
}

/// Held from signing until the node has the transaction.
pub struct Turn<'a> {
    _among_tasks: MutexGuard<'a, ()>,
    _among_commands: Option<File>,
}

impl Turns {
    pub fn new(folder: &Folder, account: Address) -> Self {
        Self { tasks: Mutex::default(), file: folder.turns().join(account.to_string()) }
    }

    /// Failing to lock stops nothing: a lost nonce only costs another try.
    pub async fn wait(&self) -> Turn<'_> {
        let _among_tasks = self.tasks.lock().await;
        Turn { _among_tasks, _among_commands: timeout(PATIENCE, self.lock()).await.ok().flatten() }
    }

    async fn lock(&self) -> Option<File> {
        files::create_private_dir(self.file.parent()?).ok()?;
        let file = File::create(&self.file).ok()?;
        while !files::try_lock(&file).ok()? {
            sleep(POLL).await;
        }
        Some(file)
    }
}
