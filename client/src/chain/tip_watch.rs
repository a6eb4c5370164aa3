//! One subscription to a chain's best and finalized blocks, shared by all users of a connection. It
//! also makes the connection leave a node that falls behind.

use super::{Chain, Head, Tips, node::Node, rpc_error, socket::connection_error};
use crate::{Error, Hash, Result, error::SILENCE};
use futures::{StreamExt, TryStreamExt, stream};
use std::{collections::VecDeque, sync::Arc, time::Duration};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;

/// After this long with no notice, the node is polled, to tell an idle chain from a dead socket.
const HEARTBEAT: Duration = Duration::from_secs(4);
const AFTER_FAILURE: Duration = Duration::from_millis(250);
/// When the best block stands still this long (four Hub blocks), the node is compared with the
/// others. That is far less than a match's shortest window, so a frozen node can't cause a forfeit.
const STANDSTILL: Duration = Duration::from_secs(8);
/// Nodes are compared at least this often, to catch one that is slow or has stopped finalizing.
const BETWEEN_COMPARISONS: Duration = Duration::from_secs(30);
/// The most blocks whose hashes are looked up while they wait for finality.
const MOST_UNFINALIZED: u32 = 256;

pub struct TipWatch {
    status: watch::Receiver<TipsStatus>,
    _task: AbortOnDropHandle<()>,
}

#[derive(Clone)]
struct TipsStatus {
    tips: Option<Tips>,
    /// When the best block last changed.
    moved_at: Instant,
    /// False while the node is being polled or can't be reached, since `tips` may then be stale.
    is_current: bool,
    /// When the last failed attempt began, and its error.
    failure: Option<(Instant, Error)>,
}

impl TipWatch {
    pub fn start(node: Arc<Node>) -> Self {
        let (sender, status) = watch::channel(TipsStatus {
            tips: None,
            moved_at: Instant::now(),
            is_current: false,
            failure: None,
        });
        let task = tokio::spawn(async move {
            tokio::join!(keep_listening(&node, &sender), keep_comparing(&node, &sender));
        });
        Self { status, _task: AbortOnDropHandle::new(task) }
    }

    /// Waits for current tips. A failure from before this call is ignored, since the node may be back.
    pub async fn tips(&self) -> Result<Tips> {
        let (asked, mut status) = (Instant::now(), self.status.clone());
        loop {
            match &*status.borrow_and_update() {
                TipsStatus { tips: Some(tips), is_current: true, .. } => return Ok(*tips),
                TipsStatus { failure: Some((began, error)), .. } if *began >= asked => {
                    return Err(error.clone());
                }
                _ => {}
            }
            status.changed().await.expect("the task lives as long as its handle");
        }
    }

    /// The latest tips, however stale, with no wait.
    pub fn known(&self) -> Option<Tips> {
        self.status.borrow().tips
    }

    /// How long the best block has stood still.
    pub fn standstill(&self) -> Duration {
        self.status.borrow().moved_at.elapsed()
    }
}

/// Wakes its holder at each new best or finalized block.
pub struct NewBlocks {
    status: watch::Receiver<TipsStatus>,
    last: Option<Tips>,
}

impl NewBlocks {
    pub fn new(chain: &Chain) -> Self {
        Self { status: chain.tip_watch().status.clone(), last: None }
    }

    /// Returns once the tips have changed since the last call, or after `patience`. The first call
    /// returns as soon as any tips are known, so that no earlier block is missed.
    pub async fn wait(&mut self, patience: Duration) {
        let last = self.last;
        if let Ok(Ok(status)) =
            timeout(patience, self.status.wait_for(|status| status.tips != last)).await
        {
            self.last = status.tips;
        }
    }
}

async fn keep_listening(node: &Node, status: &watch::Sender<TipsStatus>) {
    loop {
        let began = Instant::now();
        if let Err(error) = listen(node, status).await {
            tracing::debug!(%error, "no news of blocks");
            status.send_modify(|status| {
                (status.is_current, status.failure) = (false, Some((began, error)))
            });
            sleep(AFTER_FAILURE).await;
        }
    }
}

