//! Finding out how a request was settled.

use super::Game;
use crate::{BlockLog, Error, Result, messages};
use chimera_play::Event;
use chimera_rules::{
    Card, Seed,
    protocol::{Address, CardId, Request, RequestId, Status},
};

/// How a request was settled.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Settlement {
    pub request: RequestId,
    pub block: u32,
    pub seed: Seed,
    /// Who sent the settlement, and earned the fee.
    pub settler: Address,
    /// The request's results: the events after its `Settled`, up to the next one or the
    /// transaction's end.
    pub events: Vec<Event>,
}

impl Settlement {
    pub fn minted(&self) -> Vec<(CardId, Card)> {
        let minted = |event: &Event| match event {
            Event::Minted { id, card, .. } => Some((*id, *card)),
            _ => None,
        };
        self.events.iter().filter_map(minted).collect()
    }

    fn in_block(block: &BlockLog, request: RequestId) -> Option<Self> {
        let mut records = block.events.iter();
        let (extrinsic, seed, settler) = records.find_map(|(extrinsic, event)| match *event {
            Event::Settled { request: id, seed, settler } if id == request => {
                Some((*extrinsic, seed, settler))
            }
            _ => None,
        })?;
        let events = records
            .take_while(|(next, _)| *next == extrinsic)
            .map(|(_, event)| event.clone())
            .take_while(|next| !matches!(next, Event::Settled { .. }))
            .collect();
        Some(Self { request, block: block.number, seed, settler, events })
    }
}

impl Game {
    /// A request's settlement, or `None` until that is final. Fails with [`Error::Refunded`] if the
    /// request was voided instead.
    pub async fn settlement(&self, request: RequestId) -> Result<Option<Settlement>> {
        let status = self.read(messages::status()).await?;
        if !(1..=status.requests).contains(&request) {
            return Err(Error::NoSuchRequest(request));
        }
        self.settlement_before(&status, request).await
    }

    /// A request's settlement, as soon as its result can't change: the request is final, and some
    /// block has settled it. If that block is dropped, another gives the same seed, cards and
    /// fight, though its number and its settler may differ.
    pub async fn certain_settlement(&self, request: RequestId) -> Result<Option<Settlement>> {
        // The finalized block is read first, so that the best block is sure to descend from it.
        let finalized = self.read(messages::status()).await?;
        let best = self.read_best(messages::status()).await?;
        if !(1..=best.requests).contains(&request) {
            return Err(Error::NoSuchRequest(request));
        }
        if request > finalized.requests {
            return Ok(None);
        }
        match self.settlement_before(&best, request).await {
            // The settling block was dropped during the search.
            Err(Error::Pruned | Error::Unreadable(_)) if request > finalized.settled => Ok(None),
            found => found,
        }
    }

    /// What a settled request asked for. The contract deletes settled requests, so this reads the
    /// event.
    pub async fn request_of(&self, settlement: &Settlement) -> Result<Request> {
        let wanted = settlement.request;
        let block =
            self.first_block_where(settlement.block, |status| status.requests >= wanted).await?;
        let request = block.events.into_iter().find_map(|(_, event)| match event {
            Event::Requested { id, request } if id == wanted => Some(request),
            _ => None,
        });
        request.ok_or(Error::Pruned)
    }

    async fn settlement_before(
        &self,
        status: &Status,
        request: RequestId,
    ) -> Result<Option<Settlement>> {
        if request > status.settled {
            return Ok(None);
        }
        let block =
            self.first_block_where(status.latest_link, |then| then.settled >= request).await?;
        if block.events.iter().any(|(_, event)| *event == Event::Refunded { request }) {
            return Err(Error::Refunded(request));
        }
        Settlement::in_block(&block, request).ok_or(Error::Pruned).map(Some)
    }

    /// The events of the first block whose status satisfies `reached`. Block `latest` must satisfy it.
    ///
    /// The search steps back by doubling strides and then bisects, so its reads grow with the
    /// logarithm of the block's age. A pruned block counts as too early.
    async fn first_block_where(
        &self,
        mut latest: u32,
        reached: impl Fn(&Status) -> bool,
    ) -> Result<BlockLog> {
        let (mut too_early, mut stride) = (0, 1u32);
        while latest - too_early > 1 {
            let number = latest - stride.min((latest - too_early) / 2);
            let block = self.chain().block_hash(number).await?;
            match self.read_at(block, messages::status()).await {
                // The status hasn't changed since the last block with events, so skip back to that
                // block.
                Ok(status) if reached(&status) => {
                    latest = status.latest_link.clamp(too_early + 1, number);
                }
                // Before the deployment there is no status to read.
                Ok(_) | Err(Error::Pruned | Error::Unreadable(_)) => too_early = number,
                Err(error) => return Err(error),
            }
            stride = stride.saturating_mul(2);
        }
        self.chain().block_log(self.address(), latest).await
    }
}
