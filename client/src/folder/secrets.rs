//! The files in which earlier releases kept the secret of each sealed duel that this folder opened.

use super::{
    Folder,
    files::{self, Save},
};
use crate::{Error, Game, Hash, Result, messages};
use chimera_play::{Contest, older::Secret};
use chimera_rules::protocol::Kind;
use futures::{StreamExt, TryStreamExt, stream};
use std::path::{Path, PathBuf};

pub fn read(path: &Path) -> Result<Secret> {
    Secret::parse(&files::read_text(path)?)
        .map_err(|error| Error::BadSecret(format!("{} {error}", path.display())))
}

/// The secret behind a commitment, if this folder has it.
pub fn find(folder: &Folder, commitment: [u8; 32]) -> Result<Option<Secret>> {
    let places = [folder.duel_secrets(), folder.duel_secrets().join(files::FINISHED)];
    let mut paths = places.into_iter().map(|place| place.join(file_name(commitment)));
    paths.find(|path| path.exists()).map(|path| read(&path)).transpose()
}

/// Keeps a secret that is imported.
pub fn save(folder: &Folder, secret: &Secret) -> Result<PathBuf> {
    let path = folder.duel_secrets().join(file_name(secret.commitment()));
    files::save(&path, secret, Save::Private).map(|_| path)
}

fn file_name(commitment: [u8; 32]) -> String {
    format!("{}.json", hex::encode(commitment))
}

/// The open and accepted duels among the secrets that are `wanted`. Each is as the finalized block
/// has it, or as the best one does if its opening is not final yet.
///
/// The secrets of duels that are over move to `finished/`, and a damaged file goes to `warn`.
pub(crate) async fn live(
    folder: &Folder,
    game: &Game,
    wanted: impl Fn(&Secret) -> bool,
    warn: impl Fn(Error),
) -> Result<Vec<Contest>> {
    const AT_ONCE: usize = 16;
    let mut secrets = Vec::new();
    for path in files::json_files(&folder.duel_secrets())? {
        match read(&path) {
            Ok(secret) if secret.contract == game.address() && wanted(&secret) => {
                secrets.push((path, secret));
            }
            // One damaged file must not cost the other duels.
            Err(error) if path.exists() => warn(error),
            _ => {}
        }
    }
    if secrets.is_empty() {
        return Ok(Vec::new());
    }
    let chain = game.chain();
    let (finalized, best) = tokio::try_join!(chain.finalized_hash(), chain.best_hash())?;
    let found: Vec<_> = stream::iter(secrets)
        .map(|(path, secret)| look_up(game, [finalized, best], path, secret))
        .buffer_unordered(AT_ONCE)
        .try_collect()
        .await?;
    let mut live: Vec<_> = found.into_iter().flatten().collect();
    live.sort_by_key(|duel| duel.id);
    Ok(live)
}

async fn look_up(
    game: &Game,
    [finalized, best]: [Hash; 2],
    path: PathBuf,
    secret: Secret,
) -> Result<Option<Contest>> {
    for block in [finalized, best] {
        let opened = messages::older::duel_of(secret.opener, secret.commitment());
        let Some(id) = game.read_at(block, opened).await? else { continue };
        let contest = game.contest_at(block, Kind::Duel.id(id)).await?;
        if contest.deadline().is_some() {
            return Ok(Some(contest));
        }
        if block == finalized {
            files::move_to_finished(&path)?;
        }
        break;
    }
    Ok(None)
}
