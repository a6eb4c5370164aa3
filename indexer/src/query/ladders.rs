//! The ladders' seats and fights.

use super::{
    Error, FromParams, Moment, Page, Paging, Params, Period, Result, Row, Snapshot,
    page::Order,
    period::Clock,
    seasons::{Season, WhichLadder},
    select::Select,
};
use chimera_play::{
    ids,
    view::{self, LadderSummary, Replay, Slot, slots},
};
use chimera_rules::{
    Set,
    ladder::Ladder,
    protocol::{Address, RequestId, Work},
};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

/// A ladder's seats, newest first. They all fit one page.
#[derive(Debug, Serialize, ToSchema)]
pub struct Seats {
    set: Set,
    season: Season,
    #[serde(flatten)]
    #[schema(inline)]
    page: Page<LadderSeat>,
}

/// A copy of a deck as it was listed, which defends its holder's rating.
#[derive(Debug, Serialize, ToSchema)]
pub struct LadderSeat {
    /// The id of the request that entered the deck.
    id: u32,
    account: Address,
    #[schema(required)]
    name: Option<String>,
    deck: String,
    might: u32,
    lineup: Vec<Slot>,
    entered: Moment,
}

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FightFilter {
    /// The entrant or the rival.
    #[param(value_type = Option<String>)]
    account: Option<Address>,
    /// Only the fights of this season, from 1.
    #[param(minimum = 1)]
    season: Option<u32>,
}

impl FromParams for FightFilter {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self { account: params.take("account")?, season: params.take("season")? })
    }
}

/// A ladder's fight, with what the index adds to the contract's event.
#[derive(Debug, Serialize, ToSchema)]
pub struct RatedFight {
    #[serde(flatten)]
    summary: LadderSummary,
    /// What the players call themselves now. Names are not unique.
    #[schema(required)]
    entrant_name: Option<String>,
    #[schema(required)]
    rival_name: Option<String>,
    season: u32,
    fought: Moment,
    #[schema(min_items = 2, max_items = 2)]
    rating_changes: [i64; 2],
    /// Each side's Elo in the season, just after the fight.
    #[schema(min_items = 2, max_items = 2)]
    ratings_after: [i64; 2],
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RatedFightInFull {
    #[serde(flatten)]
    fight: RatedFight,
    /// Each side's cards, in the order in which they fought.
    #[schema(min_items = 2, max_items = 2)]
    lineups: [Vec<Slot>; 2],
    replay: Replay,
}

fn corrupt(what: &str) -> Error {
    crate::Error::Corrupt(format!("a ladder's {what} is not as logged")).into()
}

impl RatedFight {
    /// The names are left out.
    fn read(row: &Row) -> Result<Self> {
        let summary = LadderSummary::of(&row.decode("data")?, row.decode("seed")?);
        let gain: i64 = row.get("rating_gain")?;
        Ok(Self {
            summary: summary.ok_or_else(|| corrupt("fight"))?,
            entrant_name: None,
            rival_name: None,
            season: row.get("season")?,
            fought: Moment::read(row, "ended")?,
            rating_changes: [gain, -gain],
            ratings_after: row.decode("ratings")?,
        })
    }
}

/// `first` is empty, or names the table that the query starts from, as `TABLE CROSS JOIN`.
fn fights(first: &str) -> Select {
    let from = format!("{first} ladder_fights f CROSS JOIN requests r CROSS JOIN events e");
    Select::new("f.*, r.seed, r.ended_block, r.ended_at, e.data", &from)
        .and("r.id = f.id AND e.id = f.event")
}

impl FightFilter {
    /// The statement, and the column of its first table that holds the fight's id.
    pub(super) fn select(&self, which: &WhichLadder) -> (Select, &'static str) {
        let Some(account) = self.account else {
            return (fights("").and_if("f.card_set = ?", which.set), "f.id");
        };
        let select = fights("ladder_players k CROSS JOIN").and("f.id = k.fight");
        (select.and_with("k.account = ?", account).and_if("k.card_set = ?", which.set), "k.fight")
    }
}

impl Snapshot {
    pub async fn seats(&mut self, which: &WhichLadder) -> Result<Seats> {
        let set = which.set.unwrap_or(Set::Natomon);
        let stored =
            self.row(Select::new("seats", "ladders").and_with("card_set = ?", set)).await?;
        let Ladder(seats) = stored.map_or(Ok(Ladder::default()), |row| row.decode("seats"))?;
        let mut names = self.names_of(seats.iter().map(|seat| seat.account)).await?;
        let entries: Vec<_> = seats.iter().map(|seat| seat.id).collect();
        let entries = Select::new("*", "requests").and_in("id", &entries).then("ORDER BY id DESC");
        let mut items = Vec::new();
        for (seat, entry) in seats.iter().zip(self.rows(entries).await?) {
            let Work::Ladder { lineup, .. } = entry.decode("work")? else {
                return Err(corrupt("seat"));
            };
            items.push(LadderSeat {
                id: seat.id,
                account: seat.account,
                name: names.remove(&seat.account),
                deck: ids(&lineup).to_string(),
                might: seat.might,
                lineup: slots(&lineup),
                entered: Moment::read(&entry, "requested")?,
            });
        }
        Ok(Seats { set, season: self.season(None).await?, page: Page::whole(items) })
    }

    pub async fn ladder_fights(
        &mut self,
        (which, filter): &(WhichLadder, FightFilter),
        mut period: Period,
        paging: &Paging,
    ) -> Result<Page<RatedFight>> {
        if filter.season.is_some() {
            period = period.within(self.season(filter.season).await?.period());
        }
        let (select, id) = filter.select(which);
        let (select, order) =
            (period.bound(select, id, &Clock::REQUESTS), Order::newest_first("ladder", id));
        let mut page = self.page(select, &order, paging, RatedFight::read).await?;
        self.name_players(&mut page.items).await?;
        Ok(page)
    }

    pub async fn ladder_fight(&mut self, id: RequestId) -> Result<RatedFightInFull> {
        let Some(row) = self.row(fights("").and_with("f.id = ?", id)).await? else {
            return Err(self.why_no_fight(id).await?);
        };
        let mut fight = RatedFight::read(&row)?;
        self.name_players(std::slice::from_mut(&mut fight)).await?;
        let view::LadderFight { lineups, replay, .. } =
            view::LadderFight::of(&row.decode("data")?, fight.summary.seed)
                .ok_or_else(|| corrupt("fight"))?;
        Ok(RatedFightInFull { fight, lineups, replay })
    }

    async fn why_no_fight(&mut self, id: RequestId) -> Result<Error> {
        let ended =
            Select::new("id", "requests").and_with("id = ? AND ended_block IS NOT NULL", id);
        Ok(match self.row(ended).await? {
            Some(_) => Error::Absent(format!("ladder fight {id}: that request ended without one")),
            None => Error::NotFound(format!("ladder fight {id}")),
        })
    }

    async fn name_players(&mut self, fights: &mut [RatedFight]) -> Result<()> {
        let players = |fight: &RatedFight| [fight.summary.entrant, fight.summary.rival];
        let names = self.names_of(fights.iter().flat_map(players).collect::<Vec<_>>()).await?;
        for fight in fights {
            [fight.entrant_name, fight.rival_name] =
                players(fight).map(|it| names.get(&it).cloned());
        }
        Ok(())
    }
}
