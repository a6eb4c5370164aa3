//! Settling requests, and finding out how they were settled.

use super::Game;
use crate::{ContractEvent, Error, Hash, Receipt, Result, Signer, beacon::Source, messages, now};
use chimera_rules::{
    Card, Seed,
    protocol::{Address, CardId, Event, RequestId, Status, Time},
};
use std::time::Duration;

/// How many seconds a waiting client leaves a due request to the keepers.
const KEEPERS_HEAD_START: Time = 30;
/// How long a waiting client goes on through failures of the node or the relays.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_secs(2);

/// How a request was settled.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Settlement {
    /// The request.
    pub request: RequestId,
    /// The block that settled it.
    pub block: u32,
    /// The seed of its dice.
    pub seed: Seed,
    /// Who earned its fee.
    pub settler: Address,
    /// Its results: what followed its `Settled`, up to the next one or the transaction's end.
    pub events: Vec<ContractEvent>,
}

impl Settlement {
    /// The cards that it made.
    pub fn minted(&self) -> Vec<(CardId, Card)> {
        let minted = |event: &ContractEvent| match event {
            ContractEvent::Game(Event::Minted { id, card, .. }) => Some((*id, *card)),
            _ => None,
        };
        self.events.iter().filter_map(minted).collect()
    }
}

impl Game {
    /// When a request's beacon round is published, or `None` if it is not waiting.
    pub async fn due_at(&self, request: RequestId) -> Result<Option<Time>> {
        let block = self.chain.finalized_hash().await?;
        let status = self.read_at(block, messages::status()).await?;
        let Some(round) = self.round_of(block, &status, request).await? else { return Ok(None) };
        Ok(Some(self.read_at(block, messages::beacon()).await?.time_of(round)))
    }

    /// Settles as much of the queue's head as one transaction can, and gives how many requests
    /// that was. It is `None` if none is waiting.
    pub async fn settle_next(
        &self,
        signer: &Signer,
        source: &impl Source,
    ) -> Result<Option<Receipt<u32>>> {
        // The best block, since a rival's settlement may not be final yet.
        let block = self.chain.best_hash().await?;
        let status = self.read_at(block, messages::status()).await?;
        let Some(round) = self.round_of(block, &status, status.settled + 1).await? else {
            return Ok(None);
        };
        let signature = if round == status.verified_round {
            // The contract ignores it, so the relays need not be up.
            [0; 64]
        } else {
            source.signature(&self.read_at(block, messages::beacon()).await?, round).await?
        };
        // Requests may join the round meanwhile, and the limit keeps the work within its weight.
        let all = messages::settle(round, signature, u32::MAX);
        let count = self.dry_run(signer.account(), all).await?.result?;
        self.send(signer, messages::settle(round, signature, count)).await.map(Some)
    }

    /// Waits until a request's settlement is final. Once it is 30 s overdue, `signer` settles it.
    pub async fn wait_for(
        &self,
        request: RequestId,
        signer: &Signer,
        source: &impl Source,
    ) -> Result<Settlement> {
        let mut last_success = tokio::time::Instant::now();
        loop {
            match self.wait_a_block(request, signer, source).await {
                Ok(Some(settlement)) => return Ok(settlement),
                Ok(None) => last_success = tokio::time::Instant::now(),
                Err(error) if may_pass(&error) && last_success.elapsed() < PATIENCE => {
                    tracing::debug!(request, %error, "still waiting");
                    tokio::time::sleep(POLL).await;
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// A request's settlement, or `None` while it waits. It walks the links back from the latest.
    pub async fn settlement(&self, request: RequestId) -> Result<Option<Settlement>> {
        let status = self.read(messages::status()).await?;
        if !(1..=status.requests).contains(&request) {
            return Err(Error::NoSuchRequest(request));
        }
        if request > status.settled {
            return Ok(None);
        }
        let mut number = status.latest_link;
        while number > 0 {
            let block = self.chain.block_events(self.address, number).await?;
            let mut records = block.events.iter();
            while let Some(record) = records.next() {
                if let ContractEvent::Game(Event::Settled { request: id, seed, settler }) =
                    record.event
                    && id == request
                {
                    let events = records
                        .take_while(|next| next.extrinsic == record.extrinsic)
                        .map(|next| next.event.clone())
                        .take_while(|next| {
                            !matches!(next, ContractEvent::Game(Event::Settled { .. }))
                        })
                        .collect();
                    return Ok(Some(Settlement { request, block: number, seed, settler, events }));
                }
            }
            number = block.link().map(|link| link.0).filter(|&link| link < number).unwrap_or(0);
        }
        Err(Error::unreadable(format!("the settlement of request {request}")))
    }

    async fn wait_a_block(
        &self,
        request: RequestId,
        signer: &Signer,
        source: &impl Source,
    ) -> Result<Option<Settlement>> {
        let head = self.chain.finalized_head().await?;
        if let Some(settlement) = self.settlement(request).await? {
            return Ok(Some(settlement));
        }
        let Some(due) = self.due_at(request).await? else { return Ok(None) };
        let overdue = now().max(self.chain.time().await?) >= due.saturating_add(KEEPERS_HEAD_START);
        if !overdue || self.settle_next(signer, source).await?.is_none() {
            self.chain.finalized_after(head.number, POLL).await?;
        }
        Ok(None)
    }

    async fn round_of(&self, block: Hash, status: &Status, id: RequestId) -> Result<Option<u64>> {
        let request = self.read_at(block, messages::request(id)).await?;
        let rebound = id <= status.rebound_through;
        Ok(request.map(|request| if rebound { status.rebound_round } else { request.round }))
    }
}

/// A rival's settlement can also leave a transaction with other work than its limits were for.
fn may_pass(error: &Error) -> bool {
    error.is_transient()
        || error.is_lost_race()
        || matches!(error, Error::Dropped | Error::Unconfirmed(_) | Error::Dispatch(_))
}
