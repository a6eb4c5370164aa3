//! The files that hold each match's key and transcript. Each is named by the address of its key.

use crate::{
    failure::{self, fail, failure},
    files::{self, Save},
    folder::Folder,
    online::Online,
};
use anyhow::{Context, Result};
use chimera_client::{Error, SeatStore, messages};
use chimera_play::Refusal;
use chimera_play::matches::Seat;
use chimera_rules::protocol::{Address, Match, MatchId};
use futures::{StreamExt, TryStreamExt, stream};
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

/// A seat in a match whose end is not final, with the match as the best block has it.
pub struct Live {
    pub id: MatchId,
    pub record: Match,
    pub seat: Seat,
}

pub fn path(folder: &Folder, key: Address) -> PathBuf {
    folder.seats().join(format!("{key}.json"))
}

fn read(path: &Path) -> Result<Seat> {
    Seat::parse(&files::read_text(path)?)
        .map_err(|error| failure!("bad_seat", "{} {error}", path.display()))
}

/// Every seat that is not known to be finished with.
pub fn all(folder: &Folder) -> Result<Vec<Result<Seat>>> {
    let paths = files::json_files(&folder.seats())?;
    let seats = paths.iter().map(|path| (read(path), path));
    // Another command may have put one away meanwhile.
    Ok(seats.filter(|(seat, path)| seat.is_ok() || path.exists()).map(|(seat, _)| seat).collect())
}

pub fn save(folder: &Folder, seat: &Seat) -> Result<()> {
    files::save(&path(folder, seat.key()), seat, Save::Private).map(drop)
}

/// Takes the seat of `key` for this process alone, until the returned store is dropped.
///
/// Two processes with one seat could sign two moves for one step, and let the opponent pick.
pub fn take(folder: &Folder, id: MatchId, key: Address) -> Result<(Seat, SeatStore)> {
    let path = path(folder, key);
    if !path.exists() {
        fail!(
            "no_seat",
            "Your key for match {id} would be {}, which is not there. Play from the folder or the \
             browser that opened or accepted it.",
            path.display()
        );
    }
    // Each save replaces the seat's file, so the lock has one of its own.
    let lock = File::create(path.with_extension("lock")).context("Can't lock the match's seat")?;
    if !files::try_lock(&lock)? {
        fail!(
            "seat_in_use",
            "Another program is playing match {id} for you. Use that one, or stop it."
        );
    }
    let (seat, folder) = (read(&path)?, folder.clone());
    if seat.key() != key {
        fail!(
            "bad_seat",
            "{} holds another key than the one that it is named after.",
            path.display()
        );
    }
    let store = move |seat: &Seat| {
        let _held = &lock;
        save(&folder, seat).map_err(|error| std::io::Error::other(failure::message(&error)))
    };
    Ok((seat, Box::new(store)))
}

/// Moves a seat to `finished/`, so that [`live`] stays quick.
pub fn put_away(folder: &Folder, key: Address) -> Result<()> {
    let path = path(folder, key);
    files::create_private_dir(&folder.finished_seats())?;
    // Another command may have done so first.
    let _ = fs::rename(&path, folder.finished_seats().join(format!("{key}.json")));
    let _ = fs::remove_file(path.with_extension("lock"));
    Ok(())
}

/// The matches of the seats that are `wanted`, in order.
pub async fn live(online: &Online<'_>, wanted: impl Fn(&Seat) -> bool) -> Result<Vec<Live>> {
    const AT_ONCE: usize = 16;
    let mut seats = Vec::new();
    for seat in all(&online.folder)? {
        match seat {
            Ok(seat) if seat.contract == online.game.address() && wanted(&seat) => seats.push(seat),
            Ok(_) => {}
            // One damaged file must not cost the other matches.
            Err(error) => online.app.out.warn(failure::message(&error)),
        }
    }
    let found = stream::iter(seats).map(|seat| look_up(online, seat)).buffer_unordered(AT_ONCE);
    let mut live: Vec<_> = found.try_collect::<Vec<_>>().await?.into_iter().flatten().collect();
    live.sort_by_key(|live| live.id);
    Ok(live)
}

async fn look_up(online: &Online<'_>, seat: Seat) -> Result<Option<Live>> {
    let id = match (seat.id, seat.commitment()) {
        (None, Some(sealed)) => {
            online.game.read_best(messages::match_of(seat.account, sealed)).await?
        }
        (id, _) => id,
    };
    let Some(id) = id else { return Ok(None) };
    let sighting = match online.game.sight(id, u16::MAX).await {
        Err(Error::Refused(Refusal::NoSuchMatch)) => return Ok(None),
        sighting => sighting?,
    };
    if sighting.is_over() {
        return put_away(&online.folder, seat.key()).map(|()| None);
    }
    Ok(seat.side_in(&sighting.record).map(|_| Live { id, record: sighting.record, seat }))
}
