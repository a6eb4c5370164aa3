//! Block links. A block's first event names the previous block that had any, and the contract's
//! status names the latest, so the game's history is found without reading idle blocks.

use crate::{AnyEvent, BlockEvents, BlockLog, ContractEvent, Error, Game, Result, messages};
use chimera_rules::protocol::{Event, Status, Time};
use futures::TryFutureExt;

impl BlockEvents {
    /// The previous block with events (or 0) and this block's time, unless this one has none.
    pub fn link(&self) -> Option<(u32, Time)> {
        match self.events.first()?.event {
            ContractEvent::Game(Event::Linked { previous, time }) => Some((previous, time)),
            _ => None,
        }
    }

    /// As [`BlockEvents::link`], for a block that must have one. A link must lead back, or
    /// following links would never end.
    pub fn earlier_link(&self) -> Result<(u32, Time)> {
        leading_back(self.link(), self.number)
    }
}

impl BlockLog {
    /// As [`BlockEvents::link`].
    pub fn link(&self) -> Option<(u32, Time)> {
        match self.events.first()?.1 {
            AnyEvent::Game(Event::Linked { previous, time }) => Some((previous, time)),
            _ => None,
        }
    }

    /// As [`BlockEvents::earlier_link`].
    pub fn earlier_link(&self) -> Result<(u32, Time)> {
        leading_back(self.link(), self.number)
    }

    /// Every block with events that is later than `after`, in order, found from the `latest` of them.
    /// `fetch` gives a block's events.
    pub async fn follow_links<E: From<Error>, F: Future<Output = Result<Self, E>>>(
        latest: u32,
        after: u32,
        fetch: impl Fn(u32) -> F,
    ) -> Result<Vec<Self>, E> {
        let (mut blocks, mut next) = (Vec::new(), latest);
        while next > after {
            let block = fetch(next).await?;
            (next, _) = block.earlier_link()?;
            blocks.push(block);
        }
        blocks.reverse();
        Ok(blocks)
    }
}

fn leading_back(link: Option<(u32, Time)>, block: u32) -> Result<(u32, Time)> {
    let link = link.filter(|&(previous, _)| previous < block);
    link.ok_or_else(|| Error::unreadable(format!("block {block}'s link")))
}

/// As [`BlockLog::follow_links`], with protocol 1's events alone.
pub async fn follow_links<E: From<Error>, F: Future<Output = Result<BlockEvents, E>>>(
    latest: u32,
    after: u32,
    fetch: impl Fn(u32) -> F,
) -> Result<Vec<BlockEvents>, E> {
    let fetch = move |number| fetch(number).map_ok(BlockLog::from);
    let blocks = BlockLog::follow_links(latest, after, fetch).await?;
    Ok(blocks.into_iter().map(BlockEvents::from).collect())
}

impl Game {
    /// The events of the first block whose status has `reached` something, which block `latest` has.
    ///
    /// It steps back by doubling strides and then halves the gap, so its reads grow with the
    /// logarithm of the block's age. A block whose state the node has discarded counts as too early.
    pub(crate) async fn first_block(
        &self,
        mut latest: u32,
        reached: impl Fn(&Status) -> bool,
    ) -> Result<BlockEvents> {
        let (mut too_early, mut stride) = (0, 1u32);
        while latest - too_early > 1 {
            let number = latest - stride.min((latest - too_early) / 2);
            let block = self.chain().block_hash(number).await?;
            match self.read_at(block, messages::status()).await {
                // Its status has been the same since its last block with events.
                Ok(status) if reached(&status) => {
                    latest = status.latest_link.clamp(too_early + 1, number);
                }
                // Before the deployment there is no status to read.
                Ok(_) | Err(Error::Pruned | Error::Unreadable(_)) => too_early = number,
                Err(error) => return Err(error),
            }
            stride = stride.saturating_mul(2);
        }
        self.chain().block_events(self.address(), latest).await
    }
}
