//! The files that hold each match's key and transcript. Each is named by the address of its key.

use super::{
    Folder,
    files::{self, Save},
};
use crate::{Error, Game, Result, SeatStore, messages};
use chimera_play::{Contest, Refusal, matches::Seat};
use chimera_rules::protocol::{Address, MatchId};
use futures::{StreamExt, TryStreamExt, stream};
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

/// A seat in a match whose end is not final, with the match as the best block has it.
pub struct Live {
    pub contest: Contest,
    pub seat: Seat,
}

fn path(folder: &Folder, key: Address) -> PathBuf {
    folder.seats().join(format!("{key}.json"))
}

fn read(path: &Path) -> Result<Seat> {
    Seat::parse(&files::read_text(path)?)
        .map_err(|error| Error::BadSeat(format!("{} {error}", path.display())))
}

/// Every seat whose match is not known to be over.
fn all(folder: &Folder) -> Result<Vec<Result<Seat>>> {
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
pub(crate) fn take(folder: &Folder, id: MatchId, key: Address) -> Result<(Seat, SeatStore)> {
    let path = path(folder, key);
    if !path.exists() {
        return Err(Error::NoSeat { id, path });
    }
    // Each save replaces the seat's file, so the lock has one of its own.
    let lock = File::create(path.with_extension("lock"))
        .map_err(|error| Error::Io(format!("Can't lock the match's seat: {error}")))?;
    if !files::try_lock(&lock)? {
        return Err(Error::SeatInUse(id));
    }
    let (seat, folder) = (read(&path)?, folder.clone());
    if seat.key() != key {
        let problem = "holds another key than the one that it is named after";
        return Err(Error::BadSeat(format!("{} {problem}.", path.display())));
    }
    let store = move |seat: &Seat| {
        let _held = &lock;
        save(&folder, seat).map_err(std::io::Error::other)
    };
    Ok((seat, Box::new(store)))
}

/// Moves a seat to `finished/`, so that listing the unfinished ones stays quick.
pub fn put_away(folder: &Folder, key: Address) -> Result<()> {
    let path = path(folder, key);
    files::move_to_finished(&path)?;
    let _ = fs::remove_file(path.with_extension("lock"));
    Ok(())
}

/// The matches of the seats that are `wanted`, by id. A damaged file goes to `warn`.
pub(crate) async fn live(
    folder: &Folder,
    game: &Game,
    wanted: impl Fn(&Seat) -> bool,
    warn: impl Fn(Error),
) -> Result<Vec<Live>> {
    const AT_ONCE: usize = 16;
    let mut seats = Vec::new();
    for seat in all(folder)? {
        match seat {
            Ok(seat) if seat.contract == game.address() && wanted(&seat) => seats.push(seat),
            Ok(_) => {}
            // One damaged file must not cost the other matches.
            Err(error) => warn(error),
        }
    }
    let found =
        stream::iter(seats).map(|seat| look_up(folder, game, seat)).buffer_unordered(AT_ONCE);
    let mut live: Vec<_> = found.try_collect::<Vec<_>>().await?.into_iter().flatten().collect();
    live.sort_by_key(|live| live.contest.id);
    Ok(live)
}

async fn look_up(folder: &Folder, game: &Game, seat: Seat) -> Result<Option<Live>> {
    let id = match (seat.id, seat.commitment()) {
        (Some(id), _) => Some(id),
        (None, Some(sealed)) => {
            game.read_best(messages::older::match_of(seat.account, sealed)).await?
        }
        (None, None) => game.read_best(messages::match_with_key(seat.account, seat.key())).await?,
    };
    let Some(id) = id else { return Ok(None) };
    let sighting = match game.read_match(id, u16::MAX).await {
        Err(Error::Refused(Refusal::NoSuchMatch)) => return Ok(None),
        sighting => sighting?,
    };
    if sighting.is_over() {
        return put_away(folder, seat.key()).map(|()| None);
    }
    Ok(seat.side_in(&sighting.contest).map(|_| Live { contest: sighting.contest, seat }))
}
