//! Brackets. None is stored: each is replayed from its tournament's seed.

use super::{
    Error, Money, Page, Paging, Result, Snapshot,
    page::{Cursor, Order},
    select::Select,
    tournaments::{Contender, TournamentStatus},
};
use chimera_rules::{
    Set, Side,
    gabimon::Gabimon,
    protocol::CardId,
    tournament::{self, Standings},
};
use serde::Serialize;
use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};
use tokio::sync::Mutex;
use utoipa::ToSchema;

/// A full bracket takes about 250 kB.
const BRACKETS_KEPT: usize = 16;

/// Each round halves the field, rounding up.
pub(super) fn rounds(entrants: u16) -> u32 {
    u32::from(entrants).next_power_of_two().ilog2()
}

/// A tournament that has been drawn.
pub struct Bracket {
    tournament: u32,
    ids: BTreeMap<Gabimon, CardId>,
    rounds: Vec<Vec<tournament::Bout>>,
    standings: Standings,
}

/// One battle of a bracket.
#[derive(Debug, Serialize, ToSchema)]
pub struct Bout {
    /// From 1.
    round: u8,
    /// Its place in the round, from 0.
    index: usize,
    first: Contender,
    /// Null for an Arenabot, which always loses.
    #[schema(required)]
    second: Option<Contender>,
    /// The chance that `first` had.
    win_percent: u32,
    /// 0 for `first`, or 1 for `second`.
    winner: Side,
}

/// How one card fared.
#[derive(Debug, Serialize, ToSchema)]
pub struct Run {
    card: Contender,
    champion: bool,
    prize: Money,
    bouts: Vec<Bout>,
}

impl Bracket {
    pub fn round(&self, round: u32, paging: &Paging) -> Result<Page<Bout>> {
        let bouts = round.checked_sub(1).and_then(|index| self.rounds.get(index as usize));
        let missing = || Error::Absent(format!("round {round} in tournament {}", self.tournament));
        let bouts = bouts.ok_or_else(missing)?;
        let order = Order { name: format!("round{round}"), keys: Vec::new(), descending: false };
        let start = order.read_cursor(paging.cursor.as_deref())?.passed;
        let end = start.saturating_add(paging.limit);
        let page = bouts.iter().enumerate().take(end as usize).skip(start as usize);
        Ok(Page {
            items: page.map(|(index, bout)| self.describe(index, bout)).collect(),
            next: ((end as usize) < bouts.len()).then(|| order.write_cursor(&Cursor::at(end))),
            total: paging.total.then_some(bouts.len() as u64),
        })
    }

    pub fn run_of(&self, id: CardId) -> Result<Run> {
        let missing = || {
            let entrants = "whose entrants were the Gabimon minted before its draw";
            Error::Absent(format!("card {id} in tournament {}, {entrants}", self.tournament))
        };
        let (&card, _) = self.ids.iter().find(|&(_, &known)| known == id).ok_or_else(missing)?;
        let played =
            |(_, bout): &(_, &tournament::Bout)| bout.first == card || bout.second == Some(card);
        let bouts = self.rounds.iter().map_while(|round| round.iter().enumerate().find(played));
        let prize = self.standings.prizes.iter().find(|prize| prize.number == card.number());
        Ok(Run {
            card: self.contender(card),
            champion: self.standings.champion == Some(card),
            prize: Money(prize.map_or(0, |prize| prize.amount)),
            bouts: bouts.map(|(index, bout)| self.describe(index, bout)).collect(),
        })
    }

    fn describe(&self, index: usize, bout: &tournament::Bout) -> Bout {
        Bout {
            round: bout.round,
            index,
            first: self.contender(bout.first),
            second: bout.second.map(|second| self.contender(second)),
            win_percent: bout.second.map_or(100, |second| bout.first.win_percent(second)),
            winner: if bout.first_won { Side::First } else { Side::Second },
        }
    }

    fn contender(&self, card: Gabimon) -> Contender {
        Contender::new(self.ids[&card], card)
    }
}

/// The brackets last replayed. A drawn tournament never changes, so none goes stale.
#[derive(Default)]
pub struct Brackets(Mutex<VecDeque<Arc<Bracket>>>);

impl Brackets {
    pub async fn get(&self, db: &mut Snapshot, tournament: u32) -> Result<Arc<Bracket>> {
        // Held during a replay, so that a crowd asking for a new bracket causes only one.
        let mut kept = self.0.lock().await;
        if let Some(bracket) = kept.iter().find(|bracket| bracket.tournament == tournament) {
            return Ok(bracket.clone());
        }
        let bracket = Arc::new(db.replay(tournament).await?);
        kept.push_front(bracket.clone());
        kept.truncate(BRACKETS_KEPT);
        Ok(bracket)
    }
}

impl Snapshot {
    async fn replay(&mut self, id: u32) -> Result<Bracket> {
        let drawn = self.tournament(id).await?;
        let seed = drawn.seed.ok_or_else(|| match drawn.status {
            TournamentStatus::Refunded => {
                Error::Absent(format!("draw of tournament {id}, which was refunded"))
            }
            _ => Error::NotFound(format!("draw of tournament {id}")),
        })?;
        let oldest = Select::new("id, number", "cards")
            .and_with("card_set = ?", Set::Gabimon)
            .then(&format!("ORDER BY id LIMIT {}", drawn.entrants));
        let entrants = self.all(oldest, |row| Ok((row.get("number")?, row.get("id")?))).await?;

        let mut field: Vec<_> = entrants.iter().map(|&(card, _)| card).collect();
        let mut rounds = vec![Vec::new(); rounds(drawn.entrants) as usize];
        let standings = tournament::play(&mut field, seed, drawn.pot.0, |bout| {
            rounds[usize::from(bout.round) - 1].push(bout);
        });
        Ok(Bracket { tournament: id, ids: entrants.into_iter().collect(), rounds, standings })
    }
}
