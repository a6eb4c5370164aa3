//! The best chain's latest blocks, from the last that can neither be dropped nor be news to the index.

use super::news::FeedBlock;
use chimera_client::{Hash, Head};
use chimera_rules::protocol::Address;
use std::{
    collections::VecDeque,
    sync::Arc,
    time::{Duration, Instant},
};

/// A node keeps the events of only twice as many, and the Hub finalizes within a quarter of them.
const MOST_BLOCKS: usize = 128;

pub struct Link {
    pub head: Head,
    pub parent: Hash,
    /// `None` if the game had no event in it.
    pub block: Option<Arc<FeedBlock>>,
    pub paid: Vec<Address>,
}

pub struct Trail {
    /// The number of the block before the first link.
    floor: u32,
    links: VecDeque<Link>,
}

impl Trail {
    /// `floor` must be final.
    pub fn above(floor: u32) -> Self {
        Self { floor, links: VecDeque::new() }
    }

    /// Reads back from `best` to a block that is known, and gives the links that are new, oldest
    /// first. If there are too many to hold, or to read within `patience`, the floor rises over the oldest. A failure changes nothing.
    pub async fn follow<E, F: Future<Output = Result<Link, E>>>(
        &mut self,
        best: Head,
        patience: Duration,
        read: impl Fn(Head) -> F,
    ) -> Result<impl Iterator<Item = &Link>, E> {
        let (mut fresh, mut head, began) = (Vec::new(), best, Instant::now());
        while head.number > self.floor && !self.has(head) && fresh.len() < MOST_BLOCKS {
            let link = read(head).await?;
            head = Head { number: head.number - 1, hash: link.parent };
            fresh.push(link);
            if began.elapsed() >= patience {
                break;
            }
        }
        if self.has(head) {
            self.links.retain(|link| link.head.number <= head.number);
        } else {
            *self = Self::above(head.number.max(self.floor));
        }
        let known = self.links.len();
        self.links.extend(fresh.into_iter().rev());
        Ok(self.links.range(known..))
    }

    fn has(&self, head: Head) -> bool {
        self.links.iter().any(|link| link.head == head)
    }

    /// Whether it has every block after `first`, up to `last`.
    pub fn covers(&self, first: u32, last: u32) -> bool {
        self.floor <= first && last <= self.floor + self.links.len() as u32
    }

    /// Lets go of the blocks up to `number`, which must be final, and of any more than it may hold.
    pub fn forget_through(&mut self, number: u32) {
        while self.links.len() > MOST_BLOCKS || (self.floor < number && !self.links.is_empty()) {
            self.links.pop_front();
            self.floor += 1;
        }
    }

    pub fn floor(&self) -> u32 {
        self.floor
    }

    pub fn blocks_after(&self, number: u32) -> Vec<Arc<FeedBlock>> {
        let blocks = self.links.iter().filter_map(|link| link.block.clone());
        blocks.filter(|block| block.number > number).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Forks part after block 2.
    fn head(number: u32, fork: u8) -> Head {
        let mut hash = [if number > 2 { fork } else { 0 }; 32];
        hash[1..5].copy_from_slice(&number.to_le_bytes());
        Head { number, hash: Hash(hash) }
    }

    async fn read(at @ Head { number, hash }: Head) -> Result<Link, ()> {
        let block = Arc::new(FeedBlock { number, hash, events: vec![], contests: vec![] });
        let parent = head(number - 1, hash.0[0]).hash;
        Ok(Link { head: at, parent, block: Some(block), paid: vec![] })
    }

    async fn news(trail: &mut Trail, best: Head) -> Vec<Head> {
        trail.follow(best, Duration::MAX, read).await.unwrap().map(|link| link.head).collect()
    }

    fn held(trail: &Trail) -> Vec<Head> {
        let blocks = trail.blocks_after(0);
        blocks.iter().map(|block| Head { number: block.number, hash: block.hash }).collect()
    }

    #[tokio::test]
    async fn each_block_is_news_once_and_a_reorg_replaces_only_its_fork() {
        let mut trail = Trail::above(1);
        assert_eq!(news(&mut trail, head(4, 0)).await, [head(2, 0), head(3, 0), head(4, 0)]);
        assert_eq!(news(&mut trail, head(4, 0)).await, []);
        assert_eq!(news(&mut trail, head(3, 1)).await, [head(3, 1)]);
        assert_eq!(held(&trail), [head(2, 0), head(3, 1)]);

        trail.forget_through(2);
        assert_eq!(news(&mut trail, head(4, 0)).await, [head(3, 0), head(4, 0)]);
        assert_eq!(held(&trail), [head(3, 0), head(4, 0)]);
        assert!(trail.covers(2, 4) && !trail.covers(1, 4) && !trail.covers(2, 5));
    }

    #[tokio::test]
    async fn a_failed_read_loses_nothing() {
        let mut trail = Trail::above(1);
        let failing = async |at: Head| if at.number == 2 { Err(()) } else { read(at).await };
        assert!(trail.follow(head(3, 0), Duration::MAX, failing).await.is_err());
        assert_eq!(news(&mut trail, head(3, 0)).await, [head(2, 0), head(3, 0)]);
    }

    #[tokio::test]
    async fn a_slow_node_is_caught_up_with_by_leaving_a_gap() {
        let mut trail = Trail::above(1);
        assert_eq!(trail.follow(head(50, 0), Duration::ZERO, read).await.unwrap().count(), 1);
        assert!(!trail.covers(1, 50) && trail.covers(49, 50));
        assert_eq!(news(&mut trail, head(51, 0)).await, [head(51, 0)]);
    }

    #[tokio::test]
    async fn a_long_absence_leaves_a_gap_and_not_a_long_read() {
        let mut trail = Trail::above(1);
        news(&mut trail, head(2, 0)).await;
        assert_eq!(news(&mut trail, head(1000, 0)).await.len(), MOST_BLOCKS);
        assert!(!trail.covers(2, 1000) && trail.covers(1000 - MOST_BLOCKS as u32, 1000));
    }
}
