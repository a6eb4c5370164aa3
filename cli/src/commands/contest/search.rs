//! Finding contests. An index says which are worth reading, and the contract says how they stand.

use super::view;
use crate::online::Online;
use anyhow::Result;
use chimera_client::{Api, Hash, ledger::index, messages};
use chimera_play::{Contest, Event};
use chimera_rules::{
    Set,
    protocol::{Address, ContestStatus, Kind},
};
use futures::{StreamExt, TryStreamExt, future::ready};
use std::collections::BTreeSet;

/// This many contests are read too quickly to need a progress bar.
const QUICK: usize = 200;
/// With no API, a search reads this many more than it is to find.
const MOST_PASSED_OVER: usize = 2_048;

pub struct Search {
    pub kind: Kind,
    /// With none, any status will do.
    pub statuses: Vec<ContestStatus>,
    pub set: Option<Set>,
    /// A player, or whoever is invited.
    pub account: Option<Address>,
    /// Only lower numbers than this one are searched.
    pub before: Option<u32>,
    pub limit: usize,
    /// With no API, the most contests to read.
    pub most_read: usize,
}

pub struct Found {
    /// Newest first.
    pub contests: Vec<Contest>,
    /// The lowest number that was read, if the search gave up with older ones left.
    pub stopped_at: Option<u32>,
}

impl Search {
    pub fn newest(kind: Kind, limit: usize) -> Self {
        let (statuses, set, account, before) = Default::default();
        let most_read = limit.saturating_add(MOST_PASSED_OVER);
        Self { kind, statuses, set, account, before, limit, most_read }
    }

    /// The contests that have not ended, which `account` plays in or is invited to.
    pub fn unfinished(kind: Kind, account: Address) -> Self {
        let statuses = ContestStatus::all_of(kind).iter().copied();
        let statuses = statuses.filter(|status| !status.has_ended()).collect();
        Self { statuses, account: Some(account), limit: index::ALL, ..Self::newest(kind, 0) }
    }

    pub async fn run(&self, online: &Online<'_>, block: Hash) -> Result<Found> {
        let (newest, status) = tokio::try_join!(
            online.game.newest_contest(block, self.kind),
            online.game.read_at(block, messages::status()),
        )?;
        let newest = newest.min(self.before.map_or(u32::MAX, |number| number.saturating_sub(1)));
        if let Some(listed) = self.candidates(online, newest, status.latest_link).await {
            let numbers = listed.range(..=newest).rev().copied().collect();
            let contests = self.read(online, block, numbers).await?;
            return Ok(Found { contests, stopped_at: None });
        }
        let most = if self.is_filtered() { self.most_read } else { self.limit };
        let numbers: Vec<_> = (1..=newest).rev().take(most).collect();
        let oldest = numbers.last().copied().filter(|&oldest| oldest > 1);
        let contests = self.read(online, block, numbers).await?;
        Ok(Found { stopped_at: oldest.filter(|_| contests.len() < self.limit), contests })
    }

    /// The first of `numbers` that match.
    pub async fn read(
        &self,
        online: &Online<'_>,
        block: Hash,
        numbers: Vec<u32>,
    ) -> Result<Vec<Contest>> {
        let what = format!("Reading {}", Api::list_of(self.kind));
        let bar = online.app.out.counting(&what, numbers.len(), QUICK);
        let contests = online.game.contests_at(block, self.kind, numbers).inspect(|_| bar.inc(1));
        let wanted = contests.try_filter(|contest| ready(self.matches(contest)));
        Ok(wanted.take(self.limit).try_collect().await?)
    }

    fn is_filtered(&self) -> bool {
        !self.statuses.is_empty() || self.set.is_some() || self.account.is_some()
    }

    fn matches(&self, contest: &Contest) -> bool {
        (self.statuses.is_empty() || self.statuses.contains(&contest.status()))
            && self.set.is_none_or(|set| set == contest.terms.set)
            && self.account.is_none_or(|wanted| view::accounts(contest).any(|it| it == wanted))
    }

    /// The numbers that the index says may match, if there is an index and it would save reading.
    async fn candidates(
        &self,
        online: &Online<'_>,
        newest: u32,
        latest_link: u32,
    ) -> Option<BTreeSet<u32>> {
        // The API can't start its list at a number.
        if newest == 0 || !self.is_filtered() || self.before.is_some() {
            return None;
        }
        let statuses = self.statuses.iter().map(Some);
        let mut numbers = BTreeSet::new();
        for status in statuses.chain(self.statuses.is_empty().then_some(None)) {
            let filters = [
                ("status", status.map(ToString::to_string)),
                ("set", self.set.filter(|_| self.kind == Kind::Duel).map(|set| set.to_string())),
                ("account", self.account.map(|account| account.to_string())),
            ];
            let query = filters.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
            let (list, query) = (Api::list_of(self.kind), query.collect::<Vec<_>>());
            let changed =
                |event: &Event| Some(event.contest().filter(|id| id.kind == self.kind)?.number);
            numbers.extend(
                index::candidates(online, list, &query, self.limit, latest_link, changed).await?,
            );
        }
        Some(numbers)
    }
}
