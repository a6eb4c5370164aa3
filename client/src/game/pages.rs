//! Reading many duels, matches or prizes, in as few requests as the contract's protocol allows.

use super::Game;
use crate::{Error, Hash, Result, messages};
use chimera_play::{Ability, Contest};
use chimera_rules::protocol::{Amount, CARDS_PER_PAGE, CONTESTS_PER_PAGE, CardId, Kind};
use futures::{Stream, StreamExt, TryStreamExt, stream};

/// Most runs hold only a few ids, so many can be read at once.
const RUNS_AT_ONCE: usize = 24;

impl Game {
    /// The contests of a kind that have these `numbers` at a block, in the order given.
    pub fn contests_at(
        &self,
        block: Hash,
        kind: Kind,
        mut numbers: Vec<u32>,
    ) -> impl Stream<Item = Result<Contest>> + Send {
        // Numbers start at 1, and a page that began at 0 would come back empty.
        numbers.retain(|&number| number != 0);
        let read = move |first, count| self.page_of_contests(block, kind.id(first), count);
        self.paged(numbers, CONTESTS_PER_PAGE, read).map_ok(|(_, contest)| contest)
    }

    /// The unclaimed prizes of an older game's cards at a block, in the order given.
    pub fn prizes_at(
        &self,
        block: Hash,
        ids: Vec<CardId>,
    ) -> impl Stream<Item = Result<(CardId, Amount)>> + Send {
        self.paged(ids, CARDS_PER_PAGE, move |first, count| async move {
            match count {
                1 => self
                    .read_at(block, messages::older::prize(first))
                    .await
                    .map(|prize| vec![prize]),
                _ => self.read_at(block, messages::older::prizes(first, count)).await,
            }
        })
    }

    /// `read` gives a page from its first id and its count, which is always 1 in a game without batches.
    fn paged<T: Clone + Send, Page: Future<Output = Result<Vec<T>>> + Send>(
        &self,
        ids: Vec<u32>,
        longest_page: u32,
        read: impl Fn(u32, u32) -> Page + Copy + Send + Sync,
    ) -> impl Stream<Item = Result<(u32, T)>> + Send {
        let read_run = move |run: Run| async move {
            let page = read(run.first, run.count()).await?;
            let found = move |id: u32| Some((id, page.get((id - run.first) as usize)?.clone()));
            Ok::<_, Error>(stream::iter(run.ids.into_iter().filter_map(found).map(Ok::<_, Error>)))
        };
        let read_all = async move {
            let width = if self.can(Ability::Batches).await? { longest_page } else { 1 };
            let pages = stream::iter(runs(ids, width)).map(read_run).buffered(RUNS_AT_ONCE);
            Ok::<_, Error>(pages.try_flatten())
        };
        stream::once(read_all).try_flatten()
    }
}

/// Ids that fit one page.
pub(super) struct Run {
    pub first: u32,
    last: u32,
    ids: Vec<u32>,
}

impl Run {
    pub fn count(&self) -> u32 {
        self.last - self.first + 1
    }
}

/// Cuts `ids` into runs that each span at most `width`, and keeps their order.
pub(super) fn runs(ids: impl IntoIterator<Item = u32>, width: u32) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for id in ids {
        match runs.last_mut() {
            Some(run) if run.last.max(id) - run.first.min(id) < width => {
                (run.first, run.last) = (run.first.min(id), run.last.max(id));
                run.ids.push(id);
            }
            _ => runs.push(Run { first: id, last: id, ids: vec![id] }),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_keep_the_order_and_fit_a_page() {
        let cut = |ids: &[u32], width| {
            let runs = runs(ids.iter().copied(), width).into_iter();
            runs.map(|run| (run.first, run.count(), run.ids)).collect::<Vec<_>>()
        };
        assert_eq!(
            cut(&[9, 7, 6, 5, 1], 4),
            [(6, 4, vec![9, 7, 6]), (5, 1, vec![5]), (1, 1, vec![1])]
        );
        assert_eq!(cut(&[1, 2], 1), [(1, 1, vec![1]), (2, 1, vec![2])]);
    }
}