/// Returns `Ok` when the subscriptions have missed a block, so that the caller subscribes again.
async fn listen(node: &Node, status: &watch::Sender<TipsStatus>) -> Result<()> {
    let start = async {
        let (best, finalized, best_chain) = tokio::join!(
            node.methods.chain_subscribe_new_heads(),
            node.methods.chain_subscribe_finalized_heads(),
            BestChain::read(node),
        );
        Ok((best, finalized, best_chain?))
    };
    let (best, finalized, mut best_chain) = with_short_timeout(node, start).await?;
    // A node that refuses subscriptions is still polled at each heartbeat.
    let [best, finalized] = [(best, false), (finalized, true)].map(|(headers, is_final)| {
        stream::iter(headers).flatten().map_ok(move |header| (header, is_final))
    });
    let mut news = stream::select(best, finalized).chain(stream::pending());
    loop {
        status.send_modify(|status| status.set_tips(best_chain.tips));
        let Ok(Some(next)) = timeout(HEARTBEAT, news.next()).await else {
            status.send_modify(|status| status.is_current = false);
            if with_short_timeout(node, node.tips()).await? == best_chain.tips {
                continue;
            }
            return Ok(());
        };
        let (header, is_final) = next.map_err(rpc_error)?;
        if !best_chain.add_header(Head::of(&header), Hash(header.parent_hash.0), is_final) {
            best_chain = with_short_timeout(node, BestChain::read(node)).await?;
        }
    }
}

/// Every reader of the tips waits on these calls, so they time out sooner than other calls.
async fn with_short_timeout<T>(node: &Node, calls: impl Future<Output = Result<T>>) -> Result<T> {
    match timeout(STANDSTILL, calls).await {
        Ok(answer) => answer,
        Err(_) => Err(connection_error(&node.connection.url().await, SILENCE)),
    }
}

async fn keep_comparing(node: &Node, status: &watch::Sender<TipsStatus>) {
    while node.connection.has_spare() {
        let since = Instant::now();
        let due =
            || (status.borrow().moved_at.max(since) + STANDSTILL).min(since + BETWEEN_COMPARISONS);
        while Instant::now() < due() {
            tokio::time::sleep_until(due()).await;
        }
        node.connection.leave_if_behind(|| status.borrow().tips).await;
    }
}

impl TipsStatus {
    fn set_tips(&mut self, tips: Tips) {
        if self.tips.is_none_or(|known| known.best != tips.best) {
            self.moved_at = Instant::now();
        }
        (self.tips, self.is_current, self.failure) = (Some(tips), true, None);
    }
}

/// The best chain from its finalized block on. Knowing it lets new headers update the tips with no
/// RPC call.
struct BestChain {
    tips: Tips,
    /// Oldest first.
    unfinalized: VecDeque<Hash>,
}

impl BestChain {
    async fn read(node: &Node) -> Result<Self> {
        let tips @ Tips { finalized, best } = node.tips().await?;
        let last = best.number.min(finalized.number + MOST_UNFINALIZED);
        let unfinalized = match finalized.number < last {
            true => node.block_hashes(finalized.number + 1, last).await?.into(),
            false => VecDeque::new(),
        };
        Ok(Self { tips, unfinalized })
    }

    /// Returns false for a block on another fork or after a gap. The tips must then be read from
    /// the node.
    fn add_header(&mut self, head: Head, parent: Hash, is_final: bool) -> bool {
        if head.number <= self.tips.finalized.number {
            return true;
        }
        if parent == self.tips.best.hash {
            self.tips.best = head;
            self.unfinalized.push_back(head.hash);
        }
        let Some(place) = self.unfinalized.iter().position(|hash| *hash == head.hash) else {
            return false;
        };
        if is_final {
            self.tips.finalized = head;
            self.unfinalized.drain(..=place);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn head(number: u8, fork: u8) -> Head {
        Head { number: number.into(), hash: Hash([number + 100 * fork; 32]) }
    }

    #[test]
    fn the_best_chain_follows_its_own_fork_in_any_order_and_no_other() {
        let tips = |finalized, best| Tips { finalized: head(finalized, 0), best: head(best, 0) };
        let mut best_chain = BestChain { tips: tips(1, 1), unfinalized: VecDeque::new() };
        for (number, is_final, expected) in [
            (2, true, tips(2, 2)),
            (2, false, tips(2, 2)),
            (3, false, tips(2, 3)),
            (4, false, tips(2, 4)),
            (3, true, tips(3, 4)),
        ] {
            assert!(best_chain.add_header(head(number, 0), head(number - 1, 0).hash, is_final));
            assert_eq!(best_chain.tips, expected);
        }
        assert!(!best_chain.add_header(head(4, 1), head(3, 0).hash, true), "a rival was finalized");
        assert!(!best_chain.add_header(head(6, 0), head(5, 0).hash, false), "a block was missed");
    }
}
