//! The requests that wait for their dice.

use super::Game;
use crate::{AccountId, Hash, Message, Result, beacon::Source, messages, now};
use chimera_rules::protocol::{Request, RequestId, STALLED_AFTER, Time};

/// How many seconds keepers have to settle a due request before a waiting player does.
pub(crate) const KEEPERS_HEAD_START: Time = 30;

/// A request in the queue.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Pending {
    pub request: Request,
    /// When the request's beacon round is published.
    pub due: Time,
    /// Seconds since `due`, by the later of the chain's clock and this machine's. `None` until then.
    pub overdue: Option<Time>,
    /// How many requests are ahead in the queue.
    pub ahead: u32,
}

impl Pending {
    /// Whether a working keeper and beacon would have settled it by now.
    pub fn is_stalled(&self) -> bool {
        self.overdue.is_some_and(|seconds| seconds >= KEEPERS_HEAD_START)
    }

    /// Whether it is so late that today's contract takes no new request behind it.
    pub fn blocks_queue(&self) -> bool {
        self.overdue > Some(STALLED_AFTER.into())
    }
}

impl Game {
    /// A request, if it is in the queue at a block.
    pub async fn pending(&self, block: Hash, id: RequestId) -> Result<Option<Pending>> {
        let (request, status, beacon, time) = tokio::try_join!(
            self.read_at(block, messages::request(id)),
            self.read_at(block, messages::status()),
            self.read_at(block, messages::beacon()),
            self.chain.time_at(block),
        )?;
        Ok(request.map(|request| {
            let due = beacon.time_of(request.round);
            let ahead = id.saturating_sub(status.settled + 1);
            Pending { request, due, overdue: now().max(time).checked_sub(due), ahead }
        }))
    }

    /// The request that is settled next after the best block, unless none waits.
    pub async fn queue_head(&self) -> Result<Option<Pending>> {
        let block = self.chain.best_hash().await?;
        let status = self.read_at(block, messages::status()).await?;
        if status.settled == status.requests {
            return Ok(None);
        }
        self.pending(block, status.settled + 1).await
    }

    /// The message that settles as much of the queue's head as one transaction can, after the best
    /// block. It is `None` if no request is waiting.
    pub async fn next_settlement(
        &self,
        origin: AccountId,
        source: &impl Source,
    ) -> Result<Option<Message<u32>>> {
        let block = self.chain.best_hash().await?;
        let status = self.read_at(block, messages::status()).await?;
        let Some(head) = self.read_at(block, messages::request(status.settled + 1)).await? else {
            return Ok(None);
        };
        let signature = if head.round == status.verified_round {
            // The contract has verified this round already and ignores the signature, so no relay
            // is asked.
            [0; 64]
        } else {
            source.signature(&self.read_at(block, messages::beacon()).await?, head.round).await?
        };
        // More requests may join the round before this is sent. The dry run's count caps the work,
        // so that it fits the weight limit.
        let all = messages::settle(head.round, signature, u32::MAX);
        let count = self.dry_run(origin, all).await?.result?;
        Ok(Some(messages::settle(head.round, signature, count)))
    }
}
