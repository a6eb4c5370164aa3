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
const STALL: Duration = Duration::from_secs(60);

pub(super) struct Session<'a, P> {
    store: &'a Store,
    node: Node,
    progress: &'a mut P,
    position: Position,
    pace: Pace,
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
        let mut session = Self { store, node, progress, position, pace: Pace::START };
        let head = session.node.head().await?;
        session.check_history(head).await?;
        if head < position.block.max(deployment.block) {
            return Err(Error::NodeBehind(head));
        }
        session.node.check_code(deployment.code_hash).await?;
        tracing::info!(block = position.block, head, "catching up");
        session.catch_up(head).await?;
        tracing::info!(block = head, "caught up");
        session.follow(deployment.nodes.len() > 1).await
    }

    /// A development chain that is made again has the same genesis, but other blocks.
    async fn check_history(&self, head: u32) -> Result<(), Error> {
        match self.store.last_block_up_to(head).await? {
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
            let mut news = timeout(HEARTBEAT, heads.next()).await.ok();
            // Only the newest matters of those that came during the last commit.
            while let Some(Some(Ok(_))) = news {
                let Some(newer) = heads.next().now_or_never() else { break };
                news = Some(newer);
            }
            let head = match news.flatten() {
                Some(Ok(head)) => head.number,
                Some(Err(error)) => {
                    self.store.metrics().rpc_errors.inc();
                    return Err(error.into());
                }
                // The chain may be idle, or the subscription dead.
                None => {
                    heads = self.node.heads().await?;
                    self.node.head().await?
                }
            };
            if head > self.position.block {
                moved = Instant::now();
            } else if has_alternative && moved.elapsed() > STALL {
                return Err(Error::NodeBehind(head));
            }
            if head >= self.position.block {
                self.catch_up(head).await?;
            }
        }
    }

    async fn catch_up(&mut self, head: u32) -> Result<(), Error> {
        let Position { block: mut asked, time, .. } = self.position;
        if asked == head {
            return self
                .commit(Part { after: head, through: head, time, blocks: vec![] }, head)
                .await;
        }
        // Whatever follows the latest link is idle, so it needs no splitting and no old state.
        let busy_until =
            if asked + 1 == head { asked } else { self.node.latest_link(head).await? };

        // Tasks, so that fetching goes on during a commit. Dropping a handle stops its task.
        let mut fetching = VecDeque::new();
        loop {
            while asked < head && fetching.len() < self.pace.parts {
                let through = asked.saturating_add(self.pace.span);
                let through = if through < busy_until { through } else { head };
                let (task, part) = self.node.clone().part(asked, through).remote_handle();
                tokio::spawn(task);
                fetching.push_back(part);
                asked = through;
            }
            let Some(part) = fetching.pop_front() else { return Ok(()) };
            let part = part.await?;
            self.pace.adapt(part.through - part.after, part.blocks.len());
            self.commit(part, head).await?;
        }
    }

    async fn commit(&mut self, part: Part, head: u32) -> Result<(), Error> {
        let Part { through, time, ref blocks, .. } = part;
        self.position = self.store.advance(Advance { blocks, through, time, head }).await?;
        tracing::debug!(block = through, head, with_events = blocks.len(), "indexed");
        (self.progress)(self.position);
        Ok(())
    }
}
