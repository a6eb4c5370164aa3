//! Finding overdue duels without reading every duel in every block.

use super::View;
use crate::{Game, Result, messages};
use chimera_rules::protocol::{DuelId, DuelStage, Time};
use std::collections::BTreeSet;

/// So that a long history, read once after each start, does not hold up settling.
const READS_PER_TURN: usize = 32;

#[derive(Default)]
pub struct Watchlist {
    /// Every duel up to this one has been read.
    read_through: DuelId,
    /// Unfinished duels, each after the last second at which it is surely not overdue.
    unfinished: BTreeSet<(Time, DuelId)>,
}

impl Watchlist {
    /// A duel that can be closed. It stays listed until a later view shows it finished.
    pub async fn next_overdue(&mut self, game: &Game, view: &View) -> Result<Option<DuelId>> {
        let window = Time::from(game.settings().await?.reveal_window);
        for _ in 0..READS_PER_TURN {
            let listed = self.ripe(view);
            let unread = (self.read_through < view.status.duels).then(|| self.read_through + 1);
            let Some(id) = listed.map(|(_, id)| id).or(unread) else { break };
            let duel = game.read_at(view.head.hash, messages::duel(id)).await?;
            self.read_through = self.read_through.max(id);
            if let Some(entry) = listed {
                self.unfinished.remove(&entry);
            }
            let safe_until = match duel.map(|duel| (duel.stage, duel.deadline)) {
                // An acceptance can bring the deadline forward.
                Some((DuelStage::Open, deadline)) => deadline.min(view.time + window),
                Some((DuelStage::Accepted, deadline)) => deadline,
                _ => continue,
            };
            self.unfinished.insert((safe_until, id));
            if view.time > safe_until {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Whether there are duels left to read.
    pub fn is_behind(&self, view: &View) -> bool {
        self.read_through < view.status.duels || self.ripe(view).is_some()
    }

    fn ripe(&self, view: &View) -> Option<(Time, DuelId)> {
        self.unfinished.first().copied().filter(|&(safe_until, _)| view.time > safe_until)
    }
}
