//! Finding overdue duels, with few reads a block, and without waiting until all old duels are read.

use crate::{Api, BlockLog, Error, Game, Result, messages};
use chimera_play::{Ability, Event};
use chimera_rules::protocol::{DuelId, DuelStage, Time};
use futures::TryStreamExt;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

/// How many duels are read in a turn, and so the most that are closed at a time.
const READS_PER_TURN: usize = 32;
/// Bounds a list from the index, which could be faulty and never end.
const MOST_LISTED: usize = 100_000;

#[derive(Default)]
pub struct DuelWatchlist {
    /// The highest id seen so far. `None` before the first turn.
    newest: Option<DuelId>,
    /// Duels that have not been read, oldest first. They are read from the end, since after a
    /// restart the unfinished ones are mostly the newest.
    unread: Vec<RangeInclusive<DuelId>>,
    /// Each unfinished duel, sorted by the time until which it can't be overdue.
    unfinished: BTreeSet<(Time, DuelId)>,
    /// The contract's latest block with events, as of the last turn.
    latest_link: u32,
}

impl DuelWatchlist {
    /// Some duels that can be closed. Each stays listed until a finalized block shows it finished.
    pub async fn overdue(&mut self, game: &Game, api: Option<&Api>) -> Result<Vec<DuelId>> {
        let block = game.chain().finalized_hash().await?;
        let (time, status) =
            tokio::try_join!(game.chain().time_at(block), game.read_at(block, messages::status()))?;
        let newest = match self.newest {
            Some(newest) => newest,
            None => self.start_from(api, status.duels).await,
        };
        self.unread.extend((newest < status.duels).then(|| newest + 1..=status.duels));
        self.newest = Some(newest.max(status.duels));

        self.recheck_cancelled(game, status.latest_link).await?;

        // An unread duel is listed as if it were overdue, until a read shows otherwise.
        let due = |&&(safe_until, _): &&(Time, DuelId)| safe_until < time;
        for _ in self.unfinished.iter().take_while(due).count()..READS_PER_TURN {
            let Some(id) = self.next_unread() else { break };
            self.unfinished.insert((0, id));
        }
        let entries: Vec<_> =
            self.unfinished.iter().take_while(due).take(READS_PER_TURN).copied().collect();
        let ids = entries.iter().map(|&(_, id)| id).collect();
        let mut duels: BTreeMap<_, _> = game.duels_at(block, ids).try_collect().await?;

        let window = Time::from(game.settings().await?.reveal_window);
        let mut overdue = Vec::new();
        for entry @ (_, id) in entries {
            self.unfinished.remove(&entry);
            let safe_until = match duels.remove(&id).map(|duel| (duel.stage, duel.deadline)) {
                // An acceptance can bring the deadline forward.
                Some((DuelStage::Open, deadline)) => deadline.min(time + window),
                Some((DuelStage::Accepted, deadline)) => deadline,
                _ => continue,
            };
            self.unfinished.insert((safe_until, id));
            overdue.extend((safe_until < time).then_some(id));
        }
        Ok(overdue)
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    /// Marks duels cancelled since the last turn to be read again, since cancelling shortens a
    /// deadline.
    async fn recheck_cancelled(&mut self, game: &Game, latest_link: u32) -> Result<()> {
        if !self.unfinished.is_empty() && game.can(Ability::CancellingDuels).await? {
            let fetch = |number| game.chain().block_log(game.address(), number);
            let cancelled = match BlockLog::linked_back(latest_link, self.latest_link, fetch).await
            {
                Ok(blocks) => blocks.iter().flat_map(cancelled_in).collect(),
                // The node has pruned those events, so any duel may have been cancelled.
                Err(Error::Pruned) => self.unfinished.iter().map(|&(_, id)| id).collect(),
                Err(error) => return Err(error),
            };
            self.read_again(&cancelled);
        }
        self.latest_link = latest_link;
        Ok(())
    }

    fn read_again(&mut self, ids: &BTreeSet<DuelId>) {
        self.unfinished.retain(|(_, id)| !ids.contains(id));
        self.unfinished.extend(ids.iter().map(|&id| (0, id)));
    }

    fn next_unread(&mut self) -> Option<DuelId> {
        let id = self.unread.last_mut()?.next_back();
        self.unread.pop_if(|range| range.is_empty());
        id
    }

    /// Queues the duels that the index lists as unfinished, and returns the highest id that the
    /// index covers.
    async fn start_from(&mut self, api: Option<&Api>, duels: DuelId) -> DuelId {
        let Some(api) = api else { return 0 };
        match unfinished_duels(api).await {
            Ok((newest, ids)) => {
                self.unread.extend(ids.range(..=newest.min(duels)).map(|&id| id..=id));
                newest.min(duels)
            }
            Err(error) => {
                tracing::warn!("{error} Reading old duels from the contract, newest first.");
                0
            }
        }
    }
}

fn cancelled_in(block: &BlockLog) -> impl Iterator<Item = DuelId> {
    block.events.iter().filter_map(|(_, event)| match event {
        Event::DuelCancelled { duel, .. } => Some(*duel),
        _ => None,
    })
}

/// The index's newest duel, and those that are open or accepted.
async fn unfinished_duels(api: &Api) -> Result<(DuelId, BTreeSet<DuelId>)> {
    // Open duels are listed before accepted ones, so that a duel accepted in between is not missed.
    let newest = api.list("duels", &[], 1).await?.ids.pop().unwrap_or(0);
    let mut ids = BTreeSet::new();
    for stage in [DuelStage::Open, DuelStage::Accepted] {
        let status = [("status".into(), stage.name().into())];
        ids.extend(api.list("duels", &status, MOST_LISTED).await?.ids);
    }
    Ok((newest, ids))
}
