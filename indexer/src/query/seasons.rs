//! The ladders' seasons, and an account's place in each.

use super::{
    Error, FromParams, Page, Paging, Params, Period, Result, Row, Snapshot,
    accounts::Rating,
    page::{Key, Order},
    params::one_of,
    select::Select,
};
use chimera_rules::{
    Set,
    ladder::{self, SEASON, season_at},
    protocol::{Address, Time},
};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema, openapi::Object};

/// A fight belongs to the season in which it was entered.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Season {
    /// From 1.
    pub number: u32,
    /// The season's first second, in Unix time.
    starts: u64,
    /// The first second of the next season.
    ends: u64,
    /// The number of the season that is running.
    current: u32,
}

impl Season {
    pub(super) fn period(&self) -> Period {
        Period::between(self.starts, self.ends - 1)
    }
}

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WhichLadder {
    #[param(schema_with = ladder_sets)]
    pub set: Option<Set>,
}

fn ladder_sets() -> Object {
    one_of(ladder::SETS.map(Set::name)).build()
}

impl FromParams for WhichLadder {
    fn from_params(params: &mut Params) -> Result<Self> {
        match params.take("set")? {
            Some(set) if !ladder::SETS.contains(&set) => {
                Err(Error::must_be("set", "natomon or elemental, since Gabimon have no ladder"))
            }
            set => Ok(Self { set }),
        }
    }
}

/// Where an account stands on a ladder, or where it finished.
#[derive(Debug, Serialize, ToSchema)]
pub struct Place {
    season: u32,
    /// From 1, as on the season's leaderboard.
    rank: u32,
    #[serde(flatten)]
    rating: Rating,
}

const RANK: &str = "1 + (SELECT COUNT(*) FROM ratings o
    WHERE o.kind = r.kind AND o.card_set = r.card_set AND o.season = r.season
    AND (o.elo, o.account) > (r.elo, r.account)) AS rank";

impl Snapshot {
    /// The season with this `number`, or else the running one.
    pub(super) async fn season(&mut self, number: Option<u32>) -> Result<Season> {
        let game = self.row(Select::new("deployed_at", "game")).await?;
        let now = self.position.time;
        let deployed_at: Time = game.map_or(Ok(now), |row| row.get("deployed_at"))?;
        let current = season_at(deployed_at, now);
        let number = number.unwrap_or(current);
        if !(1..=current).contains(&number) {
            return Err(Error::must_be("season", format!("from 1 to {current}, the running one")));
        }
        let ends = deployed_at + Time::from(number) * SEASON;
        Ok(Season { number, starts: ends - SEASON, ends, current })
    }

    pub async fn places(
        &mut self,
        account: Address,
        which: &WhichLadder,
        paging: &Paging,
    ) -> Result<Page<Place>> {
        // `||` hides the leaderboard's index from SQLite, since that of the accounts is narrower.
        let select = Select::new("r.*", "ratings r")
            .column(RANK)
            .and_with("r.account = ? AND r.kind = 'ladder'", account)
            .and_if("r.card_set || '' = ?", which.set);
        let keys = vec![Key::Integer("r.season"), Key::Text("r.card_set")];
        let read = |row: &Row| {
            let (season, rank) = (row.get("season")?, row.get("rank")?);
            Ok(Place { season, rank, rating: Rating::read(row)? })
        };
        self.page(select, &Order { name: "seasons".into(), keys, descending: true }, paging, read)
            .await
    }
}
