//! Which of a chain's nodes to use.
//!
//! A node that has stopped syncing still answers, and only a comparison shows that it is behind. So
//! all nodes are asked at once.

use super::{Head, Tips, socket::Socket};
use crate::{Error, Hash, Result};
use futures::{StreamExt, stream::FuturesUnordered};
use std::{collections::BTreeMap, time::Duration};
use tokio::time::{Instant, timeout_at};

/// How long the other nodes are waited for, once one has answered.
const STRAGGLERS_TIME: Duration = Duration::from_secs(2);

/// A node that has answered.
pub struct Candidate {
    pub socket: Socket,
    pub genesis_hash: Hash,
    /// `None` if there is no other node to compare with.
    pub tips: Option<Tips>,
}

/// The first of `urls` that answers, is on the chain, and is behind none of the others.
pub async fn choose(urls: &[&str], genesis: Option<Hash>, reads_tips: bool) -> Result<Candidate> {
    let dial =
        async |place: usize| (place, Candidate::dial(urls[place], genesis, reads_tips).await);
    let mut dials: FuturesUnordered<_> = (0..urls.len()).map(dial).collect();
    let (mut answered, mut failed) = (BTreeMap::new(), BTreeMap::new());
    let mut deadline = None;
    while let Some((place, dialled)) = match deadline {
        Some(deadline) => timeout_at(deadline, dials.next()).await.unwrap_or(None),
        None => dials.next().await,
    } {
        match dialled {
            Ok(candidate) => {
                deadline.get_or_insert(Instant::now() + STRAGGLERS_TIME);
                answered.insert(place, candidate);
            }
            Err(error) => drop(failed.insert(place, error)),
        }
    }
    let better = |chosen: Candidate, next: Candidate| {
        let is_better = next.genesis_hash == chosen.genesis_hash && next.is_ahead_of(chosen.tips);
        if is_better { next } else { chosen }
    };
    let no_url = || Error::Connection { url: "no URL".into(), reason: "none was given".into() };
    let failure = || failed.pop_last().map_or_else(no_url, |(_, error)| error);
    answered.into_values().reduce(better).ok_or_else(failure)
}

impl Candidate {
    async fn dial(url: &str, genesis: Option<Hash>, reads_tips: bool) -> Result<Self> {
        let socket = Socket::open(url).await?;
        let tips = async { if reads_tips { socket.tips().await.map(Some) } else { Ok(None) } };
        match (tokio::join!(socket.genesis_hash(), tips), genesis) {
            ((Ok(found), _), Some(expected)) if found != expected => {
                Err(Error::WrongChain { expected, found })
            }
            ((genesis_hash, tips), _) => {
                Ok(Self { genesis_hash: genesis_hash?, tips: tips?, socket })
            }
        }
    }

    /// Small leads don't count: healthy nodes hear of a block a moment apart, and the Hub finalizes
    /// several blocks at a time.
    pub fn is_ahead_of(&self, other: Option<Tips>) -> bool {
        self.tips.zip(other).is_none_or(|(own, other)| {
            let lead = |own: Head, other: Head| i64::from(own.number) - i64::from(other.number);
            // The best block counts first, or two nodes could each be ahead of the other.
            match lead(own.best, other.best) {
                -1..=1 => lead(own.finalized, other.finalized) > 6,
                blocks => blocks > 0,
            }
        })
    }
}
