//! Settling each round as soon as it is published, without waiting for the round before.
//!
//! Rounds can come faster than blocks include transactions. So several settlements may be on their
//! way at once, and their nonces keep them in order. Every turn plans afresh from the best block,
//! which is all that it takes to recover from a dropped block or a rival's settlement.

use super::{Keeper, Snapshot, health::Job, profit::Profit};
use crate::{
    Error, Inclusion, Result,
    chain::{Call, Urgent},
    messages,
    pricing::{cards_made, settlement_limits},
};
use chimera_play::outbox::BLOCKS_TO_INCLUDE;
use chimera_rules::protocol::{Amount, BUDGET_PER_CALL, Request, RequestId, Time, Work};
use futures::{StreamExt, TryStreamExt, stream};
use std::{iter::successors, time::Duration};
use tokio::task::{Id, JoinSet};

/// Bounds the fees wasted when one settlement fails, since all that were sent after it fail too.
const MOST_IN_FLIGHT: usize = 16;
/// Relays publish a moment after a round's time, so a round is reported missing only after this
/// many seconds.
const RELAY_GRACE: Time = 10;
const IDLE: Duration = Duration::from_secs(5);
const AWAITING_ROUND: Duration = Duration::from_millis(500);
const READS_AT_ONCE: usize = 4;

pub struct Settler<'a> {
    keeper: &'a Keeper,
    /// In the order of their nonces.
    in_flight: Vec<Batch>,
    outcomes: JoinSet<Result<Inclusion>>,
    profit: Profit,
    /// Learned from the latest dry run that made cards, to estimate settlements that can't be dry-run.
    deposit_per_card: Amount,
}

/// The requests of one transaction.
struct Batch {
    task: Id,
    /// The best block when the transaction was sent.
    sent_at: u32,
    /// The batch is the requests after `after`, up to and including `through`.
    after: RequestId,
    through: RequestId,
    /// What each request pays its settler.
    fees: Vec<Amount>,
    /// The expected storage deposit.
    deposit: Amount,
}

impl<'a> Settler<'a> {
    pub fn new(keeper: &'a Keeper) -> Self {
        Self {
            keeper,
            in_flight: Vec::new(),
            outcomes: JoinSet::new(),
            profit: Profit::default(),
            deposit_per_card: 0,
        }
    }

