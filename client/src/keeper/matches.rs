//! The keeper's part in matches: it settles finished fights for their fee, and closes overdue ones.

use super::Keeper;
use crate::{Game, Result, messages};
use chimera_play::Ability;
use chimera_play::matches::relay::FinishedMatch;
use chimera_rules::{
    protocol::{CANCEL_NOTICE, MATCHES_PER_PAGE, MatchId, Moment, Time},
    transcript::Native,
};
use futures::{TryStreamExt, future::join_all};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

/// How many matches are read in a turn, and so the most that are closed at a time.
const READS_PER_TURN: usize = 4 * MATCHES_PER_PAGE as usize;

/// The matches that have not ended in a finalized block.
#[derive(Default)]
pub struct MatchWatchlist {
    /// The highest id seen so far. `None` before the first turn.
    newest: Option<MatchId>,
    /// Matches opened before the keeper started. They are read newest first.
    unread: Range<MatchId>,
    /// Each unfinished match, sorted by the time until which it can't be overdue.
    unfinished: BTreeSet<(Time, MatchId)>,
}

impl MatchWatchlist {
    async fn overdue(&mut self, game: &Game) -> Result<Vec<MatchId>> {
        let head = game.chain().finalized_head().await?;
        let (time, count) = tokio::try_join!(
            game.chain().time_at(head.hash),
            game.read_at(head.hash, messages::match_count())
        )?;
        match self.newest {
            Some(newest) => self.unfinished.extend((newest + 1..=count).map(|id| (0, id))),
            None => self.unread = 1..count + 1,
        }
        self.newest = self.newest.max(Some(count));
        self.unfinished
            .extend(self.unread.by_ref().rev().take(READS_PER_TURN / 2).map(|id| (0, id)));

        let due: Vec<_> =
            self.unfinished.range(..(time, 0)).take(READS_PER_TURN).copied().collect();
        let ids = due.iter().map(|&(_, id)| id).collect();
        let records: BTreeMap<_, _> = game.matches_at(head.hash, ids).try_collect().await?;
        due.iter().for_each(|entry| _ = self.unfinished.remove(entry));
        let mut overdue = Vec::new();
        for (id, record) in records.into_iter().filter(|(_, record)| !record.status().has_ended()) {
            // A deadline can move earlier, but never to sooner than a cancellation's notice from now.
            let soonest = time + Time::from(CANCEL_NOTICE);
            let deadline = record.deadline().map_or(soonest, |deadline| deadline.time);
            self.unfinished.insert((deadline.min(soonest), id));
            overdue.extend(record.is_overdue(Moment { time, block: head.number }).then_some(id));
        }
        Ok(overdue)
    }
}

impl Keeper {
    pub(super) async fn close_matches(&self, list: &mut MatchWatchlist) -> Result<()> {
        if !self.game.can(Ability::Matches).await? {
            return Ok(());
        }
        let close = async |id| {
            let sent =
                self.game.signed_by(&self.signer).send_urgently(messages::close_match(id)).await;
            if self.unless_race_lost(sent)?.is_some() {
                self.health.closed_matches.inc();
                tracing::info!(id, "closed an overdue match");
            }
            Ok(())
        };
        join_all(list.overdue(&self.game).await?.into_iter().map(close)).await.into_iter().collect()
    }

    /// Settles the fights that the relay lists as finished, except those in `done`. Players settle
    /// any that this misses.
    pub(super) async fn settle_matches(&self, done: &mut BTreeSet<MatchId>) -> Result<()> {
        let Some(api) = &self.api else { return Ok(()) };
        // An API that is served without the site has no relay, and the keeper is healthy without one.
        let Ok(mut finished) = api.finished_matches().await else { return Ok(()) };
        finished.truncate(READS_PER_TURN);
        done.retain(|&id| finished.iter().any(|it| it.id == id));
        finished.retain(|it| !done.contains(&it.id));
        let outcomes = join_all(finished.iter().map(|it| self.settle_match(it))).await;
        done.extend(
            finished
                .iter()
                .zip(&outcomes)
                .filter(|(_, outcome)| outcome.is_ok())
                .map(|(it, _)| it.id),
        );
        outcomes.into_iter().collect()
    }

    async fn settle_match(&self, &FinishedMatch { id, ref proof }: &FinishedMatch) -> Result<()> {
        let sighting = self.game.read_match(id, u16::MAX).await?;
        // The relay is not trusted, and an unfinished transcript would pass a dry run but earn nothing.
        let judged = sighting.record.judge::<Native>(self.game.address(), id, proof, sighting.now);
        if !matches!(judged, Ok(Some(_))) {
            return Ok(());
        }
        let sent = self
            .game
            .signed_by(&self.signer)
            .send_urgently(messages::advance_match(id, proof, false))
            .await;
        if self.unless_race_lost(sent)?.is_some() {
            self.health.settled_matches.inc();
            tracing::info!(id, "settled a match");
        }
        Ok(())
    }
}
