//! Watches the chain and the index, and writes the feed's editions.

use super::{
    news::{Edition, FeedBlock, IndexStatus, News},
    trail::{Link, Trail},
};
use crate::{
    Site,
    error::Error,
    status::{self, ChainStatus},
};
use chimera_client::{Game, Happenings, Head, NewBlocks};
use chimera_indexer::Position;
use chimera_play::view::{ContestSummary, EventFields};
use chimera_rules::protocol::{Address, Kind};
use futures::TryStreamExt;
use std::{
    collections::BTreeSet,
    sync::Arc,
    time::{Duration, SystemTime},
};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};

/// With the time that a look may take, a listener hears something well within 15 s.
const HEARTBEAT: Duration = Duration::from_secs(5);
/// After a failure or a gap. Each gap makes every page read everything again.
const BREATHER: Duration = Duration::from_secs(1);
/// Catching up with a distant node must end well within the time that a look may take.
const TO_CATCH_UP: Duration = Duration::from_secs(2);
/// A reload must not cost a fresh read of every block that is not final.
const LINGER: Duration = Duration::from_secs(30);
/// A working indexer takes a fraction of this to index a finalized block.
const INDEX_PATIENCE: Duration = Duration::from_secs(8);

struct Reporter {
    site: Site,
    /// `None` until the node has first answered.
    trail: Option<Trail>,
    position: Position,
    gaps: u32,
    /// How many seconds the chain's clock is ahead of this machine's.
    lead: f64,
    /// The finalized block that the index must reach next, and when it was first seen.
    index_target: (u32, Instant),
}

/// Runs until the feed has had no listener for a while.
pub async fn report(site: Site) {
    let mut new_blocks = NewBlocks::new(site.game.chain());
    let (_never_sent, no_index) = watch::channel(Position::default());
    let mut positions = site.index.as_ref().map_or(no_index, |index| index.store.subscribe());
    let (feed, position, mut heard_at) = (site.feed.clone(), *positions.borrow(), Instant::now());
    let index_target = (0, Instant::now());
    let mut reporter = Reporter { site, trail: None, position, gaps: 0, lead: 0.0, index_target };
    loop {
        // The index is read before the chain, so that it can't be ahead of the blocks that are seen.
        let (position, gaps) = (*positions.borrow_and_update(), reporter.gaps);
        let (news, unindexed) = reporter.look(position).await;
        let is_troubled = news.chain.is_none() || news.gaps != gaps;
        if feed.publish(Edition::new(news, unindexed)) {
            heard_at = Instant::now();
        } else if heard_at.elapsed() > LINGER && feed.sign_off() {
            return;
        }
        tokio::select! {
            () = sleep(BREATHER), if is_troubled => {}
            () = new_blocks.wait(HEARTBEAT), if !is_troubled => {}
            Ok(_) = positions.wait_for(|it| it.block != position.block), if !is_troubled => {}
        }
    }
}

impl Reporter {
    /// Also gives the blocks that the index lacks.
    async fn look(&mut self, position: Position) -> (News, Vec<Arc<FeedBlock>>) {
        let read = timeout(status::NODE_TIMEOUT, self.read_chain(position.block)).await;
        let (chain, blocks, paid) = match read {
            Ok(Ok((chain, blocks, paid))) => (Some(chain), blocks, paid),
            _ => Default::default(),
        };

        let before = std::mem::replace(&mut self.position, position);
        let was_seen = |trail: &Trail| trail.covers(before.block, position.last_event_block());
        let has_news = position.last_event != before.last_event;
        let was_rebuilt = before.needs_rebuild() && !position.needs_rebuild();
        self.gaps +=
            u32::from(was_rebuilt || (has_news && !self.trail.as_ref().is_some_and(was_seen)));
        if let Some((trail, chain)) = self.trail.as_mut().zip(chain) {
            trail.forget_through(position.block.min(chain.finalized));
        }

        let unindexed = self.trail.iter().flat_map(|trail| trail.blocks_after(position.block));
        let unindexed: Vec<_> = unindexed.collect();
        let (now, index) = (wall_clock() + self.lead, self.index_status(chain));
        let hashes = unindexed.iter().map(|block| block.hash).collect();
        (News { now, chain, index, gaps: self.gaps, blocks, unindexed: hashes, paid }, unindexed)
    }

    /// The chain's status, with the blocks and the payments that are new.
    async fn read_chain(
        &mut self,
        indexed: u32,
    ) -> Result<(ChainStatus, Vec<Arc<FeedBlock>>, Vec<Address>), Error> {
        let game = &self.site.game;
        let tips = game.chain().tips().await?;
        let (status, clock) =
            tokio::join!(status::read(&self.site, tips), game.chain().development_clock());
        let (status, now) = (status?, clock.map_or(wall_clock(), |clock| clock.as_secs_f64()));
        self.lead = now.max(status.time as f64) - wall_clock();
        let Some(trail) = &mut self.trail else {
            // Pages wait for their first message, so the blocks that are not final go in the second.
            self.trail = Some(Trail::above(tips.finalized.number.min(indexed)));
            return Ok((status, Vec::new(), Vec::new()));
        };
        let (floor, mut blocks, mut paid) = (trail.floor(), Vec::new(), BTreeSet::new());
        for link in trail.follow(tips.best, TO_CATCH_UP, |head| read_link(game, head)).await? {
            blocks.extend(link.block.clone());
            paid.extend(&link.paid);
        }
        self.gaps += u32::from(trail.floor() != floor);
        Ok((status, blocks, paid.into_iter().collect()))
    }

    fn index_status(&mut self, chain: Option<ChainStatus>) -> IndexStatus {
        let position @ Position { block, last_event, .. } = self.position;
        if block >= self.index_target.0 {
            self.index_target = (chain.map_or(block, |chain| chain.finalized), Instant::now());
        }
        let behind = !position.is_ready() || self.index_target.1.elapsed() > INDEX_PATIENCE;
        IndexStatus { block, last_event, last_event_block: position.last_event_block(), behind }
    }
}

fn wall_clock() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

async fn read_link(game: &Game, head @ Head { number, hash }: Head) -> Result<Link, Error> {
    let Happenings { parent, log, paid } = game.chain().happenings(game.address(), head).await?;
    let ids: BTreeSet<_> = log.events.iter().filter_map(|(_, event)| event.contest()).collect();
    let mut contests = Vec::new();
    for kind in [Kind::Duel, Kind::Match] {
        let numbers = ids.iter().filter(|id| id.kind == kind).map(|id| id.number).collect();
        for contest in game.contests_at(hash, kind, numbers).try_collect::<Vec<_>>().await? {
            contests.push(ContestSummary::new(&contest, game.settings().await?));
        }
    }
    let events: Vec<_> = log.events.into_iter().filter_map(|(_, it)| EventFields::of(it)).collect();
    let block =
        (!events.is_empty()).then(|| Arc::new(FeedBlock { number, hash, events, contests }));
    Ok(Link { head, parent, block, paid })
}
