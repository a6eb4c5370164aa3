//! Finding the contests that can be closed, with few reads a block, and without waiting until all
//! old ones are read.

use crate::{Api, BlockLog, Error, Game, Hash, Result, messages};
use chimera_rules::protocol::{ContestId, ContestStatus, Kind, Moment, Time};
use futures::TryStreamExt;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

/// How many contests are read in a turn, and so the most that are closed at a time.
const READS_PER_TURN: usize = 32;
/// Bounds a list from the index, which could be faulty and never end.
const MOST_LISTED: usize = 100_000;

#[derive(Default)]
pub struct Watchlist {
    /// The highest number of each kind that has been seen.
    newest: BTreeMap<Kind, u32>,
    /// Contests that have not been read, oldest first. They are read from the end, since after a
    /// restart the unfinished ones are mostly the newest.
    unread: Vec<(Kind, RangeInclusive<u32>)>,
    /// Each unfinished contest, sorted by the time until which it can't be overdue.
    unfinished: BTreeSet<(Time, ContestId)>,
    /// The contract's latest block with events, as of the last turn.
    latest_link: u32,
}

impl Watchlist {
    /// Some overdue contests, each with whether it can be closed yet. A contest stays listed until a
    /// finalized block shows it ended or answered.
    pub async fn overdue(
        &mut self,
        game: &Game,
        api: Option<&Api>,
    ) -> Result<Vec<(ContestId, bool)>> {
        let head = game.chain().finalized_head().await?;
        let (time, status) = tokio::try_join!(
            game.chain().time_at(head.hash),
            game.read_at(head.hash, messages::status())
        )?;
        for kind in Kind::ALL {
            self.note_new(game, api, head.hash, kind).await?;
        }
        self.recheck_changed(game, status.latest_link).await?;

        // An unread contest is listed as if it were overdue, until a read shows otherwise.
        let due = |&&(safe_until, _): &&(Time, ContestId)| safe_until < time;
        for _ in self.unfinished.iter().take_while(due).count()..READS_PER_TURN {
            let Some(id) = self.next_unread() else { break };
            self.unfinished.insert((0, id));
        }
        let entries: Vec<_> =
            self.unfinished.iter().take_while(due).take(READS_PER_TURN).copied().collect();
        let mut contests = Vec::new();
        for kind in Kind::ALL {
            let numbers = entries.iter().filter(|(_, id)| id.kind == kind).map(|(_, id)| id.number);
            let read = game.contests_at(head.hash, kind, numbers.collect());
            contests.extend(read.try_collect::<Vec<_>>().await?);
        }

        entries.iter().for_each(|entry| _ = self.unfinished.remove(entry));
        contests.retain(|contest| !contest.status().has_ended());
        self.unfinished
            .extend(contests.iter().map(|it| (it.deadline().unwrap_or(Time::MAX), it.id)));
        let now = Moment { time, block: head.number };
        contests.retain(|contest| contest.is_overdue(now));
        Ok(contests.iter().map(|contest| (contest.id, contest.can_close(now))).collect())
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    async fn note_new(
        &mut self,
        game: &Game,
        api: Option<&Api>,
        block: Hash,
        kind: Kind,
    ) -> Result<()> {
        let count = game.newest_contest(block, kind).await?;
        let known = match self.newest.get(&kind) {
            Some(&newest) => newest,
            None => self.start_from(api.filter(|_| count > 0), kind, count).await,
        };
        self.unread.extend((known < count).then(|| (kind, known + 1..=count)));
        self.newest.insert(kind, known.max(count));
        Ok(())
    }

    /// Marks the contests that have had an event since the last turn to be read again, since any
    /// step may move a deadline.
    async fn recheck_changed(&mut self, game: &Game, latest_link: u32) -> Result<()> {
        if !self.unfinished.is_empty() {
            let fetch = |number| game.chain().block_log(game.address(), number);
            let changed: BTreeSet<_> =
                match BlockLog::linked_back(latest_link, self.latest_link, fetch).await {
                    Ok(blocks) => (blocks.iter().flat_map(|block| &block.events))
                        .filter_map(|(_, event)| event.contest())
                        .collect(),
                    // The node has pruned those events, so any contest may have changed.
                    Err(Error::Pruned) => self.unfinished.iter().map(|&(_, id)| id).collect(),
                    Err(error) => return Err(error),
                };
            self.unfinished.retain(|(_, id)| !changed.contains(id));
            self.unfinished.extend(changed.into_iter().map(|id| (0, id)));
        }
        self.latest_link = latest_link;
        Ok(())
    }

    fn next_unread(&mut self) -> Option<ContestId> {
        let (kind, numbers) = self.unread.last_mut()?;
        let id = numbers.next_back().map(|number| kind.id(number));
        self.unread.pop_if(|(_, numbers)| numbers.is_empty());
        id
    }

    /// Queues the contests that the index lists as unfinished, and returns the highest number that
    /// the index covers.
    async fn start_from(&mut self, api: Option<&Api>, kind: Kind, count: u32) -> u32 {
        let Some(api) = api else { return 0 };
        match listed_as_unfinished(api, kind).await {
            Ok((newest, numbers)) => {
                let covered = newest.min(count);
                self.unread.extend(numbers.range(..=covered).map(|&it| (kind, it..=it)));
                covered
            }
            Err(error) => {
                tracing::warn!("{error} Reading each old {kind} from the contract, newest first.");
                0
            }
        }
    }
}

/// The index's newest contest of a kind, and those that may yet need closing.
async fn listed_as_unfinished(api: &Api, kind: Kind) -> Result<(u32, BTreeSet<u32>)> {
    let list = Api::list_of(kind);
    let newest = api.list(list, &[], 1).await?.ids.pop().unwrap_or(0);
    let mut numbers = BTreeSet::new();
    // Earlier statuses are listed first, so that a contest which moves on in between is not missed.
    for status in ContestStatus::all_of(kind).iter().filter(|status| !status.has_ended()) {
        let filter = [("status".into(), status.name().into())];
        numbers.extend(api.list(list, &filter, MOST_LISTED).await?.ids);
    }
    Ok((newest, numbers))
}