    /// Sends a settlement for every round that is due, and returns how long to wait before calling
    /// again.
    pub async fn send_due(&mut self, snapshot: &Snapshot) -> Result<Duration> {
        let head = self.request(snapshot, snapshot.status.settled + 1).await?;
        let overdue =
            head.as_ref().map_or(0, |head| snapshot.clock().saturating_sub(due(snapshot, head)));
        self.keeper.health.overdue.set(overdue.try_into().unwrap_or(i64::MAX));

        if snapshot.status.settled == snapshot.status.requests {
            self.keeper.health.record(Job::Outcome, None);
        }
        // Nothing is sent behind a stuck settlement: it may be replaced by a smaller one, which
        // would make all later ones fail.
        let is_stuck = |batch: &Batch| snapshot.head.number > batch.sent_at + BLOCKS_TO_INCLUDE;
        while self.in_flight.len() < MOST_IN_FLIGHT && !self.in_flight.iter().any(is_stuck) {
            let after = self.covered(snapshot.status.settled);
            let next = match after == snapshot.status.settled {
                true => head.clone(),
                false => self.request(snapshot, after + 1).await?,
            };
            let Some(first) = next else { break };
            let due = due(snapshot, &first);
            if let wait @ 1.. = due.saturating_sub(snapshot.clock()) {
                return Ok(IDLE.min(Duration::from_secs(wait - 1) + AWAITING_ROUND));
            }
            match self.send(snapshot, after, first).await {
                Ok(true) => {}
                Ok(false) => break,
                Err(Error::RoundNotReady(_)) if snapshot.clock() < due + RELAY_GRACE => {
                    return Ok(AWAITING_ROUND);
                }
                Err(error) if error.is_lost_race() => {
                    self.keeper.health.lost_races.inc();
                    return Ok(AWAITING_ROUND);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(IDLE)
    }

    /// Waits until a settlement is in a block or is given up, and counts it.
    pub async fn next_outcome(&mut self) {
        let (task, inclusion) = match self.outcomes.join_next_with_id().await {
            Some(Ok(finished)) => finished,
            Some(Err(error)) => (error.id(), Err(Error::Stalled)),
            None => return std::future::pending().await,
        };
        let Some(index) = self.in_flight.iter().position(|batch| batch.task == task) else {
            return;
        };
        let (batch, health) = (self.in_flight.remove(index), &self.keeper.health);
        let Inclusion { block, fee, outcome } = match inclusion {
            Ok(inclusion) => inclusion,
            Err(error) => {
                return health.record(Job::Outcome, Some(&error).filter(|it| !it.is_lost_race()));
            }
        };
        // Earlier batches can settle nothing more: each is in a block already, or was lost and its
        // nonce reused.
        for earlier in &mut self.in_flight[..index] {
            earlier.through = earlier.after;
        }
        health.record(Job::Outcome, outcome.as_ref().err().filter(|error| !error.is_lost_race()));
        match outcome {
            Ok(receipt) => {
                let settle = messages::settle(0, [0; 64], 0);
                let requests = settle.outcome(&receipt.events).unwrap_or(0);
                health.settled.inc_by(requests.into());
                tracing::info!(requests, block = block.number, "settled");
                self.profit
                    .add(batch.fees.iter().take(requests as usize).sum(), fee + batch.deposit);
            }
            Err(error) => {
                health.lost_races.inc_by(error.is_lost_race().into());
                self.profit.add(0, fee);
            }
        }
        health.set_loss(self.profit.loss());
    }

    /// The last request that will be settled once all the transactions in flight are in blocks.
    fn covered(&self, settled: RequestId) -> RequestId {
        // A batch that starts after a gap is bound to fail, so it doesn't count.
        self.in_flight.iter().fold(settled, |covered, batch| match batch.after <= covered {
            true => covered.max(batch.through),
            false => covered,
        })
    }

    async fn request(&self, snapshot: &Snapshot, id: RequestId) -> Result<Option<Request>> {
        if id > snapshot.status.requests {
            return Ok(None);
        }
        self.keeper.game.read_at(snapshot.head.hash, messages::request(id)).await
    }

    /// `first`, and as many more of its round as the contract settles in one call.
    async fn batch(
        &self,
        snapshot: &Snapshot,
        after: RequestId,
        first: Request,
    ) -> Result<Vec<Request>> {
        let (round, mut spent, mut batch) = (first.round, first.work.budget_units(), vec![first]);
        let mut later = stream::iter(after + 2..=snapshot.status.requests)
            .map(|id| self.request(snapshot, id))
            .buffered(READS_AT_ONCE);
        while let Some(request) = later.try_next().await?.flatten() {
            spent += request.work.budget_units();
            if request.round != round || spent > BUDGET_PER_CALL {
                break;
            }
            batch.push(request);
        }
        Ok(batch)
    }

    /// Returns false, and sends nothing, if this settlement must wait for those in flight.
    async fn send(
        &mut self,
        snapshot: &Snapshot,
        after: RequestId,
        first: Request,
    ) -> Result<bool> {
        let Keeper { game, signer, relays, .. } = self.keeper;
        let (chain, contract, round) = (game.chain().clone(), game.address(), first.round);
        let (requests, is_head) =
            (self.batch(snapshot, after, first).await?, after == snapshot.status.settled);
        // The worst-case limits for a draw don't fit a crowded block. So a draw waits until it
        // heads the queue, when a dry run can measure it.
        if !is_head && requests.iter().any(|request| matches!(request.work, Work::Draw { .. })) {
            return Ok(false);
        }
        let signature = match round == snapshot.status.verified_round {
            // The contract has verified this round already and ignores the signature, so no relay
            // is asked.
            true => [0; 64],
            false => relays.fetch(&snapshot.beacon, round).await?,
        };
        let count = requests.len() as u32;
        let cards: Amount =
            requests.iter().map(|request| Amount::from(cards_made(&request.work))).sum();
        let settle = |count| messages::settle(round, signature, count);
        let call_for = |count| Call::message(contract, 0, settle(count).data);

        // A dry run can't see transactions in flight, so only the queue's head can be dry-run.
        let (call, deposit) = if is_head {
            chain.ensure_mapped(signer).await?;
            let prepared = game.prepare(signer.account(), settle(count)).await?;
            self.deposit_per_card =
                prepared.cost.deposit.checked_div(cards).unwrap_or(self.deposit_per_card);
            (prepared.call, prepared.cost.deposit)
        } else {
            let runtime = chain.runtime(None).await?;
            let limits = settlement_limits(&runtime, &requests)?;
            (runtime.encode_call(&call_for(count), limits)?, cards * self.deposit_per_card)
        };
        let transaction = chain.hand_over(signer, &call).await?;
        // After the first, each replacement settles half as much, until one fits a crowded block.
        let calls =
            successors(Some(count), |&count| (count > 1).then_some(count / 2)).map(call_for);
        let (calls, builds_on_earlier) = (calls.collect(), !is_head);
        let (signer, urgent) =
            (signer.clone(), Urgent { transaction, contract, calls, builds_on_earlier });
        let task =
            self.outcomes.spawn(async move { chain.follow_urgent(&signer, urgent).await }).id();
        let fees = requests.iter().map(|request| request.fee).collect();
        self.in_flight.push(Batch {
            task,
            sent_at: snapshot.head.number,
            after,
            through: after + count,
            fees,
            deposit,
        });
        Ok(true)
    }
}

fn due(snapshot: &Snapshot, request: &Request) -> Time {
    snapshot.beacon.time_of(request.round)
}
