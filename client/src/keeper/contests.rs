//! The keeper's part in contests: it closes overdue ones, and settles finished matches for their fee.

use super::{Keeper, watchlist::Watchlist};
use crate::{Message, Result, messages};
use chimera_play::{Event, matches::relay::FinishedMatch};
use chimera_rules::protocol::{ContestEvent, ContestId, Kind, MatchId};
use futures::future::join_all;
use std::{collections::BTreeSet, time::Duration};

const MOST_SETTLED_AT_ONCE: usize = 128;

impl Keeper {
    /// Returns true if contests remain unread, so that the caller should call again without a pause.
    pub(super) async fn close_overdue(&self, watchlist: &mut Watchlist) -> Result<bool> {
        let overdue = watchlist.overdue(&self.game, self.api.as_ref()).await?;
        let steps = overdue.iter().map(|&(id, can_close)| self.answer_or_close(id, can_close));
        let steps: Vec<_> =
            join_all(steps).await.into_iter().filter_map(Result::transpose).collect();
        let is_idle = steps.is_empty();
        // Sent one by one, so that a settlement waits behind at most one of these for the sending lock.
        let (mut sent, mut failure) = (Vec::new(), Ok(()));
        for step in steps {
            let handed = async { self.game.signed_by(&self.signer).hand_over(&step?).await };
            match self.unless_race_lost(handed.await) {
                Ok(handed) => sent.extend(handed.map(|(urgent, ())| urgent)),
                // Those already sent must still be followed, or the next turn would send them again.
                Err(error) => {
                    failure = Err(error);
                    break;
                }
            }
        }
        let follow = async |urgent| {
            let chain = self.game.chain();
            let included = chain.follow_urgent(&self.signer, urgent).await;
            let Some(included) = self.unless_race_lost(included)? else { return Ok(()) };
            // The watchlist reads finalized blocks, so it would list this contest again until the
            // block is final.
            chain.finalized_after(included.block.number - 1, Duration::MAX).await?;
            if let Some(receipt) = self.unless_race_lost(included.outcome)? {
                receipt.events.iter().for_each(|event| self.count_step(event));
            }
            Ok(())
        };
        join_all(sent.into_iter().map(follow))
            .await
            .into_iter()
            .collect::<Result<()>>()
            .and(failure)?;
        Ok(is_idle && watchlist.has_unread())
    }

    /// A player who is late on the chain may have moved at the relay. Their proof is then sent in
    /// place of the close, or during a last call, and clears the clock.
    async fn answer_or_close(&self, id: ContestId, can_close: bool) -> Result<Option<Message<()>>> {
        if let (Kind::Match, Some(api)) = (id.kind, &self.api)
            && let Ok(proof) = api.relayed_proof(id.number).await
            && let contest = self.game.contest(id).await?
            // An older game takes no proof once its deadline has passed.
            && contest.seal.is_none()
            && contest.judge(self.game.address(), &proof).is_ok()
        {
            return Ok(Some(messages::advance_match(id.number, &proof, false)));
        }
        Ok(can_close.then(|| messages::close(id)))
    }

    fn count_step(&self, event: &Event) {
        let Event::Contest { id, event } = event else { return };
        let (counter, step) = match (event, id.kind) {
            (ContestEvent::Closed { .. }, Kind::Duel) => (Some(&self.health.closed), "closed"),
            (ContestEvent::Closed { .. }, _) => (Some(&self.health.closed_matches), "closed"),
            (ContestEvent::Settled { .. }, _) => (Some(&self.health.settled_matches), "settled"),
            (ContestEvent::LastCall { .. }, _) => (None, "started the last call of"),
            _ => (None, "sent the relay's transcript of"),
        };
        counter.inspect(|counter| _ = counter.inc());
        tracing::info!("{step} {id}");
    }

    /// Settles the fights that the relay lists as finished, except those in `done`. Players settle
    /// any that this misses.
    pub(super) async fn settle_matches(&self, done: &mut BTreeSet<MatchId>) -> Result<()> {
        let Some(api) = &self.api else { return Ok(()) };
        // An API that is served without the site has no relay, and the keeper is healthy without one.
        let Ok(mut finished) = api.finished_matches().await else { return Ok(()) };
        finished.truncate(MOST_SETTLED_AT_ONCE);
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
        let contest = self.game.contest(Kind::Match.id(id)).await?;
        // The relay is not trusted, and an unfinished transcript would pass a dry run but earn nothing.
        if contest.judge(self.game.address(), proof) != Ok(true) {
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
