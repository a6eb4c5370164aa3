//! Following one node, from the cursor until something fails.

use super::{
    node::{Node, Part},
    pace::Pace,
};
use crate::{Error, Position, Store, store::Advance};
use chimera_client::Deployment;
use futures::{FutureExt, StreamExt};
use std::{collections::VecDeque, convert::Infallible, time::Duration};
use tokio::time::{Instant, timeout};

/// How long without a new block before the node is asked for its head, and readiness is renewed.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// How long without a new block before another node, if there is one, gets its turn.
const STALL: Duration = Duration::from_secs(20);

pub(super) struct Session<'a, P> {
    store: &'a Store,
    node: Node,
    progress: &'a mut P,
    position: Position,
    pace: Pace,
    /// The highest finalized block heard of, and when the node was last asked for it.
    head: u32,
    asked_at: Instant,
}

impl<'a, P: FnMut(Position) + Send> Session<'a, P> {
    pub async fn run(
        store: &'a Store,
        deployment: &Deployment,
        url: &str,
        progress: &'a mut P,
    ) -> Result<Infallible, Error> {
        let position = store.resume().await?;
        let node = Node::connect(url, deployment, store.metrics().rpc_errors.clone()).await?;
        let (head, asked_at) = (node.head().await?, Instant::now());
        let mut session =
            Self { store, node, progress, position, pace: Pace::START, head, asked_at };
        session.check_history().await?;
        if head < position.block.max(deployment.block) {
            return Err(Error::NodeBehind(head));
        }
        session.node.check_code(deployment.code_hash).await?;
        tracing::info!(block = position.block, head, "connected");
        session.catch_up().await?;
        session.follow(deployment.nodes.len() > 1).await
    }

    /// A development chain that is made again has the same genesis, but other blocks.
    async fn check_history(&self) -> Result<(), Error> {
        match self.store.last_block_up_to(self.head).await? {
            Some((block, hash)) if hash != self.node.hash(block).await?.to_string() => {
                Err(Error::ChainReset(block))
            }
            _ => Ok(()),
        }
    }

    async fn follow(&mut self, has_alternative: bool) -> Result<Infallible, Error> {
        let mut heads = self.node.heads().await?;
        let mut moved = Instant::now();
        loop {
            let before = self.position.block;
            match timeout(HEARTBEAT, heads.next()).await {
                Ok(Some(Ok(head))) if head.number <= before => {}
                Ok(Some(Ok(head))) => {
                    self.head = head.number;
                    self.catch_up().await?;
                }
                Ok(Some(Err(error))) => {
                    self.store.metrics().rpc_errors.inc();
                    return Err(error.into());
                }
                // The chain may be idle, or the subscription dead.
                Ok(None) | Err(_) => {
                    heads = self.node.heads().await?;
                    self.ask_for_head().await?;
                    self.catch_up().await?;
                }
            }
            if self.position.block > before {
                moved = Instant::now();
            } else if has_alternative && moved.elapsed() > STALL {
                return Err(Error::NodeBehind(self.head));
            }
        }
    }

    async fn ask_for_head(&mut self) -> Result<(), Error> {
        (self.head, self.asked_at) = (self.node.head().await?.max(self.head), Instant::now());
        Ok(())
    }

    /// Commits even with no new block, since a commit renews readiness.
    async fn catch_up(&mut self) -> Result<(), Error> {
        let Position { block, time, .. } = self.position;
        if block == self.head {
            self.commit(Part { after: block, through: block, time, blocks: Vec::new() }).await?;
        }
        while self.position.block < self.head {
            self.index_through(self.head).await?;
        }
        Ok(())
    }

    async fn index_through(&mut self, last: u32) -> Result<(), Error> {
        let mut asked = self.position.block;
        // Whatever follows the latest link is idle, so it needs no splitting and no old state.
        let busy_until = if asked + 1 == last {
            asked
        } else {
            self.node.latest_link(self.node.hash(last).await?).await?
        };

        // Tasks, so that fetching goes on during a commit. Dropping a handle stops its task.
        let mut fetching = VecDeque::new();
        let mut fetched = None;
        loop {
            while asked < last && fetching.len() < self.pace.parts {
                let (node, through) = (self.node.clone(), asked.saturating_add(self.pace.span));
                let (through, fetch) = if self.pace.sweeps && asked < busy_until {
                    let through = through.min(busy_until);
                    (through, node.sweep(asked, through).boxed())
                } else {
                    let through = if through < busy_until { through } else { last };
                    (through, node.part(asked, through).boxed())
                };
                let (task, part) = fetch.remote_handle();
                tokio::spawn(task);
                fetching.push_back(part);
                asked = through;
            }
            if let Some(part) = fetched.take() {
                self.commit(part).await?;
            }
            let Some(part) = fetching.pop_front() else { return Ok(()) };
            let mut part = part.await?;
            self.adapt_to(&part);
            // Parts that are ready share a commit, so a writer that falls behind commits less often.
            while let Some(next) = fetching.front_mut().and_then(FutureExt::now_or_never) {
                fetching.pop_front();
                match next {
                    Ok(next) => {
                        self.adapt_to(&next);
                        part.append(next);
                    }
                    Err(error) => return self.commit(part).await.and(Err(error)),
                }
            }
            fetched = Some(part);
        }
    }

    fn adapt_to(&mut self, part: &Part) {
        self.pace.adapt(part.through - part.after, part.blocks.len(), self.node.is_willing());
    }

    async fn commit(&mut self, part: Part) -> Result<(), Error> {
        let Part { through, time, ref blocks, .. } = part;
        let head = self.head;
        self.position = self.store.advance(Advance { blocks, through, time, head }).await?;
        tracing::debug!(block = through, head, with_events = blocks.len(), "indexed");
        (self.progress)(self.position);
        // Reaching a head that is hours old, or one from a backlog of news, is not catching up.
        if self.asked_at.elapsed() > HEARTBEAT {
            self.ask_for_head().await?;
        }
        Ok(())
    }
}
