//! What sync asks of one node.

use crate::Error;
use chimera_client::{
    BlockLog, BlockRange, Chain, Deployment, Error as ChainError, Game, Hash, Head, messages,
};
use chimera_rules::protocol::Time;
use futures::{future::try_join_all, stream::BoxStream};
use prometheus_client::metrics::counter::Counter;
use std::sync::Arc;
use tokio::sync::Semaphore;

const LONGEST_RANGE: u32 = 128;
const BLOCKS_SWEPT_AT_ONCE: usize = 32;

#[derive(Clone)]
pub(super) struct Node {
    game: Game,
    errors: Counter,
    /// Shared by all sweeps, and given out in order, so that the earliest ends first.
    turns: Arc<Semaphore>,
}

/// The blocks after `after`, up to and including `through`.
pub(super) struct Part {
    pub after: u32,
    pub through: u32,
    /// The chain's time at `through`.
    pub time: Time,
    /// The blocks that have events, in order.
    pub blocks: Vec<BlockLog>,
}

impl Part {
    /// Adds the part that follows this one.
    pub fn append(&mut self, next: Self) {
        (self.through, self.time) = (next.through, next.time);
        self.blocks.extend(next.blocks);
    }
}

impl Node {
    pub async fn connect(
        url: &str,
        deployment: &Deployment,
        errors: Counter,
    ) -> Result<Self, Error> {
        let genesis_hash = Some(deployment.genesis_hash);
        let chain = Chain::connect_counting(vec![url.into()], genesis_hash, errors.clone()).await?;
        let turns = Arc::new(Semaphore::new(BLOCKS_SWEPT_AT_ONCE));
        Ok(Self { game: Game::new(chain, deployment.contract), errors, turns })
    }

    /// No request of this process has failed, as one would at a rate limit.
    pub fn is_willing(&self) -> bool {
        self.errors.get() == 0
    }

    pub async fn head(&self) -> Result<u32, Error> {
        Ok(self.chain().finalized_head().await?.number)
    }

    pub async fn heads(&self) -> Result<BoxStream<'static, Result<Head, ChainError>>, Error> {
        Ok(self.chain().finalized_heads().await?)
    }

    pub async fn hash(&self, block: u32) -> Result<Hash, Error> {
        Ok(self.chain().block_hash(block).await?)
    }

    /// The latest block up to `block` in which the contract emitted events.
    pub async fn latest_link(&self, block: Hash) -> Result<u32, Error> {
        Ok(self.game.read_at(block, messages::status()).await?.latest_link)
    }

    /// Also refuses a protocol that is newer than this release.
    pub async fn check_code(&self, expected: Hash) -> Result<(), Error> {
        let contract = self.game.address();
        match self.chain().code_hash(contract).await? {
            Some(found) if found == expected => Ok(self.game.version().await.map(drop)?),
            Some(found) => Err(ChainError::WrongCode { expected, found }.into()),
            None => Err(ChainError::NoContract(contract).into()),
        }
    }

    /// Enters a part at its last block and follows the links back, so idle blocks cost nothing.
    pub async fn part(self, after: u32, through: u32) -> Result<Part, Error> {
        // The last block gives the way in if it has events, and is all there is at the head.
        let last = self.events(through).await?;
        let hash = last.hash;
        let (next, time) = if last.events.is_empty() {
            let link = if through == after + 1 { after } else { self.latest_link(hash).await? };
            (link, self.chain().time_at(hash).await?)
        } else {
            last.earlier_link()?
        };
        let (node, block_range) = (&self, &self.block_range(after, next, through).await?);
        let fetch = |number| async move {
            let Some(block_range) = block_range else { return node.events(number).await };
            Ok(block_range.block_log(node.game.address(), number).await?)
        };
        let mut blocks = BlockLog::linked_back(next, after, fetch).await?;
        blocks.extend((!last.events.is_empty()).then_some(last));
        Ok(Part { after, through, time, blocks })
    }

    /// Reads every block of a part, many at once.
    pub async fn sweep(self, after: u32, through: u32) -> Result<Part, Error> {
        let block_range = self.chain().block_range(after, through).await?;
        let fetch = async |number| {
            let _turn = self.turns.acquire().await;
            Ok::<_, Error>(block_range.block_log(self.game.address(), number).await?)
        };
        let mut blocks = try_join_all((after + 1..=through).map(fetch)).await?;
        let last = blocks.last().expect("a part has a block");
        let time = match last.link() {
            Some((_, time)) => time,
            None => self.chain().time_at(last.hash).await?,
        };
        blocks.retain(|block| !block.events.is_empty());
        Ok(Part { after, through, time, blocks })
    }

    /// Looking up a whole part's hashes pays only where it is short, as it is when blocks are busy.
    async fn block_range(
        &self,
        after: u32,
        next: u32,
        through: u32,
    ) -> Result<Option<BlockRange>, Error> {
        if next <= after + 2 || through - after > LONGEST_RANGE {
            return Ok(None);
        }
        Ok(self.chain().block_range(after, next).await.map(Some)?)
    }

    async fn events(&self, block: u32) -> Result<BlockLog, Error> {
        Ok(self.chain().block_log(self.game.address(), block).await?)
    }

    fn chain(&self) -> &Chain {
        self.game.chain()
    }
}
